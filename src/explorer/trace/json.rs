//! A trace as JSON: an object for each row, a line each.

use std::io::{self, Write};

use serde_json::{Map, json};

use super::row::Trace;
use crate::rendezvous::control::protocol::Doing;

pub fn write_json(trace: &Trace, out: &mut dyn Write) -> io::Result<()> {
    let name = |column: usize| &trace.columns[column].name;
    for row in &trace.rows {
        let mut tasks = Map::new();
        for (column, doing) in row.doing.iter().enumerate() {
            if let Some(word) = doing.and_then(word) {
                tasks.insert(name(column).clone(), word.into());
            }
        }
        let object = json!({
            "step": row.step,
            "seconds": row.time.as_secs_f64(),
            "who": name(row.column),
            "event": row.kind,
            "other": row.other.map(name),
            "detail": row.detail,
            "place": row.place.as_deref(),
            "tasks": tasks,
        });
        writeln!(out, "{object}")?;
    }
    Ok(())
}

fn word(doing: Doing) -> Option<&'static str> {
    Some(match doing {
        Doing::Running => "running",
        Doing::Accepting => "accepting",
        Doing::Queued => "queued",
        Doing::Held => "held",
        Doing::Delayed => "delayed",
        Doing::Leaving => "leaving",
        Doing::Ended => return None,
    })
}
