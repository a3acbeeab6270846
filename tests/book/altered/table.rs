//! Reads `table.txt`, whose head explains its form.

use regex::Regex;

/// One program, its edits, and what it then does.
#[derive(Clone, Default)]
pub struct Row {
    /// The line of the table that has its ending.
    pub line: usize,
    pub file: String,
    pub switches: Vec<String>,
    pub edits: Vec<(String, String)>,
    pub ending: String,
    pub is_explored: bool,
    pub tries: usize,
    pub output: String,
}

pub fn parse(table: &str) -> Vec<Row> {
    let ending =
        "^(sometimes |explored )?(succeeds|fails|hangs|is refused):(.*)";
    let ending = Regex::new(ending).unwrap();
    let (mut rows, mut open, mut has_ended) =
        (vec![], Vec::<Row>::new(), false);
    for (line, text) in whole_lines(table) {
        if let Some(found) = ending.captures(&text) {
            rows.extend(open.iter().map(|row| Row {
                line,
                tries: if text.starts_with("sometimes") { 50 } else { 1 },
                is_explored: text.starts_with("explored"),
                ending: found[2].into(),
                output: found[3].trim().into(),
                ..row.clone()
            }));
            has_ended = true;
        } else if text.starts_with(' ') {
            open.last_mut().unwrap().edits.push(edit(&text));
        } else {
            if std::mem::take(&mut has_ended) {
                open.clear();
            }
            open.extend(programs(&text));
        }
    }
    assert!(has_ended, "the last program has no ending");
    rows
}

/// The numbered lines, less comments, each with the lines that continue it.
fn whole_lines(table: &str) -> Vec<(usize, String)> {
    let mut lines: Vec<(usize, String)> = vec![];
    for (number, line) in (1..).zip(table.lines()) {
        if line.starts_with("    ") {
            lines.last_mut().unwrap().1 += &format!(" {}", line.trim());
        } else if !line.is_empty() && !line.starts_with('#') {
            lines.push((number, line.into()));
        }
    }
    lines
}

fn programs(line: &str) -> Vec<Row> {
    let (head, rest) = line.split_once(':').expect(line);
    let words = head.split(' ').map(String::from);
    let (switches, files): (Vec<_>, _) =
        words.partition(|w| w.starts_with('-'));
    let edits = Vec::from_iter((!rest.is_empty()).then(|| edit(rest)));
    let row = Row { switches, edits, ..Row::default() };
    files.into_iter().map(|file| Row { file, ..row.clone() }).collect()
}

fn edit(text: &str) -> (String, String) {
    let (old, new) = text.split_once('→').expect(text);
    (old.trim().into(), new.trim().into())
}

impl Row {
    /// Is `printed` what the row quotes?
    pub fn quotes(&self, printed: &str) -> bool {
        let counts = |line: &&str| {
            let is_aside =
                |mark| line.starts_with(mark) && !self.output.contains(mark);
            !is_aside("naive:") && !is_aside("measured:")
        };
        let lines: Vec<_> =
            printed.lines().map(str::trim).filter(counts).collect();
        let parts: Vec<_> = self.output.split('…').map(regex::escape).collect();
        let pattern = Regex::new(&format!("^{}$", parts.join(".*"))).unwrap();
        pattern.is_match(&lines.join(" | "))
    }
}
