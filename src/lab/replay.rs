//! Plays a scenario on real threads, one rendezvous at a time. The scenario
//! takes the place of the users and the carriers.

use std::thread::JoinHandle;

use crossbeam_channel::{Receiver, Sender, unbounded};

use crate::input::BadInput;
use crate::lab::faults::Faulty;
use crate::lab::scenario::Scenario;
use crate::lab::trace::{Event, Traced};
use crate::lab::world::{Entry, Links, Step, Verdict};
use crate::port::{Call, Error, ExclusionMutuelle, call, spawn};
use crate::protocol::Message;

/// Each `next` takes one step. Dropping it ends and joins the threads.
pub struct Replay<'a> {
    pub verdict: Verdict,
    steps: std::slice::Iter<'a, Step>,
    sites: Vec<RunningSite>,
    threads: Vec<JoinHandle<()>>,
    /// Filled from the threads' own events.
    links: Links,
}

struct RunningSite {
    users: ExclusionMutuelle,
    recoit: Sender<Call<Message>>,
    /// One channel per site, so that its death disconnects it.
    events: Receiver<Event>,
}

impl<'a> Replay<'a> {
    /// Refuses an impossible step here, because on threads it would hang.
    pub fn new(scenario: &'a Scenario) -> Result<Self, BadInput> {
        let verdict = scenario.verdict()?;
        let start = |rules| {
            let (publisher, events) = unbounded();
            let publish = move |event| publisher.send(event).unwrap_or(());
            let (users, recoit, thread) =
                spawn(Traced { rules, publish }, |_, _| {});
            (RunningSite { users, recoit, events }, thread)
        };
        let rules = Faulty::sites(scenario.sites, scenario.fault);
        let (sites, threads) = rules.into_iter().map(start).unzip();
        let links = Links::new(scenario.sites);
        let steps = scenario.steps.iter();
        Ok(Self { verdict, steps, sites, threads, links })
    }

    fn play(&mut self, step: Step) -> Result<Event, Error> {
        let site = &self.sites[step.site - 1];
        match step.entry {
            Entry::Demande => site.users.demande()?,
            Entry::Attente => site.users.attente()?,
            Entry::Fin => site.users.fin()?,
            Entry::Recoit(pick) => {
                call(&site.recoit, self.links.take(pick, step.site))?;
            }
        }
        // A bodyless accept frees us before its statements have run.
        let event = site.events.recv().or(Err(Error::Panicked(step.site)))?;
        self.links.post(step.site, &event.sent);
        Ok(event)
    }
}

impl Iterator for Replay<'_> {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        let step = *self.steps.next()?;
        Some(self.play(step).expect("the same rules have just played it"))
    }
}

impl Drop for Replay<'_> {
    fn drop(&mut self) {
        self.sites.clear();
        for thread in self.threads.drain(..) {
            thread.join().ok();
        }
    }
}
