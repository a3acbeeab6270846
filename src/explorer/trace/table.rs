//! A trace as a table.

use super::extent::Extent;
use super::row::{Trace, rounded};

/// A longer name pushes its own row aside, and not every row.
const WIDEST: usize = 60;

pub fn table(trace: &Trace, extent: Extent) -> String {
    let gap = extent.gap(trace);
    let left_out = gap.as_ref().map_or(0..0, |gap| gap.rows.clone());
    let mut lines =
        vec![["step", "clock", "who", "what", "where"].map(String::from)];
    let mut step = 0;
    for row in
        trace.rows[..left_out.start].iter().chain(&trace.rows[left_out.end..])
    {
        lines.push([
            if row.step == step { String::new() } else { row.step.to_string() },
            rounded(row.time),
            trace.columns[row.column].name.clone(),
            trace.sentence(row),
            row.place.as_deref().unwrap_or_default().to_owned(),
        ]);
        step = row.step;
    }
    // A row with no place has nothing to the right of its words to line up.
    let width = |column: usize| {
        let aligned =
            lines.iter().filter(|line| column < 3 || !line[4].is_empty());
        let lengths = aligned.map(|line| line[column].chars().count());
        lengths.filter(|&length| length <= WIDEST).max().unwrap_or(0)
    };
    let [a, b, c, d] = [0, 1, 2, 3].map(width);
    let mut text = String::new();
    for (index, [step, time, who, what, place]) in lines.iter().enumerate() {
        text += format!("{step:>a$}  {time:>b$}  {who:c$}  {what:d$}  {place}")
            .trim_end();
        text += "\n";
        if let Some(gap) = gap.as_ref().filter(|gap| gap.rows.start == index) {
            text += &format!("\n{}\n\n", gap.sentence);
        }
    }
    text
}
