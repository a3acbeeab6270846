//! What a step touches. The rules call `read` and `write` as they go, and two
//! steps conflict if one of them writes a resource that the other touches.
//!
//! Masters need more care. Their tasks may end, or offer `terminate`, in any order,
//! and whichever is last wakes the rest. So that those orders commute, each only
//! *updates* the master, and the waking is left out of its footprint. Only a
//! task outside could tell the orders apart, so such a task *reads* the master.

use crate::rendezvous::control::protocol::{
    Access, Action, Event, Party, Resource, Touch,
};
use crate::rendezvous::ids::{EntryId, MasterId, TaskId};
use crate::rendezvous::kernel::Kernel;
use crate::rendezvous::kernel::records::{Owner, State};

impl Kernel {
    pub fn read(&mut self, resource: Resource) {
        self.touch(resource, Access::Read);
    }

    pub fn write(&mut self, resource: Resource) {
        self.touch(resource, Access::Write);
    }

    #[inline]
    pub fn touch(&mut self, resource: Resource, access: Access) {
        if self.stepping.is_some() {
            self.touch_with_masters(resource, access);
        }
    }

    /// Reads or changes the queue of an entry.
    #[inline]
    pub fn touch_queue(&mut self, entry: EntryId, access: Access) {
        if self.stepping.is_some() {
            match self.entries[entry].owner {
                Some(Owner::Task(task)) => {
                    self.touch(Resource::Queues { task }, access)
                }
                Some(Owner::Object(object)) => {
                    self.touch(Resource::Object { object }, access)
                }
                None => {}
            }
        }
    }

    /// Reads or changes whether an entry is closed.
    pub fn touch_closing(&mut self, entry: EntryId, access: Access) {
        match self.entries[entry].server() {
            Some(task) => self.touch(Resource::Status { task }, access),
            None => self.touch_queue(entry, access),
        }
    }

    /// The running task drops a clone of this task or object.
    pub fn touch_handles(&mut self, party: Party) {
        let stepping = self.stepping_mut();
        if !stepping.shortcuts.skipped_actions.contains(&Action::DropHandle) {
            // Not by `write`: the shortcut is to change no clock and no later stop.
            let resource = Resource::Handles { party };
            stepping
                .step
                .footprint
                .push(Touch { resource, access: Access::Write });
        }
    }

    fn touch_with_masters(&mut self, resource: Resource, access: Access) {
        let (Resource::Task { task }
        | Resource::Queues { task }
        | Resource::Status { task }) = resource
        else {
            return self.add_touch(resource, access);
        };
        let step = &self.stepping().step;
        let masters = &self.tasks[task].masters;
        // The waking of a master's tasks is covered by the update of that master.
        if step.ends.is_some_and(|master| masters.contains(&master)) {
            return;
        }
        // Any master of that task which this step does not keep open could have
        // ended before it, or not yet, and then it would find the task otherwise.
        if self.depends_on_masters(task, resource) {
            let is_outside = |it: &MasterId| {
                !step.keeps_open.contains(it) && self.masters[*it].body != task
            };
            for master in
                Vec::from_iter(masters.iter().copied().filter(is_outside))
            {
                self.add_touch(Resource::Master { master }, Access::Read);
            }
        }
        self.add_touch(resource, access);
    }

    /// Whether a master's end may be what next changes this resource of the task,
    /// or what last did. A busy task has a step of its own to take first, and that
    /// conflicts with any touch of the task or of its queues.
    fn depends_on_masters(&self, task: TaskId, resource: Resource) -> bool {
        let stepped = self.stepping().tasks.get(&task);
        matches!(resource, Resource::Status { .. })
            || !self.tasks[task].counted.is_busy
            || !self.is_callable(task)
            || stepped.is_some_and(|it| it.awaited.is_some())
    }

    fn add_touch(&mut self, resource: Resource, access: Access) {
        let footprint = &mut self.stepping_mut().step.footprint;
        let touch = Touch { resource, access };
        if !footprint.contains(&touch) {
            footprint.push(touch);
            self.learn_time(touch);
            if let Some(me) = self.running()
                && resource != Resource::Program
                && resource != (Resource::Task { task: me })
                && let Some(stepped) = self.stepped(me)
            {
                stepped.has_only_resumed = false;
            }
        }
    }

    /// Runs `wake`, which wakes the tasks that have waited for the master's end.
    pub fn while_ending(
        &mut self,
        master: MasterId,
        wake: impl FnOnce(&mut Self),
    ) {
        let Some(stepping) = &mut self.stepping else { return wake(self) };
        let outer = stepping.step.ends.replace(master);
        wake(self);
        self.stepping_mut().step.ends = outer;
    }

    /// The body of a master has found its tasks ended.
    pub fn leave_master(&mut self, master: MasterId) {
        let Some(me) = self.running() else { return };
        self.note(Event::Left { master });
        let resource = Resource::Master { master };
        let awaited = Touch { resource, access: Access::Await };
        // If it has not had to wait, it awaits them in its next step all the same.
        if !self.stepping().step.footprint.contains(&awaited) {
            self.stepped(me).expect("it runs").awaited = Some(master);
        }
    }

    /// A master that the step's own task has just entered cannot end without it.
    pub fn keep_open(&mut self, master: MasterId) {
        if let Some(stepping) = &mut self.stepping {
            stepping.step.keeps_open.push(master);
        }
    }

    pub(super) fn masters_kept_open_by(&self, task: TaskId) -> Vec<MasterId> {
        let record = &self.tasks[task];
        let keeps_open = |master: &MasterId| match record.state {
            State::Leaving(left) => left != *master,
            _ => record.counted.is_busy,
        };
        record.masters.iter().copied().filter(keeps_open).collect()
    }

    /// An abort frees its victim, and so may forestall a circle of calls that
    /// any other task was about to close.
    pub fn touch_waits_of(&mut self, victim: TaskId) {
        if self.stepping.is_some()
            && self.awaited_by(victim).chain(self.about_to_call(victim)).count()
                > 0
        {
            self.read(Resource::Waits);
        }
    }

    /// The step depends on who has arrived at this entry so far.
    pub fn read_queue(&mut self, entry: EntryId) {
        self.touch_queue(entry, Access::Read);
        self.expose_queue(entry);
    }

    /// Tells the explorer that calls of this entry's task must not be held back.
    pub(super) fn expose_queue(&mut self, entry: EntryId) {
        let Some(stepping) = &self.stepping else { return };
        if let Some(server) = self.entries[entry].server() {
            let name = &self.tasks[server].name;
            if !stepping.shortcuts.visible_queues.contains(name) {
                self.note(Event::QueueSeen { name: name.clone() });
            }
        }
    }
}
