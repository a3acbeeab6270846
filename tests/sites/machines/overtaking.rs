//! The example in which TCP code loses FIFO.

use lamport_rendezvous::lab::{Entry, Replay, built_in};
use lamport_rendezvous::protocol::Message;
use support::process::example;

#[test]
fn two_links_play_the_checkers_counterexample_and_the_third_does_not() {
    let printed = example("overtaking").success();
    insta::assert_snapshot!("overtaking", printed);

    let scenario = built_in("reordering").unwrap();
    let step = Replay::new(&scenario).unwrap().nth(4 - 1).unwrap();
    let Entry::Recoit(Message { msg_type, estampille, .. }) = step.entry else {
        panic!("step 4 is not a `recoit`");
    };
    let fatal = format!("gets {msg_type} {estampille}; granted: BOTH sites");
    assert_eq!(printed.matches(&fatal).count(), 2);
}
