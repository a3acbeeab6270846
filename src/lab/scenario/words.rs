//! Reads the words of one line, and says what is wrong with them.

use std::num::IntErrorKind;

use super::hints::{correct_line, did_you_mean};
use crate::lab::faults::Fault;
use crate::text::quote;

/// What word processors and programmers put for `-`.
const DASHES: [char; 8] =
    ['\u{2010}', '\u{2012}', '–', '—', '\u{2015}', '\u{2212}', '\u{2011}', '_'];

pub(super) struct Words<'a> {
    line: &'a str,
    all: Vec<&'a str>,
    read: usize,
    /// How many sites the scenario has so far, for hints.
    sites: usize,
}

impl<'a> Words<'a> {
    /// Passes over a line's own number, and the punctuation of a call in Ada
    /// or Rust: `3. demande(1);` has the words `demande` and `1`.
    pub fn of(line: &'a str, sites: usize) -> Self {
        let line = line.trim().trim_end_matches([';', ',', '.']);
        let apart = |c: char| c.is_whitespace() || c == '(' || c == ')';
        let mut all: Vec<_> =
            line.split(apart).filter(|w| !w.is_empty()).collect();
        let mut read = 0;
        if let Some(first) = all.first_mut()
            && first.starts_with(|c: char| c.is_ascii_digit())
        {
            let number = first.trim_start_matches(|c: char| c.is_ascii_digit());
            match number.trim_start_matches(['.', ':', '、']) {
                "" => read = 1,
                rest => *first = rest,
            }
        }
        Self { line, all, read, sites }
    }

    /// Adds a correct line of the kind that this one seems to be.
    pub fn hint(&self, fault: &str) -> String {
        let line = correct_line(self.line, self.sites);
        format!("{fault}; a correct line is {line}")
    }

    pub fn any(&mut self, expected: &str) -> Result<&'a str, String> {
        let word = self.peek();
        self.read += 1;
        word.ok_or_else(|| self.hint(&format!("{expected} is missing")))
    }

    pub fn keyword(&mut self, keyword: &str) -> Result<(), String> {
        match self.any(&format!("`{keyword}`"))? {
            word if word == keyword => Ok(()),
            word => Err(self
                .hint(&format!("expected `{keyword}`, found {}", quote(word)))),
        }
    }

    pub fn number(&mut self, expected: &str) -> Result<usize, String> {
        let word = self.any(expected)?;
        word.parse::<usize>().map_err(|error| match error.kind() {
            IntErrorKind::PosOverflow => {
                format!("{} is too large for {expected}", quote(word))
            }
            _ => self
                .hint(&format!("expected {expected}, found {}", quote(word))),
        })
    }

    pub fn peek(&self) -> Option<&'a str> {
        self.all.get(self.read).copied()
    }

    pub fn end(self) -> Result<(), String> {
        match self.peek() {
            None => Ok(()),
            Some(word) => Err(self.hint(&format!(
                "{} is a word too many (a line has one step, and a comment \
                 starts with `#`)",
                quote(word)
            ))),
        }
    }
}

pub fn fault_named(name: &str) -> Result<Fault, String> {
    let plain = name.replace(DASHES, "-");
    let is_named = |fault: &Fault| fault.name().eq_ignore_ascii_case(&plain);
    Fault::ALL.into_iter().find(is_named).ok_or_else(|| {
        let hint = did_you_mean(name, &Fault::ALL.map(Fault::name));
        format!("unknown fault {}; {hint}", quote(name))
    })
}
