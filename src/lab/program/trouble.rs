//! What a program did wrong, with the lines that led there.

use std::collections::VecDeque;

use super::answer::question;
use crate::lab::world::Entry;
use crate::protocol::{Message, SiteId};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Trouble(pub String);

/// The steps that one site has been sent since its `start`.
#[derive(Clone, Debug, PartialEq)]
pub struct History {
    pub me: SiteId,
    pub n: usize,
    pub steps: VecDeque<Entry<Message>>,
    /// How many older ones are left out.
    pub forgotten: usize,
}

impl History {
    /// A report shows this many steps at most.
    const SHOWN: usize = 200;

    pub fn new(me: SiteId, n: usize) -> Self {
        Self { me, n, steps: VecDeque::new(), forgotten: 0 }
    }

    /// Keeps the memory of a long run flat.
    pub fn forget_old_steps(&mut self) {
        let old = self.steps.len().saturating_sub(Self::SHOWN);
        self.steps.drain(..old);
        self.forgotten += old;
    }

    pub fn questions(&self) -> Vec<String> {
        let start = format!("start {} of {}", self.me, self.n);
        let steps = self.steps.iter().copied().map(question);
        [start].into_iter().chain(steps).collect()
    }

    /// Indented, and fit to be typed into the program by hand.
    pub fn listing(&self) -> String {
        let mut recent = self.clone();
        recent.forget_old_steps();
        let mut lines = recent.questions();
        if recent.forgotten > 0 {
            lines.insert(1, format!("({} more steps)", recent.forgotten));
        }
        indented(&lines)
    }

    /// `fault` goes on from "the program".
    pub fn blame(&self, fault: &str) -> Trouble {
        let (me, lines) = (self.me, self.listing());
        Trouble(format!(
            "site {me}: the program {fault}\nThe lines that led there:\n{lines}"
        ))
    }
}

pub fn indented(lines: &[String]) -> String {
    format!("    {}", lines.join("\n    "))
}
