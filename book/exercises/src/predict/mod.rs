//! Compares a predicted trace with a replay, cell by cell.

mod table;

use lamport_rendezvous::lab::{
    Entry, Event, Replay, Scenario, Table, short_form,
};
use lamport_rendezvous::protocol::Slot;

use crate::Rejection::{Unreadable, Wrong};
use crate::Verdict;

const QUESTION: &[u8] = include_bytes!("../../questions/predict.txt");
const COLUMNS: [&str; 4] = ["clock", "slot 1", "slot 2", "granted"];

pub fn judge(answer: &[u8]) -> Verdict {
    let scenario = Scenario::parse(QUESTION).expect("the question parses");
    let events: Vec<_> = Replay::new(&scenario).expect("it plays").collect();
    let rows = table::rows(answer);
    if rows.len() != events.len() {
        let (steps, rows) = (events.len(), rows.len());
        return Err(Unreadable(format!(
            "The schedule has {steps} steps, and your table has {rows} rows."
        )));
    }
    let table = Table::new(scenario.sites, events.len() as u64);
    let mut story =
        format!("Your rows that agree with the replay:\n{}\n", table.heading());
    for (step, (event, (line, row))) in (1..).zip(events.iter().zip(rows)) {
        let row = table::cells(&row, step)
            .map_err(|why| Unreadable(format!("line {line}: {why}")))?;
        for (column, truth) in cells(event).iter().enumerate() {
            let (name, cell) = (COLUMNS[column], &row[column]);
            let complaint = if cell == "?" {
                format!("`{name}` is still `?`.")
            } else if cell != truth {
                format!("`{name}` is not `{cell}`.\n{}", rule(name, event))
            } else {
                continue;
            };
            let taken = scenario.steps[step - 1];
            return Err(Wrong(format!(
                "{story}\nline {line}: after step {step}, `{taken}`, {complaint}"
            )));
        }
        story += &format!("{}\n", table.row(step, event));
    }
    let requests = events.iter().filter(|e| e.entry == Entry::Demande).count();
    Ok(format!(
        "All {} rows agree with the replay of {} sites, with {requests} \
         requests.",
        events.len(),
        scenario.sites
    ))
}

fn cells(Event { site, .. }: &Event) -> [String; 4] {
    let slot = |slot: Slot| short_form(slot.msg_type, slot.estampille);
    let granted = if site.sc_accorde { "yes" } else { "no" };
    let clock = site.time_logique.to_string();
    [clock, slot(site.file[1]), slot(site.file[2]), granted.into()]
}

/// The rule that decides a cell. The student still has to apply it.
fn rule(column: &str, event: &Event) -> String {
    let rule = match (column, event.entry) {
        ("granted", _) => {
            "Write `yes` if the site's own slot is a REQUETE that is ahead of \
             the other slot, and `no` if not."
        }
        ("clock", Entry::Demande) => "`demande` adds one to the clock.",
        ("clock", Entry::Recoit(_)) => {
            "`recoit` adds one to the larger of the clock and the stamp."
        }
        ("clock", _) => "Only `demande` and `recoit` move the clock.",
        (_, Entry::Demande) => {
            "`demande` puts R and the new clock in the site's own slot."
        }
        (_, Entry::Attente) => "`attente` changes nothing.",
        (_, Entry::Fin) => "`fin` puts L and the clock in the site's own slot.",
        (_, Entry::Recoit(_)) => {
            "`recoit` puts the message in its sender's slot, except that a \
             QUITTANCE never replaces a REQUETE."
        }
    };
    match event.entry {
        Entry::Recoit(message) => format!(
            "The message is {} {}.\n{rule}",
            message.msg_type, message.estampille
        ),
        _ => rule.to_owned(),
    }
}
