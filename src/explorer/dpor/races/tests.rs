//! Small runs, written out by hand.

use super::find;
use crate::explorer::dpor::fixtures::{allowed, offer, step};
use crate::explorer::dpor::history::History;
use crate::rendezvous::control::protocol::Access::{
    Await, Read, Update, Write,
};
use crate::rendezvous::control::protocol::*;
use crate::rendezvous::ids::{EntryId, ObjectId};

const ENTRY: EntryId = EntryId(0);

/// A run in which each task has one offer, which is new after each of its steps.
struct Run {
    history: History,
    state: State,
}

impl Run {
    fn of(tasks: usize) -> Self {
        Self::with_callers(tasks, &[])
    }

    /// The first step of each caller needs somebody to wait at `ENTRY`.
    fn with_callers(tasks: usize, callers: &[usize]) -> Self {
        let gate = Gate::Answered { entry: ENTRY };
        let offer = |task| Offer {
            gate: callers.contains(&task).then_some(gate),
            ..offer(task)
        };
        let state = State {
            offers: (0..tasks).map(offer).collect(),
            ..State::default()
        };
        let mut history = History::default();
        history.add_point(state.clone(), vec![]);
        Self { history, state }
    }

    /// The task accesses these objects.
    fn take(self, task: usize, accesses: &[(usize, Access)]) -> Self {
        self.take_and(task, accesses, |_| {})
    }

    fn take_and(
        mut self,
        task: usize,
        accesses: &[(usize, Access)],
        change: impl FnOnce(&mut State),
    ) -> Self {
        let touch = |&(object, access): &(usize, Access)| Touch {
            resource: Resource::Object { object: ObjectId(object) },
            access,
        };
        self.history.add_transition(
            allowed(task),
            accesses.iter().map(touch).collect(),
        );
        let own = self
            .state
            .offers
            .iter_mut()
            .find(|it| it.step == step(task))
            .unwrap();
        own.serial += 1;
        own.gate = None;
        change(&mut self.state);
        self.history.add_point(self.state.clone(), vec![]);
        self
    }

    /// For each race, its point, its reversal and its initials.
    fn races(&self) -> Vec<(usize, Vec<usize>, Vec<usize>)> {
        let tasks = |steps: &[Step]| steps.iter().map(|it| it.task.0).collect();
        let races = find(&self.history, 0);
        races
            .iter()
            .map(|it| (it.point, tasks(&it.reversal), tasks(&it.initials)))
            .collect()
    }
}

fn open(state: &mut State) {
    state.accepting = vec![ENTRY];
}

fn shut(state: &mut State) {
    state.accepting.clear();
}

#[test]
fn two_accesses_race_unless_they_commute() {
    let races = |a, b| Run::of(2).take(0, &[(0, a)]).take(1, &[(0, b)]).races();
    for (a, b) in [(Write, Write), (Read, Write), (Write, Read), (Update, Read)]
    {
        assert_eq!(races(a, b), [(0, vec![1], vec![1])]);
    }
    for (a, b) in [(Read, Read), (Update, Update), (Update, Await)] {
        assert_eq!(races(a, b), []);
    }
}

#[test]
fn steps_that_a_third_puts_in_order_do_not_race() {
    let run = Run::of(3)
        .take(0, &[(0, Write), (1, Write)])
        .take(1, &[(1, Read), (2, Write)]);
    let races = run.take(2, &[(0, Write), (2, Read)]).races();
    assert_eq!(races, [(0, vec![1], vec![1]), (1, vec![2], vec![2])]);
}

#[test]
fn a_reversal_has_what_the_later_step_needs_and_nothing_else() {
    let run = Run::of(3)
        .take(0, &[(0, Write)])
        .take(2, &[])
        .take(1, &[])
        .take(1, &[]);
    assert_eq!(
        run.take(1, &[(0, Read)]).races(),
        [(0, vec![1, 1, 1], vec![2, 1])]
    );
}

#[test]
fn a_caller_races_with_the_one_that_took_its_accept() {
    let queues = &[(0, Write)];
    let run = Run::with_callers(3, &[1, 2])
        .take_and(0, queues, open)
        .take_and(1, queues, shut);
    let race = [(1, vec![2], vec![2])];
    assert_eq!(run.races(), race, "though it never gets another");
    assert_eq!(
        run.take_and(0, queues, open).take_and(2, queues, shut).races()[1..],
        race
    );
}

#[test]
fn an_offer_that_is_taken_away_is_tried_first() {
    let abort = |state: &mut State| drop(state.offers.pop());
    assert_eq!(
        Run::of(2).take_and(0, &[], abort).races(),
        [(0, vec![1], vec![1])]
    );

    let aborted =
        || Run::with_callers(3, &[2]).take_and(0, &[(0, Update)], abort);
    assert_eq!(aborted().races(), []);
    assert_eq!(
        aborted().take_and(1, &[], open).races(),
        [(0, vec![1, 2], vec![1])]
    );
    assert_eq!(aborted().take_and(1, &[(0, Await)], open).races(), []);
}

#[test]
fn a_caller_that_was_taken_away_follows_all_that_its_accept_needed() {
    let abort = |state: &mut State| drop(state.offers.pop());
    let run = Run::with_callers(3, &[2]).take_and(0, &[], abort).take(1, &[]);
    assert_eq!(
        run.take_and(1, &[], open).take(1, &[]).races(),
        [(0, vec![1, 1, 2], vec![1])]
    );
}

#[test]
fn a_step_that_is_taken_is_not_lost() {
    let run = Run::of(2).take(0, &[]);
    assert_eq!(run.history.points[1].lost, [0; 0]);
}
