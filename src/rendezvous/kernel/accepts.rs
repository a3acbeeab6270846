//! The selective accept. A lone accept is a select with one alternative.

use std::time::Instant;

use super::{Call, EntryId, Kernel, News, State, TaskId, Timer};
use crate::rendezvous::Error;

/// An alternative of a select, once its guard has been read.
#[derive(Clone, Copy, PartialEq)]
pub enum Alternative {
    Closed,
    Accept { entry: EntryId, has_body: bool },
    Delay(Instant),
    Terminate,
    Else,
}

impl Alternative {
    pub(super) fn entry(self) -> Option<EntryId> {
        match self {
            Self::Accept { entry, .. } => Some(entry),
            _ => None,
        }
    }
}

impl Kernel {
    /// Chooses now, or returns `None` and leaves the task waiting.
    // ANCHOR: select
    pub fn select(
        &mut self,
        me: TaskId,
        alternatives: &[Alternative],
    ) -> Option<Result<News, Error>> {
        for (number, &alternative) in alternatives.iter().enumerate() {
            if alternative == Alternative::Else {
                return Some(Ok(News::Chosen(number, None)));
            }
            if let Some(call) =
                alternative.entry().and_then(|e| self.dequeue(e))
            {
                return Some(Ok(self.meet(me, (number, alternative), call)));
            }
        }
        if alternatives.iter().all(|&a| a == Alternative::Closed) {
            let rule = "every alternative of a select is closed";
            return Some(Err(Error::Program(rule)));
        }
        if alternatives.iter().any(|a| matches!(a, Alternative::Delay(_))) {
            self.tasks[me].timer = Timer::Pending;
        }
        self.block(me, State::Selecting(alternatives.to_vec()));
        None
    }
    // ANCHOR_END: select

    /// The open alternative for `entry` that the task is waiting at.
    pub(super) fn waits_at(
        &self,
        task: TaskId,
        entry: EntryId,
    ) -> Option<(usize, Alternative)> {
        let State::Selecting(alternatives) = &self.tasks[task].state else {
            return None;
        };
        let mut numbered = alternatives.iter().copied().enumerate();
        numbered.find(|(_, open)| open.entry() == Some(entry))
    }

    /// Begins a rendezvous. With no body, that is all of it.
    pub(super) fn meet(
        &mut self,
        server: TaskId,
        (number, alternative): (usize, Alternative),
        call: Call,
    ) -> News {
        if let Alternative::Accept { entry, has_body: true } = alternative {
            self.tasks[call.caller].state =
                State::InRendezvous { entry, server };
            return News::Chosen(number, Some(call));
        }
        self.to_drop.push(call.arguments);
        self.wake(call.caller, Ok(News::Served(Box::new(()))));
        News::Chosen(number, None)
    }
}
