//! Plays a scenario without threads, to learn whether it can be played and
//! how it ends.

use super::{BadInput, Scenario};
use crate::lab::faults::Faulty;
use crate::lab::trace::{Event, Observed, Shown, why_not_granted};
use crate::lab::world::{Pick, Refusal, Verdict, World};
use crate::protocol::SiteId;

impl Scenario {
    /// An impossible step is an error, even after a failure.
    pub fn verdict(&self) -> Result<Verdict, BadInput> {
        self.play(Faulty::sites(self.sites, self.fault), drop)
    }

    /// The same on any sites. It stops at one that breaks down.
    pub fn play<R: Observed>(
        &self,
        sites: Vec<R>,
        mut watch: impl FnMut(Event<R::Shown>),
    ) -> Result<Verdict, BadInput> {
        let mut world = World::new(sites).with_links_of(self.fault);
        let mut first = None;
        for (index, &step) in self.steps.iter().enumerate() {
            let (entry, sent) = world.take(step).map_err(|refusal| {
                let reason = explain(&world, step.site, refusal);
                let cause = format!("`{step}` is impossible: {reason}");
                BadInput { line: Some(self.lines[index]), cause }
            })?;
            let rules = &world.host(step.site).rules;
            if rules.is_broken() {
                break;
            }
            watch(Event { entry, sent, site: rules.shown() });
            first = first.or_else(|| Some((index + 1, world.failure()?)));
        }
        Ok(Verdict(first))
    }
}

fn explain(
    world: &World<impl Observed>,
    me: SiteId,
    refusal: Refusal,
) -> String {
    match refusal {
        Refusal::MayNotAsk => format!("site {me} already has a request open"),
        Refusal::AlreadyInside => format!("site {me} is already inside"),
        Refusal::NotInside => {
            format!("site {me} is not inside: `attente {me}` comes first")
        }
        Refusal::NotGranted => {
            let host = world.host(me);
            let reason = match host.rules.shown().variables() {
                Some(site) => why_not_granted(site),
                None if host.asking => "its program says so".to_owned(),
                None => "it has no request open".to_owned(),
            };
            format!("site {me} is not granted: {reason}")
        }
        Refusal::NoMessage(Pick { from, skip }) => {
            let link = format!("the link from site {from} to site {me}");
            match world.links.between(from, me).len() {
                0 => format!("{link} is empty"),
                held => format!(
                    "skipping {skip} leaves no message to take, as {link} holds {held}; \
                     the most you can skip is {}",
                    held - 1
                ),
            }
        }
    }
}
