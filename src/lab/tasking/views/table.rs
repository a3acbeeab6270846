//! A story as a table, and as JSON.

use std::fmt::Write;

use serde_json::json;

use crate::lab::tasking::story::{Doing, Row, Story};

/// A longer name pushes its own row aside, and not every row.
const WIDEST: usize = 60;

/// The rows from `first` on.
pub fn table(story: &Story, first: usize) -> String {
    let headings = ["step", "clock", "who", "what", "where"].map(String::from);
    let mut lines = vec![headings];
    let mut step = 0;
    for row in &story.rows[first..] {
        let is_new = std::mem::replace(&mut step, row.step) != row.step;
        lines.push([
            if is_new { row.step.to_string() } else { String::new() },
            if row.time.is_zero() {
                "0".into()
            } else {
                format!("{:?}", row.time)
            },
            story.columns[row.column].name.clone(),
            story.sentence(row),
            row.place.as_deref().unwrap_or_default().to_owned(),
        ]);
    }
    let width = |column: usize| {
        let placed =
            lines.iter().filter(|line| column < 3 || !line[4].is_empty());
        let lengths = placed.map(|line| line[column].chars().count());
        lengths.filter(|&length| length <= WIDEST).max().unwrap_or(0)
    };
    let [a, b, c, d] = [0, 1, 2, 3].map(width);
    lines.iter().fold(
        String::new(),
        |mut text, [step, time, who, what, place]| {
            let line =
                format!("{step:>a$}  {time:>b$}  {who:c$}  {what:d$}  {place}");
            writeln!(text, "{}", line.trim_end())
                .expect("a string takes any text");
            text
        },
    )
}

/// An object for each row, a line each.
pub fn json_lines(story: &Story) -> String {
    let name = |column: usize| &story.columns[column].name;
    let line = |row: &Row| {
        let doing = row.doing.iter().enumerate();
        let tasks = doing
            .filter(|(_, it)| !matches!(it, Doing::Nothing | Doing::Ended));
        let tasks: serde_json::Map<_, _> = tasks
            .map(|(column, doing)| (name(column).clone(), json!(doing)))
            .collect();
        let object = json!({
            "step": row.step,
            "seconds": row.time.as_secs_f64(),
            "who": name(row.column),
            "event": row.deed,
            "other": row.other.map(name),
            "detail": row.detail,
            "place": row.place.as_deref(),
            "tasks": tasks,
        });
        format!("{object}\n")
    };
    story.rows.iter().map(line).collect()
}
