//! Guesses what a line that cannot be read was meant to be.

/// A correct line of each kind, and the words that people write for it.
const KINDS: [(&str, &[&str]); 6] = [
    ("demande 1", &["demande", "request", "ask", "demand"]),
    ("attente 1", &["attente", "enter", "wait", "entre"]),
    ("fin 1", &["fin", "release", "leave", "exit", "end", "finish", "libere"]),
    ("recoit 2 from 1", &["recoit", "receive", "recv", "take", "deliver"]),
    ("sites 2", &["sites", "nodes", "processes"]),
    ("fault reordering", &["fault", "bug"]),
];

/// Whole correct lines like `line`, in a scenario of `sites` sites so far.
pub(super) fn correct_line(line: &str, sites: usize) -> String {
    let words = line.split(|c: char| !c.is_alphabetic());
    // In `site 1 demande`, "site" is no slip for `sites`.
    let words = words.filter(|&word| !word.is_empty() && word != "site");
    let guesses = words.take(8).flat_map(|word| {
        KINDS.iter().filter_map(|(correct, names)| {
            nearest(word, names, 3).map(|(distance, _)| (distance, correct))
        })
    });
    match guesses.min_by_key(|guess| guess.0) {
        Some((_, correct)) => format!("`{correct}`"),
        None if sites == 0 => "`sites 2`".into(),
        None => "`demande 1`, `recoit 2 from 1`, `attente 1` or `fin 1`".into(),
    }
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
