//! Judges a site's rules over every schedule of a few small systems.

mod endless;
mod story;
mod watched;

use std::fmt::Debug;
use std::hash::Hash;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use lamport_rendezvous::lab::{Check, Host, Outcome, World};
use lamport_rendezvous::protocol::{Rules, SiteId};
use watched::Watched;

use crate::Rejection::{NoAnswer, Wrong};
use crate::watchdog::Running;
use crate::{Rejection, Verdict};

/// How often each site may ask. The small systems come first, for their short
/// counterexamples.
const SYSTEMS: [&[u8]; 6] =
    [&[0, 1], &[1, 1], &[2, 2], &[1], &[1, 1, 1], &[3, 3]];

/// Four is the fewest sites at which one is not next to all the others. With
/// more than two of them asking, or with five sites, a search takes too long.
const PAIRS_OF_FOUR: [&[u8]; 6] = [
    &[1, 1, 0, 0],
    &[1, 0, 1, 0],
    &[1, 0, 0, 1],
    &[0, 1, 1, 0],
    &[0, 1, 0, 1],
    &[0, 0, 1, 1],
];

/// Rules whose states the checker can copy, compare and print.
pub trait Checkable:
    Rules + Clone + Debug + Eq + Hash + Send + Sync + 'static
{
}

impl<R: Rules + Clone + Debug + Eq + Hash + Send + Sync + 'static> Checkable
    for R
{
}

/// Allows 3(N-1) messages a request. `new(me, n)` makes site `me` of `n`.
pub fn judge_lamport<R: Checkable>(
    new: impl Fn(SiteId, usize) -> R + Copy + Send + 'static,
) -> Verdict {
    judge(new, 3, &[], "1 request each")
}

/// Allows 2(N-1) messages a request.
pub fn judge_ricart_agrawala<R: Checkable>(
    new: impl Fn(SiteId, usize) -> R + Copy + Send + 'static,
) -> Verdict {
    // Fewer messages make fewer states, so larger systems are within reach.
    let three = "1 request each, and a second from any one of them";
    judge(new, 2, &[&[2, 1, 1], &[1, 2, 1], &[1, 1, 2]], three)
}

fn judge<R: Checkable>(
    new: impl Fn(SiteId, usize) -> R + Copy + Send + 'static,
    per_peer: usize,
    more_systems: &[&'static [u8]],
    three_sites_make: &str,
) -> Verdict {
    let mut states = 0;
    for &requests in SYSTEMS.iter().chain(more_systems).chain(&PAIRS_OF_FOUR) {
        let n = requests.len();
        let site = move |me| Watched::new(new(me, n), me, n, per_peer);
        let start = move || World::new((1..=n).map(site).collect());
        let world = Running::start("Making the sites", start).result()?;
        states += explore(world, requests)?;
    }
    Ok(format!(
        "In all {states} states: never two sites inside, no deadlock,\nand at \
         most {per_peer}(N-1) messages a request. That is every schedule of:
  1 site, with 1 request;
  2 sites, with up to 3 requests each;
  3 sites, with {three_sites_make};
  4 sites, with 1 request each from any 2 of them."
    ))
}

/// Returns the number of states.
fn explore<R: Checkable>(
    world: World<Watched<R>>,
    requests: &'static [u8],
) -> Result<usize, Rejection> {
    let mut check = Check::of(world.clone(), requests);
    check.invariant = |hosts, _| offence(hosts).is_none();
    let states = Arc::new(AtomicUsize::new(0));
    let found = Arc::clone(&states);
    let search = move || check.run(|states| found.store(states, Relaxed));
    let search = Running::start("The search", search);
    let report = match search.result_while(|| states.load(Relaxed)) {
        Err(stuck @ NoAnswer(_)) => {
            return Err(endless::find(world, requests).unwrap_or(stuck));
        }
        other => other?,
    };
    match report.outcome {
        Outcome::Ok => Ok(report.states),
        Outcome::Failed(steps) => {
            let (story, end) = story::tell(world, &steps);
            let hosts: Vec<_> = end.hosts.iter().collect();
            let failure = end.failure().map(|f| format!("{}: {f}", f.name()));
            let why = offence(&hosts).or(failure).unwrap_or_else(|| {
                "your rules depend on something outside their site".into()
            });
            Err(Wrong(why).after(&story))
        }
        Outcome::Inconclusive => Err(NoAnswer(format!(
            "With requests {requests:?} there are over {} states. Does a site \
             keep something that it no longer needs?",
            report.states
        ))),
    }
}

/// What is wrong, apart from a violation or a deadlock. The limit on messages
/// also makes every run finite, so with no deadlock every request is served.
fn offence<R>(hosts: &[&Host<Watched<R>>]) -> Option<String> {
    let sites = || hosts.iter().map(|host| &host.rules);
    let sent: usize = sites().map(|site| site.sent).sum();
    let allowed: usize = sites().map(Watched::allowance).sum();
    sites().find_map(|site| site.offence.clone()).or_else(|| {
        (sent > allowed).then(|| {
            format!(
                "too many messages: {sent} were sent, and the requests so far \
                 allow {allowed}"
            )
        })
    })
}
