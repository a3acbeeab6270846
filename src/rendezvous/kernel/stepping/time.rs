//! Virtual time. Each task has its own clock: the earliest time that it could be.
//!
//! As with Lamport's clocks, a step stamps what it touches, and whoever touches
//! that later has its own clock raised to the stamp.

use std::mem::replace;
use std::time::{Duration, Instant};

use super::records::Spinning;
use crate::rendezvous::control::protocol::{Access, Resource, Touch};
use crate::rendezvous::deadline::{Clock, Deadline, Limit};
use crate::rendezvous::ids::TaskId;
use crate::rendezvous::kernel::Kernel;

/// A task is waiting for time to pass once it has read the same time so often, or
/// in so many steps. One that has waited so before is believed sooner.
const BUSY_READINGS: usize = 10_000;
const BUSY_READINGS_AGAIN: usize = 100;
const BUSY_STEPS: usize = 100;
/// The most time that then passes at one reading. With no limit it would overflow.
const LONGEST_TICK: Duration = Duration::from_secs(3600);

impl Kernel {
    /// Ada's `Clock`, for the running task.
    pub fn read_clock(&mut self) -> Instant {
        let running = self.running();
        let stepping = self.stepping_mut();
        let time = &mut stepping.time;
        let (readings, steps) =
            match running.and_then(|me| stepping.tasks.get_mut(&me)) {
                Some(me) => (&mut me.readings, me.steps),
                None => (&mut time.early_readings, 0),
            };
        readings.spinning.tick(&mut time.now, steps);
        readings.last = Some(time.now.show(readings.last.as_ref()));
        time.epoch + time.now.time
    }

    /// Starts the limits of one statement, all at the same moment.
    pub fn virtual_deadlines(&mut self, limits: &[Limit]) -> Vec<Deadline> {
        let me = self.running().expect("a task runs");
        let stepping = self.stepping_mut();
        let time = &mut stepping.time;
        let now = time.now.read();
        let last = stepping.tasks[&me].readings.last.as_ref();
        let start = |limit: &Limit| match *limit {
            Limit::After(delay) => now.plus(delay),
            Limit::At(at) => time.now.deadline_at(at - time.epoch, last),
        };
        let started = Vec::from_iter(limits.iter().map(start));
        let times = started.iter().map(|it| it.clock.time);
        stepping.step.first_limit = times.min().unwrap_or_default();
        started.into_iter().map(Deadline::Virtual).collect()
    }

    pub fn has_passed(&self, deadline: &Deadline) -> bool {
        match deadline {
            Deadline::Real(instant) => *instant <= Instant::now(),
            Deadline::Virtual(it) => {
                self.stepping().time.now.has_surely_passed(it)
            }
        }
    }

    /// The same for a task that has stopped.
    pub(super) fn has_passed_for(
        &self,
        task: TaskId,
        deadline: &Deadline,
    ) -> bool {
        let both = self.clock_of(task).zip(deadline.as_virtual());
        both.is_some_and(|(clock, deadline)| clock.has_surely_passed(deadline))
    }

    pub(super) fn time_of(&self, task: TaskId) -> Duration {
        self.clock_of(task).map_or(Duration::ZERO, |clock| clock.time)
    }

    /// Each step of a task writes that task, so its clock is that stamp.
    fn clock_of(&self, task: TaskId) -> Option<&Clock> {
        self.stepping()
            .time
            .stamps
            .get(&(Resource::Task { task }, Access::Write))
    }

    pub(super) fn learn_time(&mut self, Touch { resource, access }: Touch) {
        let time = &mut self.stepping_mut().time;
        for earlier in [Access::Read, Access::Update, Access::Write] {
            // To join or leave a task's queue tells nothing of who else has. So the
            // clocks are the same whether or not calls are held back.
            let is_blind = matches!(resource, Resource::Queues { .. })
                && (access, earlier) == (Access::Write, Access::Write);
            if access.follows(earlier)
                && !is_blind
                && let Some(stamp) = time.stamps.get(&(resource, earlier))
            {
                time.now.raise_to(stamp);
            }
        }
    }

    pub(super) fn stamp_footprint(&mut self) {
        let stepping = self.stepping_mut();
        let time = &mut stepping.time;
        for &Touch { resource, access } in &stepping.step.footprint {
            // No task can learn anything from these two.
            if !matches!(resource, Resource::Program | Resource::Waits) {
                let stamp = time.stamps.entry((resource, access)).or_default();
                stamp.raise_to(&time.now);
            }
        }
    }
}

impl Spinning {
    /// Lets time pass, ever faster, for a task that waits by reading the clock. It
    /// has taken that many steps.
    fn tick(&mut self, now: &mut Clock, steps: usize) {
        if now.time != self.last {
            (self.since, self.last) = (now.time, now.time);
            (self.readings, self.steps) = (0, 0);
        }
        self.readings += 1;
        self.steps += usize::from(replace(&mut self.last_step, steps) != steps);
        let most =
            if self.has_waited { BUSY_READINGS_AGAIN } else { BUSY_READINGS };
        if self.readings > most || self.steps > BUSY_STEPS {
            self.has_waited = true;
            let tick = (now.time - self.since) / 8;
            now.advance(tick.clamp(Duration::from_micros(1), LONGEST_TICK));
            self.last = now.time;
        }
    }
}
