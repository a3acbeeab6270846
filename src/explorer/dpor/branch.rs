//! One run of the search: back to a known point, by a new step, and on to an end.

use std::sync::Arc;

use super::bounds::{Allowed, Bounds, BoundsMet, Classified, Spent};
use super::history::{History, Point, Transition};
use super::probe::Cutoff;
use super::races::{self, Race};
use super::sleep_set::SleepSet;
use crate::explorer::execution::*;
use crate::explorer::schedule::is_implicit;
use crate::explorer::strategy::Strategy;
use crate::explorer::urgency::default_order;
use crate::rendezvous::control::protocol::*;

/// Where a run leaves the earlier ones. For the first run it is empty.
#[derive(Default)]
pub struct Branch {
    /// Up to the point at which it leaves the earlier runs.
    pub points: Vec<Arc<Point>>,
    pub transitions: Vec<Arc<Transition>>,
    /// The new step, and those that lead on to the race that called for it.
    pub steps: Vec<Step>,
    pub sleep_set: SleepSet,
}

/// What the run has shown.
#[derive(Default)]
pub struct Growth {
    pub history: History,
    /// For each point from that of its new step on.
    pub sleep_sets: Vec<SleepSet>,
    pub races: Vec<Race>,
    pub cutoffs: Vec<Cutoff>,
    pub bounds_met: BoundsMet,
    /// At its end, all the tasks that could move only polled.
    pub all_poll: bool,
    /// The steps that the depth kept it from taking at its end.
    pub too_deep: Vec<Offer>,
}

struct Player<'a, 'p> {
    execution: &'a mut Execution<'p>,
    bounds: Bounds,
    findings: &'a Findings,
    spent: Spent,
    growth: Growth,
}

impl Branch {
    pub fn prefix(&self) -> Vec<Step> {
        self.transitions.iter().map(|it| it.taken.step).collect()
    }

    /// `execution` has taken the prefix. Unless that has led to the same point as
    /// before, the run shows nothing.
    pub fn play(
        &self,
        execution: &mut Execution,
        bounds: Bounds,
        findings: &Findings,
    ) -> Result<Growth, Unfit> {
        let mut player = Player {
            execution,
            bounds,
            findings,
            spent: Spent::default(),
            growth: Growth::default(),
        };
        for (point, transition) in self.points.iter().zip(&self.transitions) {
            player.growth.history.points.push(point.clone());
            player.growth.history.push(transition.clone());
            player.spent.add(&transition.taken);
        }
        let mut offers = player.add_point();
        let mut sleep_set = self.sleep_set.clone();
        if self.points.last().is_some_and(|it| it.state != player.point().state)
        {
            execution.diverge();
            return Ok(Growth::default());
        }
        let mut planned = self.steps.iter().copied();
        while !player.execution.is_over()
            && let Some(step) = player.choose(planned.next(), &sleep_set)
        {
            player.growth.sleep_sets.push(sleep_set.clone());
            sleep_set.wake_by(player.take(step)?);
            offers = player.add_point();
        }
        if offers.allowed.is_empty() && offers.too_deep.is_empty() {
            player.let_pollers_go_on(&offers)?;
        }
        let mut growth = player.growth;
        growth.races = races::find(&growth.history, self.transitions.len());
        if offers.allowed.is_empty() {
            growth.too_deep = offers.too_deep;
            // A master's body may have failed within the depth. Only the rest of
            // the run can show whether the program handles that.
            bounds
                .fair()
                .drive_while(execution, |it| it.has_unreturned_failure())?;
        }
        Ok(growth)
    }
}

impl Player<'_, '_> {
    fn point(&self) -> &Point {
        self.growth.history.points.last().expect("a point has been added")
    }

    /// All the tasks that can move only poll. Either they never end, or a loop
    /// counts its tries, and then the search has to allow it more.
    fn let_pollers_go_on(&mut self, offers: &Classified) -> Result<(), Unfit> {
        self.growth.all_poll = offers.repeating().next().is_some();
        self.bounds.fair().drive(self.execution)?;
        if self.execution.ending() == Some(&Ending::Well) {
            for Offer { place, repeats, .. } in offers.repeating() {
                self.execution
                    .count_loop(place.as_ref().expect("it repeats"), *repeats);
            }
        }
        Ok(())
    }

    fn add_point(&mut self) -> Classified {
        let mut state = self.execution.state.clone();
        let offers = self.bounds.classify(&state, &self.spent, self.findings);
        state.offers.retain(|offer| {
            !offers.polling.contains(offer)
                && !self.bounds.is_too_deep(offer, &self.spent)
        });
        self.growth.history.add_point(state, offers.allowed.clone());
        self.growth.bounds_met.add(offers.bounds_met());
        let history = &self.growth.history;
        let cutoffs = Cutoff::find(&offers, history, self.bounds, &self.spent);
        self.growth.cutoffs.extend(cutoffs);
        offers
    }

    /// Of the steps that are not asleep, the planned one, or else the first. To
    /// give up early comes last of all.
    fn choose(
        &self,
        planned: Option<Step>,
        sleep_set: &SleepSet,
    ) -> Option<Allowed> {
        let point = self.point();
        let running = self.execution.taken().last().map(|it| it.task);
        let awake = point.allowed.iter().filter(|it| !sleep_set.has(it));
        let order = |it: &&Allowed| {
            let offer = &point.state.offers[point.index_of(it.step)];
            let is_planned = Some(it.step) == planned;
            // A run is quicker if its threads change over less often.
            let runs_on =
                Some(it.step.task) == running && is_implicit(offer.action);
            (
                !is_planned,
                it.is_early,
                !it.is_unavoidable,
                !runs_on,
                default_order(offer),
            )
        };
        awake.min_by_key(order).copied()
    }

    fn take(&mut self, next: Allowed) -> Result<&Transition, Unfit> {
        self.execution.take(next.step)?;
        self.spent.add(&next);
        let mut footprint = self.execution.footprint.clone();
        if next.is_due_time_out {
            footprint.push(Touch {
                resource: Resource::Program,
                access: Access::Write,
            });
        }
        self.growth.history.add_transition(next, footprint);
        Ok(self.growth.history.transitions.last().expect("it has been added"))
    }
}
