//! Reads a predicted table however it is spelt, so that only its values are
//! judged.

use lamport_rendezvous::lab::{decode, kind_named, short_form};
use lamport_rendezvous::protocol::MsgType::{Libere, Quittance, Requete};
use lamport_rendezvous::protocol::Stamp;

/// What may stand between cells, or between a slot's kind and its stamp.
const PUNCTUATION: &str = ",;:.|/()[]{}\"'`*_、。";

/// The words of each row, with the number of its line.
pub fn rows(bytes: &[u8]) -> Vec<(usize, Vec<String>)> {
    let text = decode(bytes).to_lowercase();
    let lines = (1..).zip(text.lines().map(words));
    lines.filter(|(_, words)| is_row(words)).collect()
}

/// A heading is no row, nor is the line that is drawn under it.
fn is_row(words: &[String]) -> bool {
    let is_drawn = |word: &String| word.chars().all(|c| "-=+".contains(c));
    !words.iter().all(is_drawn) && !words.iter().any(|word| word == "clock")
}

/// `r3,no` is `r`, `3` and `no`.
fn words(line: &str) -> Vec<String> {
    let code = line.split_once('#').map_or(line, |(code, _)| code);
    let mut words = vec![];
    for part in
        code.split(|c: char| c.is_whitespace() || PUNCTUATION.contains(c))
    {
        let letters: Vec<_> = part.chars().collect();
        let runs =
            letters.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
        words.extend(runs.map(String::from_iter));
    }
    words
}

/// The four cells of `step`'s row, spelt as the judge spells them.
pub fn cells(words: &[String], step: usize) -> Result<[String; 4], String> {
    let words: Vec<_> = words.iter().map(String::as_str).collect();
    let mut words = match &words[..] {
        // The row starts with its step's number.
        [first, clock, ..]
            if *first == step.to_string() && number(clock).is_ok() =>
        {
            &words[1..]
        }
        all => all,
    }
    .iter()
    .copied();
    let shape = "expected four cells: clock, slot 1, slot 2, granted.";
    let mut cells = [const { String::new() }; 4];
    for (column, cell) in cells.iter_mut().enumerate() {
        *cell = match (column, words.next().ok_or(shape)?) {
            (_, "?") => "?".to_owned(),
            (0, word) => number(word)?.to_string(),
            (3, word) => granted(word)?.to_owned(),
            (_, word) => slot(word, words.next().unwrap_or(""))?,
        };
    }
    words.next().map_or(Ok(cells), |_| Err(shape.to_owned()))
}

fn number(word: &str) -> Result<Stamp, String> {
    word.parse().map_err(|_| format!("a clock is a number, not `{word}`."))
}

fn slot(kind: &str, stamp: &str) -> Result<String, String> {
    let help = || {
        format!(
            "write a slot as R, Q or L and a stamp, like `R1`, not `{kind}`."
        )
    };
    let kind = match kind.trim_end_matches('-') {
        "r" => Requete,
        "q" => Quittance,
        "l" => Libere,
        word => kind_named(word).ok_or_else(help)?,
    };
    Ok(short_form(kind, stamp.parse().map_err(|_| help())?))
}

fn granted(word: &str) -> Result<&'static str, String> {
    match word {
        "yes" | "y" | "true" | "t" | "1" | "oui" | "是" => Ok("yes"),
        "no" | "n" | "false" | "f" | "0" | "non" | "否" => Ok("no"),
        _ => Err(format!("write `granted` as `yes` or `no`, not `{word}`.")),
    }
}
