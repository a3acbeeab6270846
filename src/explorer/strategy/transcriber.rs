//! Takes the steps of an earlier run again, and writes them down as a schedule.

use std::slice;

use super::Strategy;
use crate::explorer::execution::Names;
use crate::explorer::schedule::{Line, is_implicit};
use crate::rendezvous::control::protocol::*;

/// For a run with no shortcuts. It adds the steps that the earlier one skipped.
pub struct Transcriber<'a> {
    steps: slice::Iter<'a, Step>,
    /// Those of the earlier run, which has no steps for the stops that it skipped.
    shortcuts: &'a Shortcuts,
    lines: Vec<Line>,
    /// The implicit steps that have been on offer, and not taken since.
    untaken: Vec<Line>,
}

impl<'a> Transcriber<'a> {
    pub fn new(earlier: &'a Setup) -> Self {
        Self {
            steps: earlier.prefix.iter(),
            shortcuts: &earlier.shortcuts,
            lines: vec![],
            untaken: vec![],
        }
    }

    /// Ends with the implicit steps that the run never took, such as an accept
    /// that an abort forestalled. Unless a line names one, its task takes it.
    pub fn finish(mut self, state: &State, names: &Names) -> Vec<Line> {
        self.note_offers(state, names);
        [self.lines, self.untaken].concat()
    }

    fn note_offers(&mut self, state: &State, names: &Names) {
        for offer in state.enabled().filter(|it| is_implicit(it.action)) {
            let line = Line::of(offer, names);
            if !self.untaken.contains(&line) {
                self.untaken.push(line);
            }
        }
    }
}

impl Strategy for Transcriber<'_> {
    fn choose(&mut self, state: &State, names: &Names) -> Option<Step> {
        let was_skipped = |it: &&Offer| {
            it.step.choice == Choice::Go
                && (it.is_optional && self.shortcuts.skips_optional_stops
                    || self.shortcuts.skipped_actions.contains(&it.action))
        };
        let offer = match state.enabled().find(was_skipped) {
            Some(offer) => offer,
            None => state.offer(*self.steps.next()?)?,
        };
        self.note_offers(state, names);
        let line = Line::of(offer, names);
        self.untaken.retain(|it| *it != line);
        self.lines.push(line);
        Some(offer.step)
    }
}
