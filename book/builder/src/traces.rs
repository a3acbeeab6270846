//! Replays a scenario on real threads, and shows it as a table or a diagram.

use anyhow::Result;
use html_escape::encode_text;
use lamport_rendezvous::lab::{
    Event, HEADINGS, Replay, Scenario, Table, Verdict, built_in, diagram,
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

/// The cells of the text trace, in a table so that they can wrap on a phone.
pub fn table_of(name: &str) -> Result<String> {
    let scenario = load(name)?;
    let (events, verdict) = play(&scenario)?;
    let table = Table::new(scenario.sites, events.len() as u64);
    let headings = HEADINGS.map(|heading| format!("<th>{heading}</th>"));
    let rows = (1..).zip(&events).map(|(step, event)| {
        let cells = table.cells(step, event);
        let cells =
            cells.map(|cell| format!("<td>{}</td>", encode_text(&cell)));
        format!(
            "<tr class=\"{}\">{}</tr>\n",
            event.entry.name(),
            cells.concat()
        )
    });
    Ok(format!(
        "<figure class=\"trace\"><figcaption><b>$</b> cargo run -- replay {}\
         </figcaption>\
         <table><thead><tr>{}</tr></thead>\n<tbody>{}</tbody></table>\
         <p class=\"verdict\">{verdict}</p></figure>",
        encode_text(name),
        headings.concat(),
        rows.collect::<String>()
    ))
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
