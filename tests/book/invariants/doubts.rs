//! The two doubts that "Why it works" answers.

use lamport_rendezvous::lab::{
    Entry, Failure, Fault, Replay, Scenario, Verdict, World,
};
use lamport_rendezvous::protocol::MsgType::{Quittance, Requete};
use lamport_rendezvous::protocol::{Message, Rules, Sent, Site, Slot};

use crate::common;
use crate::invariants::search::{State, search};

/// No site that is inside has an earlier request on its way to it.
fn nothing_earlier_is_coming(world: &World) -> bool {
    world.hosts.iter().filter(|host| host.inside).all(|host| {
        let site: &Site = host.rules.as_ref();
        let own = (site.file[site.me].estampille, site.me);
        site.others()
            .flat_map(|j| world.links.between(j, site.me))
            .filter(|message| message.msg_type == Requete)
            .all(|request| own < (request.estampille, request.emetteur))
    })
}

#[test]
fn only_reordering_brings_an_earlier_request_to_a_site_that_is_inside() {
    let never = |requests: &[u8], fault| {
        let start = World::start(requests.len(), fault);
        search(start, requests, nothing_earlier_is_coming).is_some()
    };
    assert!(never(&[3, 3], None));
    assert!(never(&[1, 1, 0], None));
    assert!(!never(&[1, 1], Some(Fault::Reordering)));
}

#[test]
fn a_request_that_was_made_sooner_can_reach_a_site_that_is_inside() {
    let text = common::read("book/scenarios/asked-before.txt");
    let scenario = Scenario::parse(text.as_bytes()).unwrap();
    let mut replay = Replay::new(&scenario).unwrap();
    let events: Vec<_> = replay.by_ref().collect();
    assert_eq!(replay.verdict, Verdict(None));

    let step = |n: usize| (events[n - 1].site.me, events[n - 1].entry);
    let request = Message { msg_type: Requete, estampille: 4, emetteur: 2 };
    assert_eq!(events[6 - 1].sent, [(request, 1)]);
    assert_eq!(step(7), (1, Entry::Demande));
    assert_eq!(step(9), (1, Entry::Attente));
    assert_eq!(step(10), (1, Entry::Recoit(request)));
    let site = &events[10 - 1].site;
    assert_eq!((site.file[1], site.sc_accorde), (Slot::new(Requete, 3), true));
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

    let two_steps = b"sites 2\ndemande 1\nrecoit 2 from 1";
    let steps = Scenario::parse(two_steps).unwrap().steps;
    let end = without_receipts(2).after(steps[0]).after(steps[1]);
    assert_eq!(end.failure(), Some(Failure::Deadlock(1)));
}
