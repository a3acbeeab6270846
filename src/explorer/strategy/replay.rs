//! Takes the steps of an earlier run again, and writes them down as a schedule.

use std::slice;

use super::Strategy;
use crate::explorer::execution::Names;
use crate::explorer::schedule::{Line, is_implicit};
use crate::rendezvous::control::protocol::*;

/// For a run that takes no shortcuts, whichever the earlier one took.
pub struct Replay<'a> {
    steps: slice::Iter<'a, Step>,
    /// The earlier run went past these, so it has no steps for them.
    takes_optional_stops: bool,
    lines: Vec<Line>,
    /// The implicit steps that have been on offer, and not taken since.
    untaken: Vec<Line>,
}

impl<'a> Replay<'a> {
    pub fn new(earlier: &'a Setup) -> Self {
        Self {
            steps: earlier.prefix.iter(),
            takes_optional_stops: earlier.shortcuts.skips_optional_stops,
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

impl Strategy for Replay<'_> {
    fn choose(&mut self, state: &State, names: &Names) -> Option<Step> {
        let optional = state
            .enabled()
            .find(|it| it.is_optional && it.step.choice == Choice::Go);
        let offer = match optional {
            Some(offer) if self.takes_optional_stops => offer,
            _ => state.offer(*self.steps.next()?)?,
        };
        self.note_offers(state, names);
        let line = Line::of(offer, names);
        self.untaken.retain(|it| *it != line);
        self.lines.push(line);
        Some(offer.step)
    }
}
