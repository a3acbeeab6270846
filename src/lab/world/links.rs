//! The messages in flight.

use std::collections::VecDeque;
use std::ops::Range;

use super::Pick;
use crate::protocol::{Message, SiteId};

/// Which of the `waiting` messages on a link may arrive next. The oldest is 0.
pub fn deliverable(waiting: usize, fifo: bool) -> Range<usize> {
    0..if fifo { waiting.min(1) } else { waiting }
}

/// A queue for each ordered pair of sites.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Links {
    queues: Vec<Vec<VecDeque<Message>>>,
    in_flight: usize,
}

impl Links {
    pub fn new(sites: usize) -> Self {
        Self { queues: vec![vec![VecDeque::new(); sites]; sites], in_flight: 0 }
    }

    /// Oldest first.
    pub fn between(&self, from: SiteId, to: SiteId) -> &VecDeque<Message> {
        &self.queues[from - 1][to - 1]
    }

    pub fn is_empty(&self) -> bool {
        self.in_flight == 0
    }

    pub fn post(&mut self, from: SiteId, sent: &[(Message, SiteId)]) {
        for &(message, to) in sent {
            self.queues[from - 1][to - 1].push_back(message);
        }
        self.in_flight += sent.len();
    }

    /// Panics if there is no such message.
    pub fn take(&mut self, pick: Pick, to: SiteId) -> Message {
        let queue = &mut self.queues[pick.from - 1][to - 1];
        let message = queue.remove(pick.skip).expect("a message in flight");
        self.in_flight -= 1;
        message
    }
}
