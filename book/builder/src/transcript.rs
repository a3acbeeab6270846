//! A command's text output, with the trace in it set as a table: aligned
//! text cannot wrap on a phone, and a table's cells can.

use html_escape::encode_text;
use lamport_rendezvous::lab::HEADINGS;

/// `None` if `printed` holds no trace. `caption` is HTML.
pub fn with_table(caption: &str, printed: &str) -> Option<String> {
    let lines: Vec<_> = printed.lines().collect();
    let top = lines.iter().position(|line| is_heading(line))?;
    let starts = column_starts(lines[top]);
    let bottom = lines.iter().rposition(|line| row(line, &starts).is_some())?;
    let rows = lines.get(top + 1..=bottom)?.iter().map(|line| {
        row(line, &starts).unwrap_or_else(|| {
            let (span, text) = (starts.len(), encode_text(line));
            format!(
                "<tr class=\"said\"><td colspan=\"{span}\">{text}</td></tr>"
            )
        })
    });
    let headings: Vec<_> = lines[top].split_whitespace().collect();
    let (before, after) = (&lines[..top], &lines[bottom + 1..]);
    Some(figure(
        "trace",
        caption,
        before,
        &headings,
        &Vec::from_iter(rows),
        after,
    ))
}

/// A table, between the lines that were printed before and after it. `caption`
/// and `rows` are HTML.
pub fn figure(
    class: &str,
    caption: &str,
    before: &[&str],
    headings: &[&str],
    rows: &[String],
    after: &[&str],
) -> String {
    format!(
        "<figure class=\"{class}\"><figcaption>{caption}</figcaption>\
         {}<table><thead><tr>{}</tr></thead>\n<tbody>{}</tbody></table>\
         {}</figure>",
        paragraphs(before),
        headings.iter().map(|word| tag("th", word)).collect::<String>(),
        rows.join("\n"),
        paragraphs(after)
    )
}

/// The trace of a program has other headings after these.
fn is_heading(line: &str) -> bool {
    line.split_whitespace().take(5).eq(HEADINGS.into_iter().take(5))
}

fn column_starts(heading: &str) -> Vec<usize> {
    let after_gaps = heading.match_indices(' ').map(|(at, _)| at + 1);
    let words = after_gaps.filter(|&at| !heading[at..].starts_with(' '));
    [0].into_iter().chain(words).collect()
}

/// `None` unless `line` is a step, with each cell under its heading.
fn row(line: &str, starts: &[usize]) -> Option<String> {
    let (mut rest, mut cells) = (line, vec![]);
    for &start in starts.iter().rev() {
        let (before, cell) = rest.split_at_checked(start.min(rest.len()))?;
        if !(before.is_empty() || cell.is_empty() || before.ends_with(' ')) {
            return None;
        }
        cells.insert(0, cell.trim());
        rest = before;
    }
    cells[0].parse::<u64>().ok()?;
    let entry = html_escape::encode_double_quoted_attribute(cells[2]);
    let cells: String = cells.iter().map(|cell| tag("td", cell)).collect();
    Some(format!("<tr class=\"{entry}\">{cells}</tr>"))
}

pub fn tag(name: &str, text: &str) -> String {
    format!("<{name}>{}</{name}>", encode_text(text))
}

fn paragraphs(lines: &[&str]) -> String {
    let paragraphs = lines.split(|line| line.trim().is_empty());
    let html = paragraphs.filter(|lines| !lines.is_empty()).map(|lines| {
        format!("<p class=\"verdict\">{}</p>", encode_text(&lines.join("\n")))
    });
    html.collect()
}
