//! Plays the student's schedule, and looks for a deadlock.

use lamport_rendezvous::lab::{
    BadInput, Entry, Fault, LEGEND, Replay, Scenario, Table, World,
};
use lamport_rendezvous::protocol::Rules;

use crate::Rejection::{Unreadable, Wrong};
use crate::Verdict;

pub fn judge(answer: &[u8]) -> Verdict {
    let unreadable = |why: BadInput| Unreadable(why.to_string());
    let scenario = Scenario::parse(answer).map_err(unreadable)?;
    if scenario.fault != Some(Fault::Reordering) {
        return Err(Unreadable("Keep the line `fault reordering`.".into()));
    }
    if let Err(impossible) = scenario.verdict() {
        let possible = scenario.above(impossible.line.unwrap_or(0));
        return Err(unreadable(impossible).after(&story(&possible)));
    }
    // The scenario's own verdict stops at a violation; a deadlock may follow.
    let mut world = World::start(scenario.sites, scenario.fault);
    for (number, &step) in (1..).zip(&scenario.steps) {
        world.take(step).expect("every step is possible");
        if let Some(deadlock) =
            world.failure().filter(|f| f.name() == "deadlock")
        {
            let story = story(&scenario);
            let steps = scenario.steps[..number].iter();
            let requests = steps.filter(|s| s.entry == Entry::Demande).count();
            let plural = if requests == 1 { "" } else { "s" };
            return Ok(format!(
                "{story}\nAfter step {number}, {deadlock}.\nThat is one \
                 schedule of {} sites, with {requests} request{plural}.",
                scenario.sites
            ));
        }
    }
    Err(Wrong(why_not_stuck(&world)).after(&story(&scenario)))
}

fn story(scenario: &Scenario) -> String {
    let table = Table::new(scenario.sites, scenario.steps.len() as u64);
    let replay = Replay::new(scenario).expect("every step is possible");
    let rows = (1..).zip(replay).map(|(n, event)| table.row(n, &event) + "\n");
    let (heading, rows) = (table.heading(), rows.collect::<String>());
    format!("Your schedule:\n{heading}\n{rows}{LEGEND}\n")
}

fn why_not_stuck(world: &World) -> String {
    let mut reasons = vec!["There is no deadlock:".to_owned()];
    if !world.hosts.iter().any(|host| host.asking) {
        reasons.push("no site has a request open".into());
    }
    for (site, host) in (1..).zip(&world.hosts) {
        if host.rules.sc_accorde() {
            reasons.push(format!("site {site} is granted"));
        }
        for from in 1..=world.hosts.len() {
            for (skip, sent) in (0..).zip(world.links.between(from, site)) {
                reasons.push(format!(
                    "{} {} is in flight: recoit {site} from {from} skip {skip}",
                    sent.msg_type, sent.estampille
                ));
            }
        }
    }
    reasons.join("\n  ")
}
