//! A program's sites in a form that the checker can copy and compare.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use parking_lot::Mutex;

use super::map::{Map, Standing, StateId};
use super::session::Session;
use super::{Program, Said, Trouble};
use crate::lab::check::{Check, Outcome};
use crate::lab::faults::Fault;
use crate::lab::trace::{Event, Observed};
use crate::lab::world::{Entry, Outbox, Step, Steps, World};
use crate::protocol::Message;

/// Learns a program's moves from one process, as a check needs them.
#[derive(Clone)]
pub struct Learner {
    program: Program,
    requests: Arc<[u8]>,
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
        let session = Session::start(&program.command)
            .map_err(|fault| Trouble(format!("site 1: the program {fault}")))?;
        let map = Arc::new(Mutex::new(Map::start(session, requests)?));
        Ok(Self {
            program: program.clone(),
            requests: requests.into(),
            fault,
            map,
        })
    }

    /// The check to run, on each site as `wrap` dresses it. Then ask
    /// [`Self::vouch_for`] whether to believe its outcome.
    pub fn check<R>(&self, wrap: impl FnMut(Learned) -> R) -> Check<R>
    where
        R: Steps + Clone + Eq + Hash + Send + Sync + 'static,
    {
        let learner = Arc::new(self.clone());
        let site = |id: StateId| Learned {
            learner: learner.clone(),
            state: Some(id),
            standing: self.map.lock().states[id].standing,
        };
        let sites = (0..self.requests.len()).map(site).map(wrap).collect();
        let world = World::new(sites).with_links_of(self.fault);
        let mut check = Check::of(world, &self.requests);
        // One search, in one order, with the shortest histories.
        check.depth_first = false;
        check
    }

    /// Plays a counterexample again on fresh processes, and returns that trace.
    /// For any other outcome, spot-checks the `state` lines.
    pub fn vouch_for(
        &self,
        outcome: &Outcome,
    ) -> Result<Vec<Event<Said>>, Trouble> {
        self.program.behaved()?;
        let trace = match outcome {
            Outcome::Failed(steps) => self.play_again(steps)?,
            _ => self.map.lock().spot_check().map(|()| vec![])?,
        };
        self.program.behaved().map(|()| trace)
    }

    /// How many moves the program was asked for.
    pub fn moves(&self) -> usize {
        self.map.lock().states.iter().map(|state| state.moves.len()).sum()
    }

    fn play_again(&self, steps: &[Step]) -> Result<Vec<Event<Said>>, Trouble> {
        let (map, n) = (self.map.lock(), self.requests.len());
        let mut world =
            World::new(self.program.sites(n)?).with_links_of(self.fault);
        let (mut at, mut trace): (Vec<_>, _) = ((0..n).collect(), vec![]);
        for &step in steps {
            let (entry, sent) =
                world.take(step).expect("all answers agreed so far");
            self.program.behaved()?;
            let (site, at) =
                (&world.host(step.site).rules, &mut at[step.site - 1]);
            *at = map.compare(*at, Some(entry), &site.history, &site.answer)?;
            trace.push(Event { entry, sent, site: site.shown() });
        }
        Ok(trace)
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
        let Learner { program, requests, map, .. } = &*self.learner;
        let from = self.state.take().filter(|_| program.behaved().is_ok());
        let mut map = map.lock();
        match from.map(|from| map.take(from, entry)) {
            Some(Ok(known)) => {
                let outbox =
                    known.answer.outbox(self.standing.me, requests.len());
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
