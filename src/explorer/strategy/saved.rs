//! Takes the steps that a schedule names.

use std::collections::HashMap;

use super::Strategy;
use crate::explorer::execution::Names;
use crate::explorer::schedule::{Line, is_implicit};
use crate::explorer::urgency::{Turn, default_order};
use crate::input::decode;
use crate::rendezvous::control::protocol::{Action, Offer, State, Step};
use crate::text::printable;

/// How many steps a message lists.
const MOST_LISTED: usize = 12;

pub struct Saved<'a> {
    lines: &'a [String],
    /// The same, as they are compared.
    keys: Vec<String>,
    /// The index of the next line.
    next: usize,
    /// How often each key is still to come.
    to_come: HashMap<String, usize>,
    /// The key of each step that has been on offer.
    offered: HashMap<(Step, Action), String>,
    /// Whether it goes on past a line that does not fit.
    skips_misfits: bool,
    /// The index of each such line, and what is wrong with it.
    pub misfits: Vec<(usize, String)>,
}

/// Letter case and look-alike characters make no difference.
fn key(line: &str) -> String {
    decode(line.as_bytes()).to_lowercase()
}

impl<'a> Saved<'a> {
    pub fn new(lines: &'a [String], skips_misfits: bool) -> Self {
        let keys = Vec::from_iter(lines.iter().map(|line| key(line)));
        let mut to_come = HashMap::new();
        for key in &keys {
            *to_come.entry(key.clone()).or_default() += 1;
        }
        let offered = HashMap::new();
        Self {
            lines,
            keys,
            next: 0,
            to_come,
            offered,
            skips_misfits,
            misfits: vec![],
        }
    }

    pub fn has_lines_left(&self) -> bool {
        self.next < self.lines.len()
    }

    /// The program has ended well, so no line that is left fits.
    pub fn refuse_the_rest(&mut self) {
        for (index, line) in self.lines.iter().enumerate().skip(self.next) {
            let cause =
                format!("the program ends before `{}`", printable(line));
            self.misfits.push((index, cause));
        }
    }

    fn key_of(&self, offer: &Offer) -> &str {
        &self.offered[&(offer.step, offer.action)]
    }

    /// A task takes an implicit step by itself, unless a later line names it.
    fn unnamed<'s>(&self, state: &'s State) -> Option<&'s Offer> {
        let is_unnamed = |offer: &&Offer| {
            let times = self.to_come.get(self.key_of(offer));
            is_implicit(offer.action) && matches!(times, None | Some(0))
        };
        let order = |offer: &&Offer| {
            let (turn, serial) = default_order(offer);
            (turn != Turn::InStatement, serial)
        };
        state.enabled().filter(is_unnamed).min_by_key(order)
    }

    fn find(
        &self,
        index: usize,
        state: &State,
        names: &Names,
    ) -> Result<Step, String> {
        let line = &self.lines[index];
        let fits = |offer: &&Offer| self.key_of(offer) == self.keys[index];
        let mut alike = Vec::from_iter(state.enabled().filter(fits));
        // Names keep their case, which can tell two tasks apart.
        if alike.len() > 1 {
            alike.retain(|offer| line.starts_with(names.task(offer.step.task)));
        }
        if let [offer] = alike[..] {
            return Ok(offer.step);
        }
        let mut cause = format!(
            "`{}` is not a step that the program can take here. It can take:",
            printable(line)
        );
        for offer in state.enabled().take(MOST_LISTED) {
            cause += &format!("\n  {}", Line::of(offer, names).text);
        }
        Err(cause)
    }
}

impl Strategy for Saved<'_> {
    fn choose(&mut self, state: &State, names: &Names) -> Option<Step> {
        for offer in state.enabled() {
            let known = self.offered.entry((offer.step, offer.action));
            known.or_insert_with(|| key(&Line::of(offer, names).text));
        }
        while self.has_lines_left() {
            if let Some(offer) = self.unnamed(state) {
                return Some(offer.step);
            }
            let index = self.next;
            let found = self.find(index, state, names);
            self.next += 1;
            *self.to_come.get_mut(&self.keys[index])? -= 1;
            match found {
                Ok(step) => return Some(step),
                Err(cause) => self.misfits.push((index, cause)),
            }
            if !self.skips_misfits {
                break;
            }
        }
        None
    }
}
