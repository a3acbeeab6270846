//! A schedule as a text file.

mod built_in;
mod hints;
mod parse;
mod verdict;
mod words;

use std::fmt;

pub use built_in::{BUILT_IN, built_in};
pub use hints::did_you_mean;
pub use words::fault_named;

use crate::input::{BadInput, MAX_BYTES, MAX_STEPS, decode};
use crate::lab::faults::Fault;
use crate::lab::world::Step;

pub const MAX_SITES: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scenario {
    /// The comment on the first line, or nothing.
    pub title: String,
    pub sites: usize,
    pub fault: Option<Fault>,
    pub steps: Vec<Step>,
    /// The line that each step stands on.
    lines: Vec<usize>,
}

impl Scenario {
    /// Each step must name sites from 1 to `sites`.
    pub fn new(
        title: &str,
        sites: usize,
        fault: Option<Fault>,
        steps: Vec<Step>,
    ) -> Self {
        let header =
            1 + usize::from(!title.is_empty()) + usize::from(fault.is_some());
        let lines = (header + 1..).take(steps.len()).collect();
        Self { title: title.to_owned(), sites, fault, steps, lines }
    }

    /// The steps that stand above `line`.
    pub fn above(mut self, line: usize) -> Self {
        self.lines.retain(|&other| other < line);
        self.steps.truncate(self.lines.len());
        self
    }
}

/// The canonical spelling.
impl fmt::Display for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if !self.title.is_empty() {
            writeln!(f, "# {}", self.title)?;
        }
        writeln!(f, "sites {}", self.sites)?;
        if let Some(fault) = self.fault {
            writeln!(f, "fault {fault}")?;
        }
        self.steps.iter().try_for_each(|step| writeln!(f, "{step}"))
    }
}
