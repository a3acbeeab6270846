//! Which runs the stepper can play, and the link from a diagram to such a run.
//! `theme/stepper/address.js` reads the link.

use lamport_rendezvous::lab::{Entry, Fault, Scenario, Verdict};
use regex::Regex;

pub const FREE_PLAY: &str = "stepper.html";

/// A system that the reader can choose.
#[derive(Clone, Copy, PartialEq)]
pub struct Setup {
    pub sites: usize,
    pub fault: Option<Fault>,
}

impl Setup {
    pub fn all() -> impl Iterator<Item = Self> {
        let two = [None].into_iter().chain(Fault::ALL.map(Some));
        let three = [None, Some(Fault::Precedence)];
        let on = |sites| move |fault| Self { sites, fault };
        two.map(on(2)).chain(three.map(on(3)))
    }

    /// How often each site may ask. The bound keeps the table finite.
    pub fn requests(self) -> u8 {
        if self.sites == 2 { 2 } else { 1 }
    }

    pub fn name(self) -> String {
        format!("{}-{}", self.sites, self.fault.map_or("correct", Fault::name))
    }
}

/// An attribute for the caption of a run that the stepper can play, and
/// otherwise nothing.
pub fn mark(scenario: &Scenario, verdict: Verdict) -> String {
    let Scenario { sites, fault, ref steps, .. } = *scenario;
    let setup = Setup { sites, fault };
    let requests = |site| {
        let own = steps.iter().filter(|step| step.site == site);
        own.filter(|step| matches!(step.entry, Entry::Demande)).count()
    };
    let playable = Setup::all().any(|offered| offered == setup)
        && (1..=sites).all(|site| requests(site) <= setup.requests().into())
        && verdict.0.is_none_or(|(failed, _)| failed == steps.len());
    if !playable || steps.is_empty() {
        return String::new();
    }
    let text = Scenario::new("", sites, fault, steps.clone()).to_string();
    let run = text.trim_end().replace(' ', "+").replace('\n', ",");
    format!(" data-run=\"{run}\"")
}

/// Ends each marked caption with its link. `root` leads to the book's top.
pub fn link(html: &str, root: &str) -> String {
    let marked = r#"(?s) data-run="([^"]*)">(.*?)</figcaption>"#;
    let linked = format!(
        ">$2 <a class=\"play\" href=\"{root}{FREE_PLAY}?run=$1#stepper\">\
         Open this run in the stepper.</a></figcaption>"
    );
    let marked = Regex::new(marked).expect("a valid pattern");
    marked.replace_all(html, linked).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mark_of(text: &str) -> String {
        let scenario = Scenario::parse(text.as_bytes()).unwrap();
        mark(&scenario, scenario.verdict().unwrap())
    }

    #[test]
    fn only_a_run_that_the_stepper_can_play_is_marked() {
        let stuck = "sites 2\nfault no-clock-merge\ndemande 2\n\
                     recoit 1 from 2\nrecoit 2 from 1\n";
        assert!(mark_of(stuck).contains("+no-clock-merge,demande+2,"));
        let thrice = "demande 1\n".repeat(3);
        for text in [
            "sites 4\ndemande 1",
            "sites 3\nfault reordering\ndemande 1",
            &format!("sites 2\nfault unguarded-demande\n{thrice}"),
            &format!("{stuck}demande 1"),
        ] {
            assert_eq!(mark_of(text), "", "{text}");
        }
    }
}
