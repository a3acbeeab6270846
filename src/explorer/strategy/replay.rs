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
    pub lines: Vec<Line>,
}

impl<'a> Replay<'a> {
    pub fn new(earlier: &'a Setup) -> Self {
        Self {
            steps: earlier.prefix.iter(),
            takes_optional_stops: earlier.shortcuts.skips_optional_stops,
            lines: vec![],
        }
    }

    /// Names the implicit steps that the run has not taken. A schedule's reader
    /// would otherwise take them by itself, and earlier.
    pub fn finish(mut self, state: &State, names: &Names) -> Vec<Line> {
        let left = state.enabled().filter(|it| is_implicit(it.action));
        self.lines.extend(left.map(|offer| Line::of(offer, names)));
        self.lines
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
        self.lines.push(Line::of(offer, names));
        Some(offer.step)
    }
}
