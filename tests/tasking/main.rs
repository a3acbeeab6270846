//! `lamport trace` and `lamport explore`.

mod reduction;

use lamport_rendezvous::lab::tasking::Tasking;
use support::built;

/// One of the programs in `program/`.
fn program(words: &str) -> Tasking {
    let path = built::target("--test", "tasks_for_tests").into();
    let words = [path].into_iter().chain(words.split(' ').map(Into::into));
    Tasking { words: words.collect(), variables: vec![] }
}
