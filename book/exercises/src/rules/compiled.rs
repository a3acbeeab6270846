//! An answer in Rust, whose steps may panic or never end.

use std::fmt::Debug;
use std::hash::Hash;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use lamport_rendezvous::lab::{Entry, Outbox, Steps, World};
use lamport_rendezvous::protocol::{Message, Rules, SiteId};

use super::endless;
use super::search::{check, conclude, livelock};
use super::watched::{FLOOD, Watched};
use crate::Rejection::{self, NoAnswer};
use crate::watchdog::Running;

/// Rules whose states the checker can copy, compare and print.
pub trait Checkable:
    Rules + Clone + Debug + Eq + Hash + Send + Sync + 'static
{
}

impl<R: Rules + Clone + Debug + Eq + Hash + Send + Sync + 'static> Checkable
    for R
{
}

/// Rules whose step is cut short once it has sent too much.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Compiled<R>(R);

impl<R: Rules> Steps for Compiled<R> {
    fn can_ask(&self) -> bool {
        self.0.may_ask()
    }

    fn is_granted(&self) -> bool {
        self.0.sc_accorde()
    }

    fn step(&mut self, entry: Entry<Message>) -> Outbox {
        let mut outbox = Outbox::new();
        let ran = panic::catch_unwind(AssertUnwindSafe(|| {
            entry.run(&mut self.0, &mut |message, to| {
                outbox.push((message, to));
                assert!(outbox.len() <= FLOOD, "the only way to stop it");
            });
        }));
        match ran {
            Err(theirs) if outbox.len() <= FLOOD => {
                panic::resume_unwind(theirs)
            }
            _ => outbox,
        }
    }
}

/// Returns the number of states.
pub fn explore<R: Checkable>(
    new: impl Fn(SiteId, usize) -> R + Send + 'static,
    per_peer: usize,
    requests: &'static [u8],
) -> Result<usize, Rejection> {
    let n = requests.len();
    let site = move |me| Watched::new(Compiled(new(me, n)), me, n, per_peer);
    let start = move || World::new((1..=n).map(site).collect());
    let world = Running::start("Making the sites", start).result()?;
    let states = Arc::new(AtomicUsize::new(0));
    let (found, start) = (Arc::clone(&states), world.clone());
    let search = move || {
        let progress = |states| found.store(states, Relaxed);
        let report = check(&start, requests).run(progress);
        livelock(&report, start, requests, progress).unwrap_or(report)
    };
    let search = Running::start("The search", search);
    let variables = |site: &Compiled<R>| format!("{:?}", site.0);
    match search.result_while(|| states.load(Relaxed)) {
        Err(stuck @ NoAnswer(_)) => {
            Err(endless::find(world, requests, variables).unwrap_or(stuck))
        }
        report => conclude(report?, world, requests, variables),
    }
}
