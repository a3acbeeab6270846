//! A step runs from the moment at which its task is chosen to its next stop.

use std::mem::take;
use std::time::Instant;

use super::records::*;
use crate::rendezvous::control::protocol::*;
use crate::rendezvous::deadline::{Clock, Reading};
use crate::rendezvous::ids::{ObjectId, TaskId};
use crate::rendezvous::kernel::Kernel;
use crate::rendezvous::kernel::records::Alternative;

impl Kernel {
    pub fn begin_stepping(&mut self, setup: &Setup) {
        let time = VirtualTime {
            epoch: Instant::now(),
            now: Clock::default(),
            early_readings: Readings::default(),
            stamps: Default::default(),
        };
        self.stepping = Some(Box::new(Stepping {
            seed: setup.seed,
            is_traced: setup.is_traced,
            shortcuts: setup.shortcuts.clone(),
            tasks: Default::default(),
            step: CurrentStep::default(),
            steps: 0,
            last_serial: 0,
            time,
            holders: Default::default(),
            changes: Default::default(),
            labels: Default::default(),
            labels_taken: Default::default(),
            last_numbers: Default::default(),
            notes: vec![],
        }));
    }

    pub(super) fn stepping(&self) -> &Stepping {
        self.stepping.as_ref().expect("the run is controlled")
    }

    pub(super) fn stepping_mut(&mut self) -> &mut Stepping {
        self.stepping.as_mut().expect("the run is controlled")
    }

    /// The task whose step this is. There is none in a plain run.
    pub fn running(&self) -> Option<TaskId> {
        self.stepping.as_ref()?.step.task
    }

    pub(super) fn stepped(&mut self, task: TaskId) -> Option<&mut SteppedTask> {
        self.stepping.as_mut()?.tasks.get_mut(&task)
    }

    pub fn adopt_first_task(&mut self, task: TaskId) {
        let stepping = self.stepping_mut();
        let reading = stepping.time.early_readings.last.take();
        stepping.tasks.insert(task, new_task(reading, Lineage::default()));
        stepping.step.task = Some(task);
        self.give_label(Party::Task { task });
        self.note(Event::Doing { task, doing: Doing::Running });
        self.write(Resource::Task { task });
    }

    /// The running task has started this one.
    pub fn add_task(&mut self, task: TaskId) {
        let Some(parent) = self.running().and_then(|me| self.stepped(me))
        else {
            return;
        };
        let lineage = parent.lineage.next_child();
        let mut child = new_task(parent.readings.last.clone(), lineage);
        let before = Before::Action(Action::Begin);
        child.stop = Some(Stop { before, place: None });
        self.stepping_mut().tasks.insert(task, child);
        self.give_label(Party::Task { task });
        self.note(Event::Started { task });
        self.note(Event::Doing { task, doing: Doing::Running });
        self.renew_offers(task);
    }

    /// How many tasks besides the first have started, and have not ended.
    pub fn dependents(&self) -> usize {
        self.stepping().tasks.len() - 1
    }

    /// How many steps the running task has taken, unless it is the only task.
    pub fn steps_beside_others(&self) -> Option<usize> {
        let tasks = &self.stepping().tasks;
        let me = tasks.get(&self.running()?)?;
        (tasks.len() > 1).then_some(me.steps)
    }

    pub fn remove_task(&mut self, task: TaskId) {
        if let Some(stepping) = &mut self.stepping {
            stepping.tasks.remove(&task);
        }
    }

    /// What the task can do now is new, so it goes behind older offers.
    pub fn renew_offers(&mut self, task: TaskId) {
        let Some(stepping) = &mut self.stepping else { return };
        stepping.last_serial += 1;
        if let Some(stepped) = stepping.tasks.get_mut(&task) {
            stepped.serial = stepping.last_serial;
            stepped.awaited = stepping.step.ends.or(stepped.awaited);
        }
    }

    /// Stops the running task. Returns false if it may run past this stop.
    pub fn reach_stop(&mut self, stop: Stop) -> bool {
        let me = self.running().expect("a task runs");
        let shortcuts = &self.stepping().shortcuts;
        if let Before::Action(action) = &stop.before
            && shortcuts.skipped_actions.contains(action)
        {
            return false;
        }
        let may_run_past = self.is_optional(me, &stop.before)
            && shortcuts.skips_optional_stops;
        if let Before::Call { entry, limit: None, .. } = stop.before
            && self.entries[entry].server().is_some()
        {
            self.touch(Resource::Waits, Access::Update);
        }
        // The caller of `select … then abort` keeps running while it is queued, so
        // others can learn that it has arrived.
        if let Before::TriggeringCall(entry) = stop.before {
            self.expose_queue(entry);
            self.note(Event::MayInterrupt);
        }
        if let Some(action) = stop.before.statement() {
            self.label_target(action);
            self.begin_statement(me, action, stop.place);
        }
        let stepped = self.stepped(me).expect("it has not ended");
        stepped.place = stop.place.or(stepped.place);
        if may_run_past {
            if let Before::Select(_) = stop.before {
                self.count_step(me, Action::Accept);
            }
            return false;
        }
        stepped.stop = Some(stop);
        self.touch_held_objects(me);
        self.renew_offers(me);
        true
    }

    /// Whether only an abort or an exit could tell that the task has stopped here.
    pub(super) fn is_optional(&self, task: TaskId, before: &Before) -> bool {
        let stepped = &self.stepping().tasks[&task];
        match before {
            // A task that has waited for a master's end always goes on in a step
            // of its own, so that it makes no difference which task came last.
            Before::Optional(_) => stepped.awaited.is_none(),
            // A task that has only woken may run on to its select. To wake it later
            // gives the other orders.
            Before::Select(all) => {
                stepped.has_only_resumed && !all.contains(&Alternative::Else)
            }
            _ => false,
        }
    }

    fn count_step(&mut self, task: TaskId, action: Action) {
        let stepping = self.stepping_mut();
        let stepped = stepping.tasks.get_mut(&task).expect("it has not ended");
        if action.is_counted() {
            stepping.steps += 1;
            stepped.steps += 1;
            stepped.last_step = stepping.steps;
            stepped.has_only_resumed = false;
        }
    }

    /// Returns what the step has touched.
    pub fn end_step(&mut self) -> Vec<Touch> {
        self.stamp_footprint();
        take(&mut self.stepping_mut().step.footprint)
    }

    /// Returns false if the step is not possible.
    pub fn begin_step(&mut self, step: Step) -> bool {
        let task = step.task;
        let Some((action, deadline)) = self.effect_of(step) else {
            return false;
        };
        let keeps_open = self.masters_kept_open_by(task);
        let stepping = self.stepping_mut();
        stepping.step = CurrentStep {
            task: Some(task),
            keeps_open,
            ..CurrentStep::default()
        };
        stepping.time.now = deadline.unwrap_or_default();
        let stepped = stepping.tasks.get_mut(&task).expect("it has an offer");
        let stop = stepped.stop.take().expect("it has stopped");
        let awaited = stepped.awaited.take();
        stepped.has_only_resumed = match stop.before {
            Before::Waking(_) | Before::Action(Action::Begin) => true,
            _ => action.is_internal() && stepped.has_only_resumed,
        };
        self.count_step(task, action);
        if let Some(master) = awaited {
            self.touch(Resource::Master { master }, Access::Await);
        }
        self.read(Resource::Program);
        self.write(Resource::Task { task });
        self.touch_held_objects(task);
        true
    }

    /// Takes the object's lock for the running task, unless another has it.
    pub fn try_enter(&mut self, object: ObjectId, access: Access) -> bool {
        let me = self.running().expect("a task runs");
        let is_free = !self.stepping().holders.contains_key(&object);
        let access = if is_free { access } else { Access::Read };
        self.touch(Resource::Object { object }, access);
        if is_free {
            self.stepping_mut().holders.insert(object, me);
        }
        is_free
    }

    pub fn leave_object(&mut self, object: ObjectId) {
        self.stepping_mut().holders.remove(&object);
    }

    /// A lock that is held across a stop keeps others out, even in a function.
    fn touch_held_objects(&mut self, task: TaskId) {
        for (object, holder) in self.stepping().holders.clone() {
            if holder == task {
                self.write(Resource::Object { object });
            }
        }
    }
}

impl Before {
    /// The statement of the program that begins here, if one does.
    fn statement(&self) -> Option<Action> {
        match *self {
            Self::Call { entry, .. } | Self::TriggeringCall(entry) => {
                Some(Action::Call { entry })
            }
            Self::Select(_) => Some(Action::Accept),
            Self::Action(Action::Continue | Action::Enter { .. }) => None,
            Self::Action(action) => (!action.is_internal()).then_some(action),
            Self::Optional(_) | Self::Waking(_) | Self::Lock(_) => None,
        }
    }
}

fn new_task(reading: Option<Reading>, lineage: Lineage) -> SteppedTask {
    SteppedTask {
        stop: None,
        serial: 0,
        place: None,
        awaited: None,
        has_only_resumed: false,
        doing: Doing::Running,
        steps: 0,
        last_step: 0,
        readings: Readings { last: reading, ..Readings::default() },
        polls: Polls::default(),
        lineage,
    }
}
