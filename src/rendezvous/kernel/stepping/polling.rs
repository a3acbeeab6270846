//! A task *polls* when it comes back to a statement that changed nothing, and
//! nothing that it has read since has changed. The kernel only counts such
//! repeats. What to do about them is for the explorer to say.

use std::mem::take;

use super::records::*;
use crate::rendezvous::control::protocol::*;
use crate::rendezvous::ids::{ObjectId, TaskId};
use crate::rendezvous::kernel::Kernel;
use crate::rendezvous::kernel::records::{Owner, Place};

impl Kernel {
    /// The task has finished one statement, and has come to the next.
    pub(super) fn begin_statement(
        &mut self,
        me: TaskId,
        action: Action,
        place: Option<Place>,
    ) {
        let mut polls = take(&mut self.stepped(me).expect("it runs").polls);
        let last = polls.current.as_ref().map(|it| (Some(it.place), it.action));
        polls.finish_statement();
        // A loop that only polls goes the same way round each time.
        if polls.jumps.insert((last, (place, action))) {
            for (place, repeats) in take(&mut polls.repeated) {
                self.note(Event::LoopEnded { place: spell(place), repeats });
            }
        }
        let since = self.stepping().steps;
        polls.current = place.map(|place| Look {
            place,
            action,
            seen: vec![],
            repeats: 0,
            since,
        });
        self.stepped(me).expect("it runs").polls = polls;
    }

    /// How often the task has made this very look, with nothing changed since.
    pub(super) fn repeats(&self, task: TaskId, action: Action) -> usize {
        use Action::*;
        let would_only_look = matches!(
            action,
            Function { .. }
                | Count { .. }
                | Status { .. }
                | TryCall { .. }
                | GiveUp
        );
        let polls = &self.stepping().tasks[&task].polls;
        // An abort or a trigger may have reached it since it stopped.
        match self.unchanged_loop(polls).filter(|_| !polls.has_changed) {
            Some([earlier, ..]) if would_only_look => earlier.repeats + 1,
            _ => 0,
        }
    }

    /// The looks since the task was last at its current statement, if it would
    /// see all the same again.
    fn unchanged_loop<'a>(&self, polls: &'a Polls) -> Option<&'a [Look]> {
        let looks = &polls.looks[polls.position_of_current()?..];
        let mut seen = looks.iter().flat_map(|look| &look.seen);
        seen.all(|(subject, then)| self.see(*subject) == *then).then_some(looks)
    }

    pub(super) fn polling(&self, task: TaskId) -> Option<Polling> {
        let polls = &self.stepping().tasks[&task].polls;
        let looks =
            self.unchanged_loop(polls).filter(|_| !polls.has_changed)?;
        let first = looks.iter().min_by_key(|look| look.since)?;
        Some(Polling {
            since: looks.iter().map(|look| look.since).max()?,
            actions: looks.iter().map(|look| look.action).collect(),
            place: spell(first.place),
        })
    }

    fn see(&self, subject: Subject) -> Vec<usize> {
        let count = |entry| self.entries[entry].queue.len();
        match subject {
            Subject::Count(entry) => vec![count(entry)],
            Subject::Status(task) => {
                vec![
                    self.is_callable(task).into(),
                    self.is_terminated(task).into(),
                ]
            }
            Subject::Object(object) => {
                let changes = self.stepping().changes.get(&object).copied();
                let counts =
                    self.objects[object].entries.iter().copied().map(count);
                counts.chain(changes).collect()
            }
        }
    }

    /// Sorts an event into looks, changes, and what is neither.
    pub(super) fn watch_for_polling(&mut self, me: TaskId, event: &Event) {
        match *event {
            Event::RanFunction { object } => {
                self.look(me, Some(Subject::Object(object)))
            }
            Event::Counted { entry, .. } => {
                self.look(me, Some(Subject::Count(entry)))
            }
            Event::ReadStatus { task } => {
                self.look(me, Some(Subject::Status(task)))
            }
            Event::TookElse | Event::TimedOut => self.look(me, None),
            Event::Withdrawn { caller, entry } => {
                match self.entries[entry].owner {
                    Some(Owner::Object(object)) => {
                        self.look(caller, Some(Subject::Object(object)))
                    }
                    _ => self.look(caller, None),
                }
            }
            Event::RanProcedure { object } => {
                self.change_object(object);
                self.change(me);
            }
            Event::Accepted { caller, entry } => {
                match self.entries[entry].owner {
                    Some(Owner::Task(server)) => self.change(server),
                    Some(Owner::Object(object)) => self.change_object(object),
                    None => {}
                }
                self.change(caller);
            }
            Event::Refused { caller: task, .. }
            | Event::Aborted { task }
            | Event::Triggered { task }
            | Event::Terminated { task } => self.change(task),
            Event::Started { .. } => {
                self.begin_statement(me, Action::Spawn, None);
                self.change(me);
            }
            Event::Aborts { .. } => self.change(me),
            _ => {}
        }
    }

    fn look(&mut self, task: TaskId, subject: Option<Subject>) {
        let Some(stepped) = self.stepped(task) else { return };
        let mut polls = take(&mut stepped.polls);
        let earlier =
            self.unchanged_loop(&polls).and_then(|looks| looks.first());
        let earlier = earlier.map(|look| (look.repeats + 1, look.since));
        if let Some(current) = &mut polls.current {
            if !polls.has_looked
                && let Some((repeats, since)) = earlier
            {
                current.repeats = repeats;
                current.since = since;
            }
            current.seen.extend(subject.map(|it| (it, self.see(it))));
            polls.has_looked = true;
        }
        self.stepped(task).expect("it was there").polls = polls;
    }

    fn change_object(&mut self, object: ObjectId) {
        *self.stepping_mut().changes.entry(object).or_default() += 1;
    }

    fn change(&mut self, task: TaskId) {
        if let Some(stepped) = self.stepped(task) {
            stepped.polls.has_changed = true;
        }
    }
}

impl Polls {
    fn position_of_current(&self) -> Option<usize> {
        let current = self.current.as_ref()?;
        let is_same = |look: &Look| {
            look.place == current.place && look.action == current.action
        };
        self.looks.iter().position(is_same)
    }

    fn finish_statement(&mut self) {
        if self.has_changed {
            *self = Self::default();
        } else if take(&mut self.has_looked) {
            let earlier = self.position_of_current();
            let look = self.current.take().expect("it has looked");
            match earlier {
                // Something has changed, so the rest of the loop is new too.
                Some(_) if look.repeats == 0 => *self = Self::default(),
                Some(earlier) => _ = self.looks.remove(earlier),
                None => {}
            }
            if look.repeats == 0 {
                self.repeated.clear();
            } else {
                self.repeated.insert(look.place, look.repeats);
            }
            self.looks.push(look);
        }
    }
}
