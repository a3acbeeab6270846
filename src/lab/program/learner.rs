//! A program's sites in a form that the checker can copy and compare.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use parking_lot::Mutex;

use super::map::{Map, Standing, StateId};
use super::{Program, Trouble};
use crate::lab::faults::Fault;
use crate::lab::trace::{Event, Observed, Said};
use crate::lab::world::{Entry, Outbox, Outcome, Step, Steps, World};
use crate::protocol::Message;

/// How often to play a livelock's loop, in case the program counts the turns
/// and its `state` line does not.
const TURNS: usize = 100;

/// Learns a program's moves from one process, as a check needs them.
#[derive(Clone)]
pub struct Learner {
    program: Program,
    n: usize,
    fault: Option<Fault>,
    map: Arc<Mutex<Map>>,
}

/// A site, as a place on the learner's map.
#[derive(Clone)]
pub struct Learned {
    learner: Arc<Learner>,
    /// `None` once the program has done something wrong.
    state: Option<StateId>,
    standing: Standing,
}

impl Learner {
    /// Of the faults, only `reordering` has an effect.
    pub fn start(
        program: &Program,
        requests: &[u8],
        fault: Option<Fault>,
    ) -> Result<Self, Trouble> {
        let map = Arc::new(Map::start(program.session(1)?, requests)?.into());
        Ok(Self { program: program.clone(), n: requests.len(), fault, map })
    }

    /// The world to check, with each site as `wrap` dresses it. Search it
    /// breadth first, for the shortest histories. Then ask [`Self::vouch_for`]
    /// whether to believe the outcome.
    pub fn world<R: Steps>(&self, wrap: impl FnMut(Learned) -> R) -> World<R> {
        let learner = Arc::new(self.clone());
        let site = |id: StateId| Learned {
            learner: learner.clone(),
            state: Some(id),
            standing: self.map.lock().states[id].standing,
        };
        let sites = (0..self.n).map(site).map(wrap).collect();
        World::new(sites).with_links_of(self.fault)
    }

    /// Plays a counterexample again on fresh processes, and returns that trace.
    /// Spot-checks the `state` lines if the outcome rests on them.
    pub fn vouch_for(
        &self,
        outcome: &Outcome,
    ) -> Result<Vec<Event<Said>>, Trouble> {
        let failed = matches!(outcome, Outcome::Failed(_));
        if !failed || self.map.lock().stumble.is_none() {
            self.program.behaved()?;
        }
        let mut trace = vec![];
        match outcome {
            Outcome::Failed(steps) => return self.play_again(steps),
            Outcome::Livelock(found) => {
                let turns = found.steps[found.loop_start..].repeat(TURNS);
                trace =
                    self.play_again(&[&found.steps[..], &turns].concat())?;
                trace.truncate(found.steps.len());
            }
            Outcome::Ok | Outcome::Inconclusive => {}
        }
        self.map.lock().spot_check().map(|()| trace)
    }

    fn play_again(&self, steps: &[Step]) -> Result<Vec<Event<Said>>, Trouble> {
        let fresh =
            Program::new(self.program.command.clone(), self.program.wait);
        let (map, sites) = (self.map.lock(), fresh.sites(self.n)?);
        let mut world = World::new(sites).with_links_of(self.fault);
        let (mut at, mut trace): (Vec<_>, _) = ((0..self.n).collect(), vec![]);
        for (number, &step) in (1..).zip(steps) {
            let at = &mut at[step.site - 1];
            let so_far = &world.host(step.site).rules.history.steps;
            if number == steps.len() && *so_far == map.states[*at].path {
                // If it stumbled here, it was on a history of a real run.
                self.program.behaved()?;
            }
            let (entry, sent) = world.take(step).expect("all agreed so far");
            fresh.behaved()?;
            let site = &world.host(step.site).rules;
            *at = map.compare(*at, &site.history, &site.answer)?;
            trace.push(Event { entry, sent, site: site.shown() });
        }
        drop(world);
        fresh.behaved().and(self.program.behaved()).map(|()| trace)
    }
}

impl Steps for Learned {
    fn can_ask(&self) -> bool {
        !self.standing.asking
    }

    fn is_granted(&self) -> bool {
        self.standing.granted
    }

    fn step(&mut self, entry: Entry<Message>) -> Outbox {
        let Learner { program, n, map, .. } = &*self.learner;
        let from = self.state.take().filter(|_| program.behaved().is_ok());
        let mut map = map.lock();
        match from.map(|from| map.take(from, entry)) {
            Some(Ok(known)) => {
                let outbox = known.answer.outbox(self.standing.me, *n);
                let next = known.next;
                (self.state, self.standing) =
                    (Some(next), map.states[next].standing);
                return outbox.expect("it was vetted");
            }
            Some(Err(trouble)) => program.note(trouble),
            None => {}
        }
        vec![]
    }

    fn is_broken(&self) -> bool {
        self.state.is_none()
    }
}

impl PartialEq for Learned {
    fn eq(&self, other: &Self) -> bool {
        self.state == other.state
    }
}

impl Eq for Learned {}

impl Hash for Learned {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.state.hash(hasher);
    }
}
