//! The port's select loop: which call it takes, and which it leaves waiting.

use std::thread;
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, bounded, unbounded};
use lamport_rendezvous::protocol::{Message, MsgType, Rules, Sent, Site};
use lamport_rendezvous::{Network, call, spawn};
use support::process::without_hanging;

/// Long enough, as a rule, for a new thread to make its call.
const A_WHILE: Duration = Duration::from_millis(200);

const RECEIPT: Message =
    Message { msg_type: MsgType::Quittance, estampille: 2, emetteur: 2 };

/// Keeps every guard open, but reads none before `start` disconnects.
struct Recorder {
    start: Receiver<()>,
    accepted: Sender<&'static str>,
}

impl Rules for Recorder {
    fn may_ask(&self) -> bool {
        self.start.recv().is_err()
    }

    fn sc_accorde(&self) -> bool {
        true
    }

    fn demande(&mut self, _: Sent) {
        self.accepted.send("demande").unwrap();
    }

    fn attente(&mut self) {
        self.accepted.send("attente").unwrap();
    }

    fn fin(&mut self, _: Sent) {
        self.accepted.send("fin").unwrap();
    }

    fn recoit(&mut self, _: Message, _: Sent) {
        self.accepted.send("recoit").unwrap();
    }
}

/// Five callers of each entry get `time` to queue before the select starts.
fn order_of_accepts(time: Duration) -> Vec<&'static str> {
    let ((go, start), (accepted, order)) = (bounded(0), unbounded());
    let (site, recoit, _) = spawn(Recorder { start, accepted }, |_, _| {});
    thread::scope(|scope| {
        for _ in 0..5 {
            scope.spawn(|| call(&recoit, RECEIPT));
            scope.spawn(|| site.fin());
            scope.spawn(|| site.attente());
            scope.spawn(|| site.demande());
        }
        thread::sleep(time);
        drop(go);
    });
    order.iter().take(20).collect()
}

#[test]
#[ignore = "waits for callers to queue"]
fn of_several_callers_the_first_open_arm_goes_first() {
    let biased =
        ["demande", "attente", "fin", "recoit"].map(|e| [e; 5]).concat();
    // A blocked sender cannot be seen, so a slow machine gets more time. An
    // unbiased select gives this order less than once in a million tries.
    let mut tries =
        [1, 4, 16, 64].iter().map(|&n| order_of_accepts(n * A_WHILE));
    assert!(tries.any(|order| order == biased));
}

/// An entry whose callers have gone is always ready, and taking it ends the
/// site. So a site that still serves `recoit`, its last arm, has skipped the
/// other three.
#[test]
fn every_guard_is_closed_while_a_request_waits_for_its_grant() {
    without_hanging(|| {
        // Site 3 never answers.
        let (site, recoit, _) = spawn(Site::new(1, 3), |_, _| {});
        site.demande().unwrap();
        drop(site);
        // The select that takes the first call may have begun before the drop.
        assert_eq!([RECEIPT; 2].map(|it| call(&recoit, it)), [Ok(()); 2]);
    });
}

#[test]
fn a_grant_opens_attente_and_fin_and_fin_opens_demande_again() {
    without_hanging(|| {
        let (site, recoit, _) = spawn(Site::new(1, 2), |_, _| {});
        site.demande().unwrap();
        call(&recoit, RECEIPT).unwrap();
        assert_eq!([site.attente(), site.fin(), site.demande()], [Ok(()); 3]);
    });
}

#[test]
fn fin_beside_a_guard_lets_a_second_guard_in() {
    without_hanging(|| {
        let network = Network::new(2);
        let (one, two) = (network.site(1), network.site(2));
        let _first = one.lock().unwrap();
        one.fin().unwrap();
        let second = two.lock();
        assert!(second.is_ok());
        // Site 1's `fin` is now closed, so only this lets `_first` be dropped.
        assert_eq!(network.end(), Ok(()));
    });
}
