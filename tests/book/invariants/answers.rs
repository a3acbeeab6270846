//! What the chapter's prose and answers say that a run does.

use lamport_rendezvous::lab::{
    Entry, Failure, Fault, Pick, Replay, Scenario, Step, World, built_in,
};
use lamport_rendezvous::protocol::MsgType::{Libere, Quittance, Requete};
use lamport_rendezvous::protocol::{Message, Rules, Sent, Site, Slot};

use crate::common;
use crate::invariants::history::{News, Run};
use crate::invariants::search::{State, search};

fn played<S: State>(mut state: S, steps: &[Step]) -> S {
    steps.iter().for_each(|&step| state.play(step));
    state
}

/// A built-in scenario's schedule up to step `last`, under `fault`.
fn up_to(name: &str, last: usize, fault: Option<Fault>) -> Run {
    let scenario = built_in(name).unwrap();
    played(Run::start(scenario.sites, fault), &scenario.steps[..last])
}

fn demande(site: usize) -> Step {
    Step { site, entry: Entry::Demande }
}

#[test]
fn a_slot_keeps_a_request_although_a_later_message_has_come() {
    let tie = built_in("tie").unwrap();
    let step = Replay::new(&tie).unwrap().nth(6 - 1).unwrap();
    let receipt = Message { msg_type: Quittance, estampille: 2, emetteur: 2 };
    assert_eq!(step.entry, Entry::Recoit(receipt));
    assert_eq!(step.site.file[2], Slot::new(Requete, 1));
}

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

#[test]
fn the_clock_condition_fails_at_a_release() {
    let scenario = built_in("while-inside").unwrap();
    let events: Vec<_> = Replay::new(&scenario).unwrap().collect();
    let (answer, release) = (&events[6 - 1], &events[8 - 1]);
    // Two steps of one site, so the first happened before the second.
    assert_eq!(answer.site.me, release.site.me);
    let (answer, release) = (answer.sent[0].0, release.sent[0].0);
    assert_eq!((answer.msg_type, answer.estampille), (Quittance, 4));
    assert_eq!((release.msg_type, release.estampille), (Libere, 4));
}

#[test]
fn site_3_cannot_tell_a_silent_site_2_from_one_that_asked_first() {
    let idle = up_to("three-sites", 3, None);
    let asked = played(
        Run::start(3, None).after(demande(2)),
        &built_in("three-sites").unwrap().steps[..3],
    );
    assert_eq!(idle.site(3), asked.site(3));
    assert_eq!(asked.open, [(1, 2), (1, 3), (3, 1)]);

    let has_heard = |run: &Run| {
        !run.site(3).sc_accorde || run.site(3).file[2].estampille > 1
    };
    assert!(search(idle, &[0, 0, 0], has_heard).is_some());
}

#[test]
fn a_release_does_the_job_of_the_receipt_that_was_thrown_away() {
    let slot_and_grant = |last| {
        let run = up_to("tie", last, None);
        (run.site(2).file[1], run.site(2).sc_accorde)
    };
    assert_eq!(slot_and_grant(7), (Slot::new(Requete, 1), false));
    assert_eq!(slot_and_grant(9), (Slot::new(Libere, 3), true));

    let stored = up_to("tie", 7, Some(Fault::AckOverwrites));
    assert!(stored.world.host(1).inside && stored.site(2).sc_accorde);
}

#[test]
fn the_tie_needs_no_receipt_from_site_2() {
    let mut run = up_to("tie", 5, None);
    let saved = run.world.links.take(Pick { from: 2, skip: 0 }, 1);
    assert_eq!(saved.msg_type, Quittance);
    let end = played(run, &built_in("tie").unwrap().steps[6..]);
    assert!(end.open.is_empty() && end.world.links.is_empty());
}

#[test]
fn once_its_last_release_has_arrived_a_site_is_needed_for_its_receipts() {
    let finished = up_to("tie", 12, None);
    let asking = finished.after(demande(1));
    assert!(asking.steps().iter().all(|step| step.site == 2));
}

#[test]
fn a_deaf_clock_lets_a_request_overtake_one_that_it_has_seen() {
    let text = common::read("book/scenarios/overtaken.txt");
    let scenario = Scenario::parse(text.as_bytes()).unwrap();
    let start = News::start(scenario.sites, scenario.fault);
    let end = played(start, &scenario.steps);
    assert_eq!(end.overtaking, Some(((2, 1), (2, 3))));
    assert!(end.run.world.host(1).inside);
}
