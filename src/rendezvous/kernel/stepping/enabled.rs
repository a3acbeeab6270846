//! Which steps are possible now.

use super::records::*;
use crate::rendezvous::control::protocol::{self, *};
use crate::rendezvous::deadline::{Clock, Deadline, VirtualDeadline};
use crate::rendezvous::ids::{EntryId, TaskId};
use crate::rendezvous::kernel::Kernel;
use crate::rendezvous::kernel::records::{Alternative, Owner, State};

/// One way for a stopped task to go on.
struct Way<'a> {
    choice: Choice,
    action: Action,
    /// The time limit that comes, if one does.
    deadline: Option<&'a VirtualDeadline>,
}

impl Kernel {
    pub fn state(&self) -> protocol::State {
        let stepping = self.stepping();
        let mut state =
            protocol::State { steps: stepping.steps, ..Default::default() };
        state.has_dependents = self.dependents() > 0;
        for (&task, stepped) in &stepping.tasks {
            let ways = self.ways(task, stepped);
            state.offers.extend(ways.iter().map(|way| self.offer(task, way)));
            if let State::Selecting(open) = &self.tasks[task].state {
                state.accepting.extend(open.iter().filter_map(|it| it.entry()));
            }
        }
        for (entry, record) in self.entries.iter() {
            if record.is_closed && record.server().is_some() {
                state.closed.push(entry);
            }
        }
        // The calls that are held back now arrive, and so show the deadlock.
        if state.enabled().next().is_none() {
            state.offers.iter_mut().for_each(|offer| offer.gate = None);
        }
        state
    }

    /// What the step would do, and the time to which it would set the clock.
    pub(super) fn effect_of(
        &self,
        step: Step,
    ) -> Option<(Action, Option<Clock>)> {
        let stepped = self.stepping().tasks.get(&step.task)?;
        let ways = self.ways(step.task, stepped);
        let way = ways.iter().find(|way| way.choice == step.choice)?;
        Some((way.action, way.deadline.map(|it| it.clock.clone())))
    }

    fn offer(&self, task: TaskId, way: &Way) -> Offer {
        let stepped = &self.stepping().tasks[&task];
        let before = stepped.stop.as_ref().map(|stop| &stop.before);
        let deadline = way.deadline.map(|it| it.clock.time).unwrap_or_default();
        let repeats = self.repeats(task, way.action);
        let is_placed =
            self.stepping().is_traced || repeats > 0 || way.action.gives_up();
        Offer {
            step: Step { task, choice: way.choice },
            action: way.action,
            gate: before.and_then(|before| self.gate(task, before, way.action)),
            clock: self.time_of(task),
            time: deadline.max(self.time_of(task)),
            serial: stepped.serial,
            repeats,
            is_optional: before.is_some_and(|it| self.is_optional(task, it)),
            place: stepped.place.filter(|_| is_placed).map(spell),
        }
    }

    fn ways<'a>(
        &'a self,
        task: TaskId,
        stepped: &'a SteppedTask,
    ) -> Vec<Way<'a>> {
        let Some(Stop { before, .. }) = &stepped.stop else { return vec![] };
        let mut ways = vec![];
        if let Some(action) = self.going_on(task, before) {
            ways.push(Way { choice: Choice::Go, action, deadline: None });
        }
        let (action, limits) = self.limits(task, before);
        for (rank, deadline) in may_come_first(limits.iter()) {
            let choice = Choice::Expire { rank };
            ways.push(Way { choice, action, deadline: Some(deadline) });
        }
        for (rank, deadline) in may_come_first(self.triggers(task, before)) {
            let (choice, action) =
                (Choice::Trigger { rank }, Action::Interrupt);
            ways.push(Way { choice, action, deadline: Some(deadline) });
        }
        ways
    }

    /// What the task does if no time passes, or `None` if it has to wait.
    fn going_on(&self, task: TaskId, before: &Before) -> Option<Action> {
        Some(match before {
            Before::Action(action) | Before::Optional(action) => *action,
            _ if self.is_cut_short(task, before) => Action::Resume,
            &Before::Call { entry, limit: Some(ref limit), .. }
                if self.entries[entry].server().is_none()
                    && self.has_passed_for(task, limit) =>
            {
                Action::TryCall { entry }
            }
            &Before::Call { entry, .. } | &Before::TriggeringCall(entry) => {
                Action::Call { entry }
            }
            Before::Select(open) if self.would_take_else(open) => {
                Action::GiveUp
            }
            Before::Select(_) => Action::Accept,
            Before::Waking(_) if self.is_woken(task) => Action::Resume,
            &Before::Lock(object)
                if !self.stepping().holders.contains_key(&object) =>
            {
                Action::Enter { object }
            }
            Before::Waking(_) | Before::Lock(_) => return None,
        })
    }

    /// Whether an abort will end the call or the select before it begins.
    fn is_cut_short(&self, task: TaskId, before: &Before) -> bool {
        let can_be = matches!(
            before,
            Before::Call { is_deferred: false, .. } | Before::Select(_)
        );
        let mut triggers = self.triggering_delays(task);
        can_be
            && (self.tasks[task].abort.is_some()
                || triggers.any(|it| self.has_passed_for(task, it)))
    }

    fn would_take_else(&self, open: &[Alternative]) -> bool {
        let mut entries = open.iter().filter_map(|it| it.entry());
        open.contains(&Alternative::Else)
            && entries.all(|entry| self.entries[entry].queue.is_empty())
    }

    fn is_woken(&self, task: TaskId) -> bool {
        matches!(self.tasks[task].state, State::Running)
            || self.objects_to_leave(task).next().is_some()
    }

    /// The time limits that could end the task's wait, and what it would do.
    fn limits<'a>(
        &self,
        task: TaskId,
        before: &'a Before,
    ) -> (Action, &'a [Deadline]) {
        let none = (Action::GiveUp, &[][..]);
        match (before, &self.tasks[task].state) {
            // The server could have been late, even one that waits in this run.
            (Before::Call { entry, limit, .. }, _)
                if self.entries[*entry].server().is_some()
                    && !self.is_cut_short(task, before) =>
            {
                (Action::GiveUp, limit.as_slice())
            }
            (Before::Waking(_), _) if self.is_woken(task) => none,
            (Before::Waking(limits), State::Delayed) => (Action::Wake, limits),
            (Before::Waking(limits), State::Selecting(_)) => {
                (Action::GiveUp, limits)
            }
            (Before::Waking(limits), &State::Calling(call))
                if self.may_leave_queue(call) =>
            {
                (Action::GiveUp, limits)
            }
            _ => none,
        }
    }

    /// The triggering delays that could end here, earliest first. A task that
    /// is awake notices by itself one whose time has surely come.
    fn triggers(
        &self,
        task: TaskId,
        before: &Before,
    ) -> impl Iterator<Item = &Deadline> {
        let looks_at_clock = match before {
            // A poller is set aside here, and never comes to its next stop.
            Before::Action(action) if self.repeats(task, *action) > 0 => true,
            Before::Action(action) => {
                matches!(action, Action::EndPart | Action::Leave)
            }
            Before::Optional(action) => *action != Action::Spawn,
            Before::Lock(_) => false,
            _ => true,
        };
        let is_asleep =
            matches!(before, Before::Waking(_)) && !self.is_woken(task);
        let mut triggers = Vec::from_iter(self.triggering_delays(task));
        triggers.retain(|it| {
            looks_at_clock && (is_asleep || !self.has_passed_for(task, it))
        });
        triggers.sort_by_key(|it| it.as_virtual().map(|it| it.clock.time));
        triggers.into_iter()
    }

    fn gate(
        &self,
        task: TaskId,
        before: &Before,
        action: Action,
    ) -> Option<Gate> {
        let Before::Call { entry, ref limit, .. } = *before else {
            return None;
        };
        let server = self.entries[entry].server()?;
        let is_conditional =
            limit.as_ref().is_some_and(|it| self.has_passed_for(task, it));
        match action {
            Action::GiveUp => Some(Gate::Callable { entry }),
            Action::Call { .. }
                if is_conditional || self.is_held_back(task, server) =>
            {
                Some(Gate::Answered { entry })
            }
            _ => None,
        }
    }

    /// Whether the call may wait outside the queue until its server accepts. The
    /// caller is blocked either way, so as a rule nobody can tell the difference.
    fn is_held_back(&self, caller: TaskId, server: TaskId) -> bool {
        let shortcuts = &self.stepping().shortcuts;
        // A call from outside can keep its server from taking `terminate`.
        let is_outsider = self.tasks[server].master.is_some_and(|master| {
            !self.tasks[caller].masters.contains(&master)
        });
        shortcuts.holds_calls_back
            && !shortcuts.visible_queues.contains(&self.tasks[server].name)
            && !is_outsider
            && !self.would_close_circle(caller)
    }

    /// Whether the calls that tasks are about to make would be a deadlock.
    fn would_close_circle(&self, caller: TaskId) -> bool {
        let awaited =
            |task| self.awaited_by(task).chain(self.about_to_call(task));
        self.circle_through(caller, awaited).is_some()
    }

    /// The task that this one is about to wait for, with no way out.
    pub(super) fn about_to_call(&self, task: TaskId) -> Option<TaskId> {
        let stop = self.stepping().tasks.get(&task)?.stop.as_ref()?;
        let Before::Call { entry, limit: None, .. } = stop.before else {
            return None;
        };
        let has_way_out = !self.tasks[task].parts.is_empty()
            || self.is_cut_short(task, &stop.before);
        self.open_server(entry).filter(|_| !has_way_out)
    }

    fn open_server(&self, entry: EntryId) -> Option<TaskId> {
        match self.entries[entry].open_owner() {
            Some(Owner::Task(server)) => Some(server),
            _ => None,
        }
    }
}

/// Of limits in order of time, each that need not wait for an earlier one, with
/// its rank. A later one can come first if the earlier one was set late.
fn may_come_first<'a>(
    limits: impl Iterator<Item = &'a Deadline>,
) -> Vec<(usize, &'a VirtualDeadline)> {
    let mut first: Vec<(usize, &VirtualDeadline)> = vec![];
    for (rank, limit) in limits.filter_map(Deadline::as_virtual).enumerate() {
        if !first.iter().any(|(_, it)| limit.clock.has_surely_passed(it)) {
            first.push((rank, limit));
        }
    }
    first
}
