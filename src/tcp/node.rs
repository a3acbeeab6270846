//! One site of a network, with its threads.

use std::net::TcpListener;
use std::sync::{Arc, OnceLock};
use std::thread;

use crossbeam_channel::{Sender, bounded, unbounded};

use super::carrier::Carrier;
use super::gather::gather;
use super::incoming::follow;
use super::line::Line;
use super::outgoing::Door;
use super::watched::{Local, Watched};
use super::{Failure, Plan};
use crate::port::{ExclusionMutuelle, spawn};
use crate::protocol::{Message, Rules};

/// Clones stand for the same site. Keep one until it has ended.
#[derive(Clone, Debug)]
pub struct Node {
    pub site: ExclusionMutuelle,
    carrier: Sender<Local>,
    outcome: Arc<OnceLock<Result<(), Failure>>>,
}

impl Node {
    /// Returns once every other site is here, and says meanwhile to `tell`
    /// whom it waits for. The plan must have passed its check.
    pub fn start(
        plan: &Plan,
        listener: TcpListener,
        rules: impl Rules + Send + 'static,
        mut tell: impl FnMut(&str),
    ) -> Result<Self, Failure> {
        // With no buffer, a peer cannot send faster than the site receives,
        // and a site that has stopped greets no caller.
        let (reporter, news) = bounded(0);
        let ours = plan.hello();
        let silence = plan.limits.silence;
        let door =
            Door::open(listener, ours.clone(), silence, reporter.clone())
                .map_err(|e| Failure::CannotListen(e.kind(), e.to_string()))?;
        for j in plan.others() {
            let (ours, reporter) = (ours.clone(), reporter.clone());
            thread::spawn(move || follow(j, &ours, silence, &reporter).is_ok());
        }
        let (links, early) = gather(plan, &news, &mut tell)?;

        let (to_carrier, local) = unbounded();
        let rules = Watched { rules, carrier: to_carrier.clone() };
        let queues = links.clone();
        // ANCHOR: sent
        let sent = move |message: Message, j| {
            let Message { msg_type, estampille, .. } = message;
            queues[&j].send(Line::Message(msg_type, estampille));
        };
        let (site, recoit, thread) = spawn(rules, sent);
        // ANCHOR_END: sent

        let mut carrier = Carrier::new(plan.me, links, recoit);
        let node = Self { site, carrier: to_carrier, outcome: Arc::default() };
        let outcome = Arc::clone(&node.outcome);
        thread::spawn(move || {
            let result = carrier.run(early, &news, &local);
            carrier.end(result.as_ref().err(), silence);
            thread.join().ok();
            drop(door);
            outcome.set(result).ok();
        });
        Ok(node)
    }

    /// The user will not ask again. The site goes on answering.
    pub fn user_is_done(&self) {
        self.carrier.send(Local::UserDone).ok();
    }

    /// Ends the site at once. To the others it is lost.
    pub fn stop(&self) {
        self.carrier.send(Local::Stop).ok();
    }

    /// Waits for the site to end.
    pub fn outcome(&self) -> Result<(), Failure> {
        self.outcome.wait().clone()
    }
}
