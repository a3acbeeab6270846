//! What has happened, for the explorer to show and to judge.
//!
//! The rules call these on every path, so in a plain run each is one inlined test.

use std::mem::{replace, take};

use crate::rendezvous::control::protocol::*;
use crate::rendezvous::ids::{CallId, EntryId, MasterId, TaskId};
use crate::rendezvous::kernel::Kernel;
use crate::rendezvous::kernel::records::{
    Alternative, Answer, CallRecord, Place, Stage, State,
};

impl Kernel {
    #[inline]
    pub fn note(&mut self, event: Event) {
        if self.stepping.is_some() {
            self.keep_note(event);
        }
    }

    fn keep_note(&mut self, event: Event) {
        let task = self.running();
        if let Some(me) = task {
            self.watch_for_polling(me, &event);
        }
        let stepping = self.stepping_mut();
        if stepping.is_traced || event.bears_on_verdict() {
            let (step, time) = (stepping.steps, stepping.time.now.time);
            stepping.notes.push(Note { step, task, time, event });
        }
    }

    pub fn take_notes(&mut self) -> Vec<Note> {
        take(&mut self.stepping_mut().notes)
    }

    /// The call comes to an entry, from its caller or by a requeue.
    #[inline]
    pub fn note_arrival(&mut self, call: CallId, to: EntryId) {
        if self.stepping.is_some() {
            self.keep_arrival(call, to);
        }
    }

    fn keep_arrival(&mut self, call: CallId, to: EntryId) {
        let CallRecord { caller, entry, may_withdraw, .. } = self.calls[call];
        if entry.is_none() && self.is_aborted(call) {
            return;
        }
        self.calls[call].entry = Some(to);
        if !self.is_open(to) {
            self.touch_closing(to, Access::Read);
        }
        self.label_owner(to);
        let Some(from) = entry else {
            return self.note(Event::Called { caller, entry: to });
        };
        self.read_queue(to);
        let with_abort = may_withdraw;
        self.note(Event::Requeued { caller, from, to, with_abort });
    }

    /// The explorer has chosen that a timed call expires before its server accepts.
    pub fn note_late_server(&mut self, caller: TaskId, entry: EntryId) {
        self.touch_closing(entry, Access::Read);
        self.note(Event::Called { caller, entry });
        self.note(Event::Withdrawn { caller, entry });
    }

    /// A body is about to run for this call, or an accept without one.
    #[inline]
    pub fn note_accepted(&mut self, call: CallId, entry: EntryId) {
        if self.stepping.is_some() {
            let caller = self.calls[call].caller;
            self.touch_queue(entry, Access::Write);
            self.note(Event::Accepted { caller, entry });
        }
    }

    /// The statements of the master's body are over.
    pub fn note_end_of_body(&mut self, master: MasterId) {
        self.touch(Resource::Master { master }, Access::Update);
        self.touch(Resource::Waits, Access::Update);
        self.note(Event::EndedBody);
    }

    #[inline]
    pub fn note_answer(&mut self, call: CallId, answer: &Answer) {
        // A call that an abort has forestalled never came to an entry.
        if self.stepping.is_some()
            && let Some(entry) = self.calls[call].entry
        {
            self.keep_answer(call, entry, answer);
        }
    }

    fn keep_answer(&mut self, call: CallId, entry: EntryId, answer: &Answer) {
        let caller = self.calls[call].caller;
        let server = self.entries[entry].server();
        // Unless its task has run, an entry is closed by the drop of its last handle.
        if !self.is_open(entry) && server.is_none_or(|it| !self.has_started(it))
        {
            self.note(Event::InternalSeen { action: Action::DropHandle });
        }
        self.note(match answer {
            Answer::Served { .. } | Answer::Accepted { .. } => {
                Event::Replied { caller, entry }
            }
            Answer::Withdrawn { .. } => Event::Withdrawn { caller, entry },
            Answer::Refused { error, .. } => {
                Event::Refused { caller, entry, error: error.to_string() }
            }
        });
    }

    /// The running task begins to wait, in that state.
    #[inline]
    pub fn note_wait(&mut self, me: TaskId, state: &State, place: Place) {
        let Some(stepping) = &self.stepping else { return };
        let first_limit = stepping.step.first_limit;
        match state {
            State::Delayed => {
                self.stepped(me).expect("it runs").place = Some(place);
                self.note(Event::Delays {
                    until: first_limit,
                    place: spell(place),
                });
            }
            State::Selecting(all) => {
                let open = all.iter().filter_map(|it| it.entry()).collect();
                let has_terminate = all.contains(&Alternative::Terminate);
                let has_limit = all.iter().any(|it| it.limit().is_some());
                let until = has_limit.then_some(first_limit);
                self.note(Event::Awaits { open, has_terminate, until });
            }
            _ => {}
        }
    }

    /// Says what the task is doing, if that has changed.
    #[inline]
    pub fn note_doing(&mut self, task: TaskId) {
        if self.stepping.is_some()
            && let Some(doing) = self.doing(task)
            && let Some(stepped) = self.stepped(task)
            && replace(&mut stepped.doing, doing) != doing
        {
            self.note(Event::Doing { task, doing });
        }
    }

    /// `None` while its call is between two places.
    fn doing(&self, task: TaskId) -> Option<Doing> {
        Some(match self.tasks[task].state {
            State::Declared | State::Running => Doing::Running,
            State::Calling(call) | State::Triggering(call) => {
                match self.calls[call].stage {
                    Stage::Queued(_) | Stage::Unsettled(_) => Doing::Queued,
                    Stage::Held { .. } => Doing::Held,
                    Stage::Moving | Stage::Answered(_) => return None,
                }
            }
            State::Selecting(_) => Doing::Accepting,
            State::Delayed => Doing::Delayed,
            State::Leaving(_) => Doing::Leaving,
            State::Ended => Doing::Ended,
        })
    }
}
