//! Twin lines that a page names by their text, so that a whole program needs
//! no marks in its three sources.

use anyhow::{Context, Result, ensure};
use regex::Regex;

use crate::excerpt::Excerpt;

/// `twins` has a `;` between twins, and each is `ADA | PLAIN | MODULE`: a piece
/// of its lines in each pane. The last piece also stands for those left out,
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
            let words = whole_words(piece);
            let lines = excerpt.0.iter_mut();
            let mut lines =
                lines.filter(|line| words.is_match(line.code())).peekable();
            lines.peek().with_context(|| format!("{path} lacks `{piece}`"))?;
            lines.for_each(|line| line.twins.push(format!("t{number}")));
        }
    }
    Ok(())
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

#[test]
fn a_twin_is_found_by_whole_words_of_code_or_not_at_all() {
    let marked = |twins| {
        let mut panes = ["Put (1);\nPut_Line;", "// put\nput(1);", "give(1);"]
            .map(|code| (code.to_owned(), Excerpt::of(code, false)));
        mark(&mut panes, twins).map_err(|error| error.to_string())?;
        let lines = panes.into_iter().flat_map(|(_, excerpt)| excerpt.0);
        let lines = lines.filter(|line| line.twins == ["t0"]);
        Ok(lines.map(|line| line.text).collect::<String>())
    };
    assert_eq!(
        marked("put | put | give"),
        Ok("Put (1);put(1);give(1);".into())
    );
    assert_eq!(marked("Put_Line | - | give"), Ok("Put_Line;give(1);".into()));
    assert_eq!(marked("put"), Err("give(1); lacks `put`".to_owned()));
}
