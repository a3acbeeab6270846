//! The selective accept. A lone accept is a select with one alternative.

use std::mem::take;

use super::Kernel;
use super::records::*;
use crate::rendezvous::control::protocol::Event;
use crate::rendezvous::error::Error;
use crate::rendezvous::ids::*;

impl Kernel {
    /// Returns the choice, or leaves the task waiting for it.
    pub fn await_choice(
        &mut self,
        me: TaskId,
        alternatives: &[Alternative],
        place: Place,
    ) -> Option<Result<Chosen, Error>> {
        let task = &mut self.tasks[me];
        if task.chosen.is_some() || !matches!(task.state, State::Running) {
            return task.chosen.take();
        }
        if task.abort.is_some() {
            return Some(Err(Error::Aborted));
        }
        if let [Alternative::Delay(_)] = alternatives {
            self.block(me, State::Delayed, place);
            return None;
        }
        self.look_at_queues(alternatives);
        let chosen = self.select(me, alternatives);
        if chosen.is_none() {
            let mut open = take(&mut self.tasks[me].spare);
            alternatives.clone_into(&mut open);
            self.block(me, State::Selecting(open), place);
        }
        chosen
    }

    /// `else` tells a server that nobody has arrived yet.
    fn look_at_queues(&mut self, alternatives: &[Alternative]) {
        if self.stepping.is_some() && alternatives.contains(&Alternative::Else)
        {
            for entry in alternatives.iter().filter_map(|it| it.entry()) {
                self.read_queue(entry);
            }
        }
    }

    /// Chooses now, or returns `None` if the task must wait.
    // ANCHOR: select
    fn select(
        &mut self,
        me: TaskId,
        alternatives: &[Alternative],
    ) -> Option<Result<Chosen, Error>> {
        for (number, &alternative) in alternatives.iter().enumerate() {
            if alternative == Alternative::Else {
                self.note(Event::TookElse);
                return Some(Ok(Chosen(number, None)));
            }
            if let Some(call) =
                alternative.entry().and_then(|e| self.dequeue(e))
            {
                return Some(Ok(self.meet(me, (number, alternative), call)));
            }
        }
        let is_closed = |a: &_| matches!(a, Alternative::Closed { .. });
        let rule = "every alternative of a select is closed";
        alternatives.iter().all(is_closed).then_some(Err(Error::Program(rule)))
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
    ) -> Chosen {
        let Alternative::Accept { entry, has_body } = alternative else {
            unreachable!("only an accept has an entry")
        };
        self.note_accepted(call.id, entry);
        if has_body {
            self.set_stage(call.id, Stage::Held { entry, server });
            return Chosen(number, Some(call));
        }
        self.answer(call.id, Answer::Accepted { arguments: call.arguments });
        Chosen(number, None)
    }

    pub(super) fn end_select(
        &mut self,
        task: TaskId,
        how: Result<Chosen, Error>,
    ) {
        self.tasks[task].chosen = Some(how);
        self.wake(task);
    }

    /// The time limit of the task's wait has come, unless a partner came first.
    /// In a select, it is that of the alternative with this number.
    pub fn time_out(&mut self, task: TaskId, number: usize) {
        let event = match self.tasks[task].state {
            State::Calling(call) => return self.expire(call),
            State::Selecting(_) => Event::TimedOut,
            State::Delayed => Event::Woke,
            _ => return,
        };
        self.note(event);
        self.end_select(task, Ok(Chosen(number, None)));
    }
}
