//! Cuts a schedule down to the lines that matter, by delta debugging (Zeller and
//! Hildebrandt, 2002).

use super::schedule::Line;

/// `still_shows` is given fewer lines. If they still show what the whole did, it
/// returns them, or those of them that fit the program.
pub fn shrink<E>(
    mut lines: Vec<Line>,
    mut still_shows: impl FnMut(Vec<Line>) -> Result<Option<Vec<Line>>, E>,
) -> Result<Vec<Line>, E> {
    let mut try_keeping =
        |lines: &mut Vec<Line>, keeps: &dyn Fn(usize, &Line) -> bool| {
            let kept = lines
                .iter()
                .enumerate()
                .filter(|(index, it)| keeps(*index, it));
            let fewer = Vec::from_iter(kept.map(|(_, line)| line.clone()));
            if fewer.len() < lines.len()
                && let Some(fewer) = still_shows(fewer)?
            {
                *lines = fewer;
            }
            Ok(())
        };
    try_keeping(&mut lines, &|_, _| false)?;
    try_keeping(&mut lines, &|_, line| !line.is_implicit)?;

    // An implicit step that is named once has to be named every time.
    let implicit =
        lines.iter().filter(|it| it.is_implicit).map(|it| it.text.clone());
    for text in std::collections::BTreeSet::from_iter(implicit) {
        try_keeping(&mut lines, &|_, line| line.text != text)?;
    }

    // Leaves out runs of lines, from the end, and ever shorter ones.
    let mut size = lines.len().div_ceil(2);
    while size > 0 {
        let before = lines.len();
        let mut end = lines.len();
        while end > 0 {
            let start = end.saturating_sub(size);
            try_keeping(&mut lines, &|index, _| {
                !(start..end).contains(&index)
            })?;
            end = start.min(lines.len());
        }
        if size > 1 || lines.len() == before {
            size /= 2;
        }
    }
    Ok(lines)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each letter is a line, and a small one is implicit.
    fn shrunk(letters: &str, still_shows: impl Fn(&str) -> bool) -> String {
        let line =
            |it: char| Line { text: it.into(), is_implicit: it.is_lowercase() };
        let text = |lines: &[Line]| {
            String::from_iter(lines.iter().map(|it| &*it.text))
        };
        let lines =
            shrink::<()>(letters.chars().map(line).collect(), |fewer| {
                Ok(still_shows(&text(&fewer)).then_some(fewer))
            });
        text(&lines.unwrap())
    }

    #[test]
    fn lines_far_apart_are_kept_and_all_between_them_go() {
        let needs = |it: &str| it.contains('B') && it.contains('Y');
        assert_eq!(shrunk("ABCdEFGhIJKLMNOPqRSTUVWXYZ", needs), "BY");
    }

    #[test]
    fn a_line_goes_once_the_line_that_needed_it_has_gone() {
        let in_turn = |it: &str| ["ABCDE", "BCDE", "BCE", "CE"].contains(&it);
        assert_eq!(shrunk("ABCDE", in_turn), "CE");
    }

    #[test]
    fn an_implicit_step_is_left_out_everywhere_at_once() {
        let needs = |it: &str| {
            it.contains('y') && it.matches('x').count().is_multiple_of(3)
        };
        assert_eq!(shrunk("xAxBxy", |it| needs(it) && it.contains("B")), "By");
    }
}
