//! Twin lines that a page names by their text, so that a program needs no
//! marks in its sources.

use anyhow::{Context, Result, bail, ensure};
use regex::Regex;

use crate::excerpt::{Excerpt, Line};

/// `twins` has a `;` between twins, and each has a piece of its line in each
/// pane, with `|` between them. The last piece also stands for those left out,
/// and `-` says that a pane has no such line.
pub fn mark(panes: &mut [(String, Excerpt)], twins: &str) -> Result<()> {
    for (number, twin) in twins.split_terminator(';').enumerate() {
        let pieces: Vec<_> = twin.split('|').map(str::trim).collect();
        ensure!(pieces.len() <= panes.len(), "too many `|` in `{twin}`");
        for (pane, (path, excerpt)) in panes.iter_mut().enumerate() {
            let piece = pieces[pane.min(pieces.len() - 1)];
            if piece == "-" {
                continue;
            }
            for row in rows_of(piece, &excerpt.0).context(path.clone())? {
                excerpt.0[row].twins.push(format!("t{number}"));
            }
        }
    }
    Ok(())
}

/// A piece that several lines have must say which it means: `Put @1,3` is the
/// first and the third of them.
fn rows_of(piece: &str, lines: &[Line]) -> Result<Vec<usize>> {
    let (text, places) = piece.split_once(" @").unwrap_or((piece, ""));
    let words = whole_words(text);
    let rows: Vec<_> = (0..lines.len())
        .filter(|&row| words.is_match(searched(&lines[row])))
        .collect();
    if places.is_empty() {
        return match rows.len() {
            0 => bail!("no line has `{text}`"),
            1 => Ok(rows),
            many => bail!("{many} lines have `{text}`: choose with `@`"),
        };
    }
    let row_at = |place: &str| {
        let index = place.parse::<usize>().ok()?.checked_sub(1)?;
        rows.get(index).copied()
    };
    let chosen: Option<_> = places.split(',').map(row_at).collect();
    chosen.with_context(|| format!("no line is `{piece}`"))
}

/// A fold's summary stands for code. No other comment is searched.
fn searched(line: &Line) -> &str {
    if line.text.ends_with('…') { &line.text } else { line.code() }
}

/// Ignores letter case and the width of a gap, and does not find `Put` in
/// `Put_Line`.
fn whole_words(piece: &str) -> Regex {
    let edge = |letter: Option<char>| match letter {
        Some(letter) if letter.is_alphanumeric() => r"\b",
        _ => "",
    };
    let (start, end) = (edge(piece.chars().next()), edge(piece.chars().last()));
    let piece = regex::escape(piece).replace(' ', " +");
    Regex::new(&format!("(?i){start}{piece}{end}")).expect("it is escaped")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The lines that one twin marks in these panes, or the error's cause.
    fn marked(panes: &[&str], twin: &str) -> String {
        let pane = |code: &&str| (String::new(), Excerpt::of(code, true));
        let mut panes: Vec<_> = panes.iter().map(pane).collect();
        if let Err(error) = mark(&mut panes, twin) {
            return error.root_cause().to_string();
        }
        let lines = panes.into_iter().flat_map(|(_, excerpt)| excerpt.0);
        let lines = lines.filter(|line| line.twins == ["t0"]);
        lines.map(|line| line.text).collect()
    }

    #[test]
    fn a_twin_is_found_by_whole_words_of_code_or_not_at_all() {
        let panes = ["Put (1);\nPut_Line;", "// put\nput(1);", "give(1);"];
        let marked = |twin| marked(&panes, twin);
        assert_eq!(marked("put | put | give"), "Put (1);put(1);give(1);");
        assert_eq!(marked("Put_Line | - | give"), "Put_Line;give(1);");
        assert_eq!(marked("put"), "no line has `put`");
    }

    #[test]
    fn a_piece_of_several_lines_has_to_choose() {
        let marked = |twin| marked(&["put(a);\nput(b);\nput(c);"], twin);
        assert_eq!(marked("put"), "3 lines have `put`: choose with `@`");
        assert_eq!(marked("put @1,3"), "put(a);put(c);");
        assert_eq!(marked("put @4"), "no line is `put @4`");
        assert_eq!(marked("put @0"), "no line is `put @0`");
    }

    #[test]
    fn the_summary_of_a_fold_can_be_a_twin() {
        let folded = "-- FOLD: the body\nPut;\n-- FOLD_END";
        assert_eq!(marked(&[folded], "the body"), "-- … the body …");
    }
}
