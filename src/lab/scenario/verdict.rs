//! Plays a scenario without threads, to learn whether it can be played and
//! how it ends.

use super::{BadInput, Scenario};
use crate::lab::trace::why_not_granted;
use crate::lab::world::{Pick, Refusal, Verdict, World};
use crate::protocol::SiteId;

impl Scenario {
    /// An impossible step is an error, even after a failure.
    pub fn verdict(&self) -> Result<Verdict, BadInput> {
        let mut world = World::start(self.sites, self.fault);
        let mut first = None;
        for (index, &step) in self.steps.iter().enumerate() {
            if let Err(refusal) = world.take(step) {
                let reason = explain(&world, step.site, refusal);
                let cause = format!("`{step}` is impossible: {reason}");
                return Err(BadInput { line: Some(self.lines[index]), cause });
            }
            first = first.or_else(|| Some((index + 1, world.failure()?)));
        }
        Ok(Verdict(first))
    }
}

fn explain(world: &World, me: SiteId, refusal: Refusal) -> String {
    match refusal {
        Refusal::MayNotAsk => format!("site {me} already has a request open"),
        Refusal::AlreadyInside => format!("site {me} is already inside"),
        Refusal::NotInside => {
            format!("site {me} is not inside: `attente {me}` comes first")
        }
        Refusal::NotGranted => {
            let reason = why_not_granted(world.host(me).rules.as_ref());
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
