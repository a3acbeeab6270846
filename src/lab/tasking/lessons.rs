//! Watches a run for the exceptions that a [`Plan`] lists.

use std::collections::BTreeSet;

use super::cast::Cast;
use super::event::{Event, Op};
use super::plan::Plan;

#[derive(Default)]
pub struct Lessons {
    plan: Plan,
    /// Who has aimed a step at whom.
    visits: BTreeSet<(usize, usize)>,
    offer_to_end: BTreeSet<usize>,
    /// Tasks that call a task, or wait for those of a master.
    wait_for_tasks: BTreeSet<usize>,
    are_called: BTreeSet<usize>,
    aborted: BTreeSet<usize>,
    /// Each task, and the one that started it.
    starters: Vec<(usize, usize)>,
}

impl Lessons {
    pub fn see(&mut self, cast: &Cast, me: usize, event: &Event) {
        match *event {
            Event::Stop(ref op) => self.see_stop(cast, me, op),
            Event::Read(entry) => self.count(cast, me, entry),
            // Only a requeue brings a call that is not this task's next step.
            Event::Arrive { call, entry } if cast.calls[call].is_requeued => {
                self.count(cast, cast.calls[call].caller, entry);
                self.count(cast, me, entry);
            }
            Event::Start { task, .. } => self.starters.push((task, me)),
            Event::Aborted { task, .. } => self.abort(cast, task),
            Event::Part(trigger) => {
                self.abort(cast, me);
                self.plan.gives_up |= trigger.is_some();
                self.plan.polls |= trigger.is_some();
            }
            // It may have its limit behind it when it can leave a queue again.
            Event::Requeue { .. } => self.plan.polls |= self.plan.gives_up,
            _ => {}
        }
    }

    fn see_stop(&mut self, cast: &Cast, me: usize, op: &Op) {
        self.visits.extend(cast.target(op).map(|target| (me, target)));
        let lane = &cast.lanes[me];
        let mut limit = None;
        match *op {
            Op::Call { entry, limit: given } => {
                limit = given;
                if let Some(server) = cast.server(entry) {
                    self.are_called.insert(server);
                    self.wait_for_tasks.insert(me);
                }
            }
            Op::Sleep { limit: given } if !lane.is_delayed => limit = given,
            Op::Select { has_else, has_terminate, .. } => {
                limit = has_else.then_some(lane.clock);
                self.offer_to_end.extend(has_terminate.then_some(me));
            }
            Op::Trigger(entry) | Op::Count(entry) => {
                self.count(cast, me, entry)
            }
            Op::Abort(task) => self.abort(cast, task),
            Op::Leave => self.wait_for_tasks.extend([me]),
            _ => {}
        }
        self.plan.gives_up |= limit.is_some();
        self.plan.polls |= limit.is_some_and(|time| time <= lane.clock);
    }

    fn count(&mut self, cast: &Cast, by: usize, entry: usize) {
        if let Some(server) = cast.server(entry) {
            self.plan.counted.insert(cast.lanes[server].name.clone());
            self.visits.insert((by, server));
            self.are_called.insert(server);
            self.wait_for_tasks.insert(by);
        }
    }

    fn abort(&mut self, cast: &Cast, task: usize) {
        self.aborted.insert(task);
        self.plan.watched.insert(cast.lanes[task].name.clone());
    }

    /// The program may have ended under its other tasks' feet.
    pub fn see_exit(&mut self, cast: &Cast, me: usize) {
        if cast.alive.len() > 1 {
            self.plan.watched.insert(cast.lanes[me].name.clone());
            self.plan.counts_all = true;
        }
    }

    pub fn into_plan(mut self, cast: &Cast) -> Plan {
        let could_close_a_circle = |task| {
            self.are_called.contains(task) && self.wait_for_tasks.contains(task)
        };
        self.plan.counts_all |= self.aborted.iter().any(could_close_a_circle);
        for &(task, starter) in &self.starters {
            if self.aborted.contains(&task) {
                self.plan.watched.insert(cast.lanes[starter].name.clone());
            }
        }
        for &(visitor, task) in &self.visits {
            for &id in &cast.lanes[task].masters {
                let master = &cast.masters[id];
                if self.offer_to_end.contains(&task)
                    && ![task, visitor].contains(&master.body)
                    && !cast.lanes[visitor].masters.contains(&id)
                {
                    self.plan.exposed.insert(master.place.clone());
                }
            }
        }
        self.plan
    }
}
