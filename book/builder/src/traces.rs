//! Replays a scenario on real threads, and shows it as a table or a diagram.

use anyhow::Result;
use html_escape::encode_text;
use lamport_rendezvous::lab::{
    Event, Replay, Scenario, Table, Verdict, built_in, diagram,
};

/// `name` is a built-in scenario, or a path from the top of the repository.
pub fn load(name: &str) -> Result<Scenario> {
    match built_in(name) {
        Some(scenario) => Ok(scenario),
        None => {
            let text = crate::read(&crate::in_repo(name))?;
            Ok(Scenario::parse(text.as_bytes())?)
        }
    }
}

fn play(scenario: &Scenario) -> Result<(Vec<Event>, Verdict)> {
    let mut replay = Replay::new(scenario)?;
    Ok((replay.by_ref().collect(), replay.verdict))
}

pub fn table_of(name: &str) -> Result<String> {
    let scenario = load(name)?;
    let (events, verdict) = play(&scenario)?;
    let table = Table::new(scenario.sites, events.len() as u64);
    let rows = (1..).zip(&events).map(|(step, event)| table.row(step, event));
    let rows = rows.collect::<Vec<_>>().join("\n");
    let printed = format!("{}\n{rows}\n{verdict}", table.heading());
    Ok(crate::panes::output(&format!("cargo run -- replay {name}"), &printed))
}

pub fn diagram_of(name: &str) -> Result<String> {
    drawing(&load(name)?)
}

pub fn drawing(scenario: &Scenario) -> Result<String> {
    let (events, verdict) = play(scenario)?;
    let svg = diagram(&scenario.title, scenario.sites, &events, verdict);
    Ok(format!(
        "<figure class=\"space-time\">{svg}\
         <figcaption{}>{}</figcaption></figure>",
        crate::playable::mark(scenario, verdict),
        encode_text(&scenario.title)
    ))
}
