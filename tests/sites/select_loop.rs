//! The port's select loop: which call it takes, and which it leaves waiting.
//!
//! Nobody can see that a caller waits at a rendezvous. So these tests give the
//! loop channels with buffers, in which every call waits before the loop starts.

#[path = "../../src/port/exclusion_mutuelle.rs"]
#[allow(dead_code, reason = "only its loop is used")]
mod port;

use crossbeam_channel::unbounded;
use lamport_rendezvous::protocol::{Message, MsgType, Rules, Sent, Site};
use lamport_rendezvous::{Call, Error, Network, call, spawn};
use support::process::without_hanging;

const RECEIPT: Message =
    Message { msg_type: MsgType::Quittance, estampille: 2, emetteur: 2 };

/// Rules whose guards never change, and which note each accept.
#[derive(Default)]
struct Recorder {
    may_ask: bool,
    sc_accorde: bool,
    accepted: Vec<&'static str>,
}

impl Rules for Recorder {
    fn may_ask(&self) -> bool {
        self.may_ask
    }

    fn sc_accorde(&self) -> bool {
        self.sc_accorde
    }

    fn demande(&mut self, _: Sent) {
        self.accepted.push("demande");
    }

    fn attente(&mut self) {
        self.accepted.push("attente");
    }

    fn fin(&mut self, _: Sent) {
        self.accepted.push("fin");
    }

    fn recoit(&mut self, _: Message, _: Sent) {
        self.accepted.push("recoit");
    }
}

/// What the loop accepts, in order, when `calls` calls wait at every entry.
fn accepts(calls: usize, mut site: Recorder) -> Vec<&'static str> {
    let (call_demande, demande) = unbounded();
    let (call_attente, attente) = unbounded();
    let (call_fin, fin) = unbounded();
    let (call_recoit, recoit) = unbounded();
    for _ in 0..calls {
        let (reply, _) = unbounded();
        call_recoit.send(Call { arguments: RECEIPT, reply }).unwrap();
        for entry in [&call_fin, &call_attente, &call_demande] {
            entry.send(()).unwrap();
        }
    }
    drop(call_recoit); // The loop ends when it finds `recoit` empty.
    port::serve(&mut site, (demande, attente, fin, recoit), &mut |_, _| {});
    site.accepted
}

#[test]
fn of_several_waiting_calls_the_first_open_arm_goes_first() {
    let all_open =
        Recorder { may_ask: true, sc_accorde: true, accepted: vec![] };
    // With ten calls of each, a select that chose at random could not pass.
    let in_order = ["demande", "attente", "fin", "recoit"].map(|it| [it; 10]);
    assert_eq!(accepts(10, all_open), in_order.concat());
}

#[test]
fn a_site_that_may_ask_leaves_attente_and_fin_waiting() {
    let idle = Recorder { may_ask: true, ..Recorder::default() };
    assert_eq!(accepts(1, idle), ["demande", "recoit"]);
}

#[test]
fn a_site_that_waits_for_its_grant_accepts_only_recoit() {
    assert_eq!(accepts(1, Recorder::default()), ["recoit"]);
}

#[test]
fn a_granted_site_leaves_demande_waiting() {
    let granted = Recorder { sc_accorde: true, ..Recorder::default() };
    assert_eq!(accepts(1, granted), ["attente", "fin", "recoit"]);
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
