//! What the chapter says in passing or in an answer, and no trace shows.

use lamport_rendezvous::lab::{Failure, World};
use lamport_rendezvous::protocol::MsgType::{Libere, Quittance, Requete};
use lamport_rendezvous::protocol::{Message, Rules, Sent, Site};

use crate::invariants::claims::calls_in_a_row;
use crate::invariants::history::Run;
use crate::invariants::search::search;

/// Announces itself, and enters unless it has heard from somebody. Its wait
/// needs no step, because a message may take longer than any wait.
#[derive(Clone, Hash)]
struct Impatient {
    me: usize,
    announced: bool,
    heard: bool,
}

impl Rules for Impatient {
    fn may_ask(&self) -> bool {
        !self.announced
    }

    fn sc_accorde(&self) -> bool {
        self.announced && !self.heard
    }

    fn demande(&mut self, sent: Sent) {
        self.announced = true;
        let emetteur = self.me;
        let message = Message { msg_type: Requete, estampille: 0, emetteur };
        sent(message, 3 - self.me);
    }

    fn fin(&mut self, _: Sent) {
        self.announced = false;
    }

    fn recoit(&mut self, _: Message, _: Sent) {
        self.heard = true;
    }
}

#[test]
fn entering_after_a_silence_lets_two_in() {
    let site = |me| Impatient { me, announced: false, heard: false };
    let start = World::new(vec![site(1), site(2)]);
    let safe =
        |world: &World<_>| world.failure() != Some(Failure::Violation(1, 2));
    assert_eq!(search(start, &[1, 1], safe), None);
}

#[test]
fn a_clock_at_7_that_receives_3_and_12_stamps_its_request_14() {
    let mut site = Site::new(1, 2);
    site.time_logique = 7;
    for (estampille, clock) in [(3, 8), (12, 13)] {
        let message = Message { msg_type: Libere, estampille, emetteur: 2 };
        site.recoit(message, &mut |_, _| {});
        assert_eq!(site.time_logique, clock);
    }
    let mut stamps = Vec::new();
    site.demande(&mut |message, _| stamps.push(message.estampille));
    assert_eq!(stamps, [14]);
}

/// The correct rules, but no QUITTANCE leaves.
#[derive(Clone, Hash)]
struct NoReceipts(Site);

impl Rules for NoReceipts {
    fn may_ask(&self) -> bool {
        self.0.may_ask()
    }

    fn sc_accorde(&self) -> bool {
        self.0.sc_accorde()
    }

    fn demande(&mut self, sent: Sent) {
        self.0.demande(sent);
    }

    fn fin(&mut self, sent: Sent) {
        self.0.fin(sent);
    }

    fn recoit(&mut self, message: Message, _: Sent) {
        self.0.recoit(message, &mut |answer, _| {
            assert_eq!(answer.msg_type, Quittance);
        });
    }
}

fn without_receipts(n: usize) -> World<NoReceipts> {
    World::new((1..=n).map(|me| NoReceipts(Site::new(me, n))).collect())
}

#[test]
fn without_receipts_two_sites_are_still_never_inside() {
    for requests in [&[3, 3][..], &[1, 1, 1]] {
        let mut entered = false;
        let safe = |world: &World<_>| {
            entered |= world.hosts.iter().any(|host| host.inside);
            !matches!(world.failure(), Some(Failure::Violation(..)))
        };
        let start = without_receipts(requests.len());
        assert!(search(start, requests, safe).is_some() && entered);
    }
}

#[test]
fn without_receipts_one_site_that_wants_nothing_keeps_everybody_out() {
    let nobody = |world: &World<NoReceipts>| {
        world.hosts.iter().all(|host| !host.rules.sc_accorde())
    };
    assert!(search(without_receipts(3), &[1, 1, 0], nobody).is_some());
}

#[test]
fn three_calls_in_a_row_do_happen() {
    let at_most_two = |run: &Run| calls_in_a_row(run, 1, 4) <= 2;
    assert_eq!(search(Run::start(2, None), &[1, 0], at_most_two), None);
}

#[test]
fn a_lone_site_takes_calls_without_end_and_has_no_message_to_starve() {
    assert_eq!(calls_in_a_row(&Run::start(1, None), 1, 100), 100);
    let quiet = |run: &Run| run.world.links.is_empty();
    assert!(search(Run::start(1, None), &[3], quiet).is_some());
}
