//! What `lamport explore` prints, with the run in it set as a table.

use std::sync::LazyLock;

use html_escape::encode_text;
use regex::Regex;

use crate::transcript::{figure, tag};

const HEADINGS: [&str; 5] = ["step", "clock", "who", "what", "where"];

/// Two spaces or more part the cells. The first and the last may be empty.
static ROW: LazyLock<Regex> = LazyLock::new(|| {
    let place = r"(?:  +(\S*[/\\])?(\S+\.rs:\d+))?";
    Regex::new(&format!(r"^ *(\d*)  +(\d\S*)  +(.+?)  +(.+?){place}$")).unwrap()
});

/// `None` if `printed` holds no run. `caption` is HTML.
pub fn with_table(caption: &str, printed: &str) -> Option<String> {
    let lines: Vec<_> = printed.lines().collect();
    let top =
        lines.iter().position(|line| line.split_whitespace().eq(HEADINGS))?;
    let rows: Vec<_> =
        lines[top + 1..].iter().map_while(|line| row(line)).collect();
    let after = &lines[top + 1 + rows.len()..];
    Some(figure(
        "trace explored",
        caption,
        &lines[..top],
        &HEADINGS,
        &rows,
        after,
    ))
}

/// A phone has no room for the folder of a place, and hides it.
fn row(line: &str) -> Option<String> {
    let found = ROW.captures(line)?;
    let cell = |n| found.get(n).map_or("", |cell| cell.as_str());
    let cells: String = (1..=4).map(|n| tag("td", cell(n))).collect();
    let (folder, file) = (encode_text(cell(5)), encode_text(cell(6)));
    Some(format!(
        "<tr>{cells}<td><span class=\"folder\">{folder}</span>{file}</td></tr>"
    ))
}

#[test]
fn each_row_has_five_cells_and_the_verdict_follows() {
    let printed = "step  clock  who         what      where
   1      0  the master  calls <a>  src/a.rs:7
      0.1ms  left        prints a  b

deadlock";
    let html = with_table("", printed).unwrap();
    let rows = [
        "<tr><td>1</td><td>0</td><td>the master</td><td>calls &lt;a&gt;</td>\
         <td><span class=\"folder\">src/</span>a.rs:7</td></tr>",
        "<tr><td></td><td>0.1ms</td><td>left</td><td>prints a  b</td>\
         <td><span class=\"folder\"></span></td></tr>",
    ];
    assert!(html.contains(&rows.join("\n")), "{html}");
    assert!(html.ends_with("<p class=\"verdict\">deadlock</p></figure>"));
}
