//! A piece of a source file, without the comments that are there for the book.

use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};
use regex::Regex;

/// `ANCHOR: name`, `FOLD: summary` and their ends, with any code before them.
static MARK: LazyLock<Regex> = LazyLock::new(|| {
    let mark = r"^(.*?)\s*(?://|--|#)\s*((?:ANCHOR|FOLD)(?:_END)?):?\s*(.*)$";
    Regex::new(mark).unwrap()
});

/// A closing comment that gives lines of the listing: `[33]`. `[45a]` is a part
/// of a line that has a twin of its own, and `[guard]` a twin with no line.
static LISTING: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(.*?)\s*(?://|--)\s*\[([\da-z, ]+)\]$").unwrap()
});

#[derive(Default)]
pub struct Line {
    pub text: String,
    /// The lines of the listing that it answers to.
    pub listing: Vec<u32>,
    /// Lines of a pair that share one of these light together.
    pub twins: Vec<String>,
    /// Any more that its HTML element has.
    pub attributes: String,
}

impl Line {
    /// The text less its comment.
    pub fn code(&self) -> &str {
        let comment = ["//", "--"].iter().filter_map(|c| self.text.find(c));
        &self.text[..comment.min().unwrap_or(self.text.len())]
    }
}

pub struct Excerpt(pub Vec<Line>);

impl Excerpt {
    /// `spec` is `path`, `path:anchor`, or `path:[33]` for the lines that
    /// answer to line 33 of the listing.
    pub fn read(folder: &Path, spec: &str) -> Result<Self> {
        let (path, part) = spec.split_once(':').unwrap_or((spec, ""));
        let source = crate::read(&folder.join(path))?;
        let mut excerpt = if part.is_empty() {
            Self::of(without_header(&source), false)
        } else if let Some(number) = part.strip_prefix('[') {
            let number = number.trim_end_matches(']').parse()?;
            let mut all = Self::of(&source, false);
            all.0.retain(|line| line.listing.contains(&number));
            all.0.iter_mut().for_each(|line| line.listing = vec![number]);
            all
        } else {
            let lines = anchored(&source, part)
                .with_context(|| format!("{path} has no anchor `{part}`"))?;
            // Only the view of the whole select is short of room.
            Self::of(&lines, part == "select")
        };
        ensure!(!excerpt.text().trim().is_empty(), "{spec} is empty");
        excerpt.dedent();
        Ok(excerpt)
    }

    /// With `fold`, a summary stands for the lines from `FOLD` to `FOLD_END`.
    /// A fold with no summary leaves nothing.
    pub fn of(source: &str, fold: bool) -> Self {
        let mut lines: Vec<Line> = vec![];
        let mut folded = false;
        for line in source.trim_end().lines() {
            let mut line = line.to_owned();
            if let Some(found) = MARK.captures(&line.clone()) {
                let (_, [code, mark, summary]) = found.extract();
                let opens = fold && mark == "FOLD";
                if opens && !summary.is_empty() {
                    let text = line.replace(" FOLD:", " …") + " …";
                    lines.push(Line { text, ..Line::default() });
                }
                let hidden = folded || code.is_empty();
                folded = opens || (folded && mark != "FOLD_END");
                if hidden {
                    continue;
                }
                line = code.to_owned();
            }
            if !folded {
                Self::push(&mut lines, line);
            }
        }
        Self(lines)
    }

    fn push(lines: &mut Vec<Line>, line: String) {
        let Some(found) = LISTING.captures(&line) else {
            return lines.push(Line { text: line, ..Line::default() });
        };
        let (_, [code, marks]) = found.extract();
        // rustfmt moves a comment that follows `{` to the next line.
        if !code.is_empty() || lines.is_empty() {
            lines.push(Line { text: code.to_owned(), ..Line::default() });
        }
        let line = lines.last_mut().expect("there is one by now");
        line.twins = marks.split(", ").map(String::from).collect();
        let numbers = marks.split(|letter: char| !letter.is_ascii_digit());
        line.listing = numbers.flat_map(str::parse).collect();
    }

    pub fn dedent(&mut self) {
        let indent = |text: &str| text.find(|c| c != ' ');
        let least = self.0.iter().filter_map(|line| indent(&line.text)).min();
        for line in &mut self.0 {
            line.text.drain(..least.unwrap_or(0).min(line.text.len()));
        }
    }

    pub fn text(&self) -> String {
        let lines: Vec<_> = self.0.iter().map(|line| &*line.text).collect();
        lines.join("\n")
    }
}

/// The page around a whole file says what its opening comment says.
pub fn without_header(source: &str) -> &str {
    let header = Regex::new(r"\A((//!|--).*\n)+\n").unwrap();
    &source[header.find(source).map_or(0, |found| found.end())..]
}

fn anchored(source: &str, name: &str) -> Option<String> {
    let lines: Vec<_> = source.lines().collect();
    let find = |mark: &str| {
        lines.iter().position(|line| {
            MARK.captures(line).is_some_and(|m| &m[2] == mark && &m[3] == name)
        })
    };
    Some(lines.get(find("ANCHOR")?..=find("ANCHOR_END")?)?.join("\n"))
}
