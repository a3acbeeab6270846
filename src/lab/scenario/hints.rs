//! Guesses what a line that cannot be read was meant to be.

use super::MAX_SITES;
use crate::lab::world::{Entry, Pick, Step};

/// The first word of each kind of line, then what people write for it.
const KINDS: [&[&str]; 6] = [
    &["demande", "request", "ask", "demand"],
    &["attente", "enter", "wait", "entre"],
    &["fin", "release", "leave", "exit", "end", "finish", "libere"],
    &["recoit", "receive", "recv", "take", "deliver", "get"],
    &["sites", "nodes", "processes"],
    &["fault", "bug"],
];

/// Whole correct lines like `line`, in a scenario of `sites` sites so far.
pub(super) fn correct_line(line: &str, sites: usize) -> String {
    let words = line.split(|c: char| !c.is_alphabetic());
    let words: &Vec<_> = &words.filter(|word| !word.is_empty()).collect();
    let numbers = line.split(|c: char| !c.is_ascii_digit());
    let numbers: Vec<_> = numbers.filter_map(|n| n.parse().ok()).collect();
    // In `2 demande` the number is the site's; in `2. wait 1` it is the line's.
    let numbered =
        line.starts_with(|c: char| c.is_ascii_digit()) && numbers.len() > 1;
    let mut numbers = numbers.into_iter().skip(usize::from(numbered));
    let mut site_other_than = |taken| {
        let mut candidates = numbers.by_ref().chain([1, 2]);
        let fits = |n: &usize| (1..=sites.max(2)).contains(n) && *n != taken;
        candidates.find(fits).expect("1 or 2")
    };
    let entry = match kind_meant(words, sites) {
        Some("demande") => Entry::Demande,
        Some("attente") => Entry::Attente,
        Some("fin") => Entry::Fin,
        Some("recoit") => Entry::Recoit(()),
        Some("sites") => {
            let sites = numbers.find(|n| (1..=MAX_SITES).contains(n));
            return format!("`sites {}`", sites.unwrap_or(2));
        }
        Some(_) => return "`fault reordering`".to_owned(),
        None if sites == 0 => return "`sites 2`".to_owned(),
        None => {
            return "`demande 1`, `recoit 2 from 1`, `attente 1` or `fin 1`"
                .to_owned();
        }
    };
    let site = site_other_than(0);
    let entry = entry.map(|()| Pick { from: site_other_than(site), skip: 0 });
    format!("`{}`", Step { site, entry })
}

/// The kind of line whose names come nearest to one of `words`.
fn kind_meant(words: &[&str], sites: usize) -> Option<&'static str> {
    // In `site 1 demande`, "site" is no slip for `sites`.
    let is_step = sites > 0 || words.len() > 1;
    let words = words.iter().take(8).filter(|&&w| !(is_step && w == "site"));
    let guesses = words.flat_map(|word| {
        KINDS.iter().filter_map(|names| {
            let (distance, _) = nearest(word, names, 3)?;
            Some((distance, names[0]))
        })
    });
    guesses.min_by_key(|guess| guess.0).map(|(_, kind)| kind)
}

/// The nearest of `known`, if at most one letter in `ratio` differs.
fn nearest<'a>(
    word: &str,
    known: &[&'a str],
    ratio: usize,
) -> Option<(usize, &'a str)> {
    let word: String = word.chars().take(40).collect();
    let distance = |other| (strsim::damerau_levenshtein(&word, other), other);
    let (distance, name) =
        known.iter().copied().map(distance).min_by_key(|d| d.0)?;
    (distance <= name.len().div_ceil(ratio)).then_some((distance, name))
}

/// Names the nearest of `known`, or all of them if none is near.
pub fn did_you_mean(word: &str, known: &[&str]) -> String {
    match nearest(word, known, 2) {
        Some((_, name)) => format!("did you mean `{name}`?"),
        None => format!("expected one of: {}", known.join(", ")),
    }
}

/// Recognises a line of our own output. A check prints its scenario first, so
/// `after_scenario` tells its trace from that of a replay.
pub(super) fn own_output(
    line: &str,
    after_scenario: bool,
) -> Option<&'static str> {
    const TRACE: &str = "this is a trace, which a run prints, not a scenario; \
        a scenario is `sites 2`, then one step a line, such as `demande 1`";
    const CHECK: &str = "this is the output of `lamport check`, not a \
        scenario; `lamport check --save FILE` writes its counterexample alone";
    let words: Vec<_> = line.split_whitespace().take(3).collect();
    let is_number = |word: &str| word.parse::<usize>().is_ok();
    match words[..] {
        ["step", "site", "entry"] if after_scenario => Some(CHECK),
        ["step", "site", "entry"] => Some(TRACE),
        [step, site, "demande" | "attente" | "fin" | "recoit"]
            if is_number(step) && is_number(site) =>
        {
            Some(TRACE)
        }
        ["ok:", "no", _] | ["inconclusive:", ..] => Some(CHECK),
        [json, ..] if json.starts_with("{\"verdict\"") => Some(CHECK),
        [json, ..] if json.starts_with("{\"step\"") => Some(TRACE),
        ["<svg", ..] => Some(TRACE),
        _ => None,
    }
}
