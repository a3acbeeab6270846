//! The book's chapter "Across machines", on loopback.

mod keyboard;
mod languages;

use lamport_rendezvous::lab::{Entry, Replay, built_in};
use lamport_rendezvous::protocol::Message;
use support::process::example;

/// The example in which TCP code loses FIFO.
#[test]
fn two_links_play_the_checkers_counterexample_and_the_third_does_not() {
    let printed = example("overtaking").success();
    let scenario = built_in("reordering").unwrap();
    let step = Replay::new(&scenario).unwrap().nth(4 - 1).unwrap();
    let Entry::Recoit(Message { msg_type, estampille, .. }) = step.entry else {
        panic!("step 4 is not a `recoit`");
    };
    let fatal = format!("gets {msg_type} {estampille}; granted: BOTH sites");
    let (wrong, right) = printed.split_once("one queue, one writer").unwrap();
    assert_eq!(wrong.matches(&fatal).count(), 2);
    assert!(right.ends_with("gets QUITTANCE 2; granted: site 1\n"), "{right}");
    assert!(!right.contains("BOTH"), "{right}");
}
