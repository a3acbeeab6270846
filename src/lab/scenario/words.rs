//! Reads the words of one line, and says what is wrong with them.

use std::num::IntErrorKind;
use std::str::SplitWhitespace;

use crate::lab::faults::Fault;

pub(super) struct Words<'a>(pub SplitWhitespace<'a>);

impl<'a> Words<'a> {
    pub fn any(&mut self, expected: &str) -> Result<&'a str, String> {
        self.0.next().ok_or(format!("{expected} is missing"))
    }

    pub fn keyword(&mut self, keyword: &str) -> Result<(), String> {
        match self.any(&format!("`{keyword}`"))? {
            word if word == keyword => Ok(()),
            word => Err(format!("expected `{keyword}`, found {}", quote(word))),
        }
    }

    pub fn number(&mut self, expected: &str) -> Result<usize, String> {
        let word = self.any(expected)?;
        word.parse::<usize>().map_err(|error| match error.kind() {
            IntErrorKind::PosOverflow => {
                format!("{} is too large for {expected}", quote(word))
            }
            _ => format!("expected {expected}, found {}", quote(word)),
        })
    }

    pub fn peek(&self) -> Option<&'a str> {
        self.0.clone().next()
    }

    pub fn end(self) -> Result<(), String> {
        match self.peek() {
            None => Ok(()),
            Some(word) => Err(format!(
                "{} is a word too many; a comment starts with `#`",
                quote(word)
            )),
        }
    }
}

/// A user's word made fit for a message: short, with nothing invisible.
pub(super) fn quote(word: &str) -> String {
    let start: String = word.chars().take(40).collect();
    let cut = if start.len() < word.len() { "..." } else { "" };
    let advice = if word.contains([char::REPLACEMENT_CHARACTER, '\0']) {
        " (not UTF-8 text: save the file as UTF-8)"
    } else {
        ""
    };
    format!("`{}{cut}`{advice}", start.escape_debug())
}

/// Names the nearest of `known`, or all of them if none is near.
pub fn did_you_mean(word: &str, known: &[&str]) -> String {
    let word: String = word.chars().take(40).collect();
    let distance = |other: &str| strsim::damerau_levenshtein(&word, other);
    match known.iter().min_by_key(|other| distance(other)) {
        Some(nearest) if distance(nearest) <= nearest.len().div_ceil(2) => {
            format!("did you mean `{nearest}`?")
        }
        _ => format!("expected one of: {}", known.join(", ")),
    }
}

pub fn fault_named(name: &str) -> Result<Fault, String> {
    let is_named = |fault: &Fault| fault.name().eq_ignore_ascii_case(name);
    Fault::ALL.into_iter().find(is_named).ok_or_else(|| {
        let hint = did_you_mean(name, &Fault::ALL.map(Fault::name));
        format!("unknown fault {}; {hint}", quote(name))
    })
}
