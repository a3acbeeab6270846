//! The port's select loop: which call it takes, and which it leaves waiting.

use std::thread;
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, bounded, unbounded};
use lamport_rendezvous::protocol::{Message, MsgType, Rules, Sent, Site};
use lamport_rendezvous::{Error, Network, call, spawn};
use support::process::without_hanging;

/// Long enough for an open entry to accept. A slow machine can only make a
/// test that waits for this miss a fault, never fail.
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

#[test]
#[ignore = "waits to see a hang"]
fn attente_and_fin_are_closed_until_the_site_is_granted() {
    without_hanging(|| {
        let (site, recoit, _) = spawn(Site::new(1, 2), |_, _| {});
        site.demande().unwrap();
        let site = &site;
        thread::scope(move |scope| {
            let fin = scope.spawn(|| site.fin());
            let attente = scope.spawn(|| site.attente());
            thread::sleep(A_WHILE);
            let accepted = [attente.is_finished(), fin.is_finished()];
            call(&recoit, RECEIPT).unwrap();
            let left = fin.join().unwrap();
            drop(recoit); // Frees `attente`, if `fin` went first.
            assert_eq!((accepted, left), ([false, false], Ok(())));
        });
    });
}

#[test]
#[ignore = "waits to see a hang"]
fn fin_beside_a_guard_lets_a_second_guard_in_and_hangs_the_drop() {
    without_hanging(|| {
        let network = Network::new(2);
        let (one, two) = (network.site(1), network.site(2));
        let first = one.lock().unwrap();
        one.fin().unwrap();
        let _second = two.lock().unwrap();
        thread::scope(|scope| {
            let dropping = scope.spawn(|| drop(first));
            thread::sleep(A_WHILE);
            assert!(!dropping.is_finished());
            assert_eq!(network.end(), Ok::<_, Error>(()));
        });
    });
}
