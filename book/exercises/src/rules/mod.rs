//! Judges a site's rules over every schedule of a few small systems.

mod compiled;
mod endless;
mod program;
mod search;
mod watched;

pub use compiled::Checkable;
use lamport_rendezvous::lab::Program;
use lamport_rendezvous::protocol::SiteId;
use program::Examined;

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

/// Allows 3(N-1) messages a request. `new(me, n)` makes site `me` of `n`.
pub fn judge_lamport<R: Checkable>(
    new: impl Fn(SiteId, usize) -> R + Copy + Send + 'static,
) -> Verdict {
    judge(3, |limit, requests| compiled::explore(new, limit, requests))
}

/// Allows 2(N-1) messages a request.
pub fn judge_ricart_agrawala<R: Checkable>(
    new: impl Fn(SiteId, usize) -> R + Copy + Send + 'static,
) -> Verdict {
    judge(2, |limit, requests| compiled::explore(new, limit, requests))
}

/// The same for a program.
pub fn judge_ricart_agrawala_program(program: Program) -> Verdict {
    let mut program = Examined::new(program);
    let covered = judge(2, |limit, requests| program.explore(limit, requests))?;
    program.spot_check()?;
    Ok(format!(
        "{covered}\nThis trusts your `state` lines: two histories with one line \
         count as one\nstate. A spot check found no two that then differ."
    ))
}

/// A request may cost `per_peer` messages for each other site. Given that and a
/// system, `explore` counts its states.
fn judge(
    per_peer: usize,
    mut explore: impl FnMut(usize, &'static [u8]) -> Result<usize, Rejection>,
) -> Verdict {
    // Fewer messages make fewer states, so larger systems are within reach.
    let (more_systems, and_more): (&[&[u8]], _) = match per_peer {
        2 => (
            &[&[2, 1, 1], &[1, 2, 1], &[1, 1, 2]],
            ", and a second from any one",
        ),
        _ => (&[], ""),
    };
    let mut states = 0;
    for &requests in SYSTEMS.iter().chain(more_systems).chain(&PAIRS_OF_FOUR) {
        states += explore(per_peer, requests)?;
    }
    Ok(format!(
        "In all {states} states: never two sites inside, no deadlock,\nno livelock, and at \
         most {per_peer}(N-1) messages a request.\nFairness is not \
         checked. That is every schedule of:
  1 site, with 1 request;
  2 sites, with up to 3 requests each;
  3 sites, with 1 request each{and_more};
  4 sites, with 1 request each from any 2 of them."
    ))
}
