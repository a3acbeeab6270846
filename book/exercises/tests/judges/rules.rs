//! The judges of `planted-bug` and `ricart-agrawala`.

use std::collections::BTreeSet;

use exercises::Verdict;
use exercises::rules::{judge_lamport, judge_ricart_agrawala};
use lamport_rendezvous::lab::{Fault, Faulty};
use lamport_rendezvous::protocol::MsgType::{self, Libere, Quittance, Requete};
use lamport_rendezvous::protocol::{Message, Rules, Sent, Site, SiteId, Stamp};

use crate::{hang, no_answer, right, wrong};

#[path = "../../solutions/planted_bug.rs"]
mod planted_bug;
#[path = "../../solutions/ricart_agrawala.rs"]
mod ricart_agrawala;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Flaw {
    NeverAsks,
    AsksTwice,
    NeverGrants,
    AlwaysGrants,
    IgnoresStamps,
    ForgetsStamps,
    NoTiebreak,
    NeverDefers,
    ComparesWithClock,
    WaitsForTwo,
    KeepsDeferred,
    Releases,
    PingPong,
    Floods,
    ToItself,
    ToSiteZero,
    ToSiteNine,
    Forges,
    Panics,
    GuardPanics,
    Hangs,
}

/// A second Ricart-Agrawala, with no clock: a request is numbered above every
/// request seen.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Other {
    me: SiteId,
    peers: BTreeSet<SiteId>,
    highest: Stamp,
    ours: Option<Stamp>,
    agreed: BTreeSet<SiteId>,
    owed: BTreeSet<SiteId>,
    flaw: Option<Flaw>,
}

impl Other {
    fn has(&self, flaw: Flaw) -> bool {
        self.flaw == Some(flaw)
    }

    fn send(&self, msg_type: MsgType, to: SiteId, sent: Sent) {
        let (emetteur, to) = match self.flaw {
            Some(Flaw::ToItself) => (self.me, self.me),
            Some(Flaw::ToSiteZero) => (self.me, 0),
            Some(Flaw::ToSiteNine) => (self.me, 9),
            Some(Flaw::Forges) => (to, to),
            _ => (self.me, to),
        };
        let message = Message { msg_type, estampille: self.highest, emetteur };
        sent(message, to);
        while self.has(Flaw::Floods) {
            sent(message, to);
        }
    }
}

impl Rules for Other {
    fn may_ask(&self) -> bool {
        assert!(!self.has(Flaw::GuardPanics), "oops");
        !self.has(Flaw::NeverAsks)
            && (self.ours.is_none() || self.has(Flaw::AsksTwice))
    }

    fn sc_accorde(&self) -> bool {
        !self.has(Flaw::NeverGrants)
            && (self.agreed == self.peers
                || self.has(Flaw::WaitsForTwo) && self.agreed.len() >= 2
                || self.has(Flaw::AlwaysGrants))
    }

    fn demande(&mut self, sent: Sent) {
        self.highest += 1;
        self.ours = Some(self.highest);
        self.peers.iter().for_each(|&j| self.send(Requete, j, sent));
    }

    fn fin(&mut self, sent: Sent) {
        match self.flaw {
            Some(Flaw::Panics) => panic!("oops"),
            Some(Flaw::Hangs) => hang(),
            Some(Flaw::Releases) => {
                self.peers.iter().for_each(|&j| self.send(Libere, j, sent));
            }
            _ => {}
        }
        self.owed.iter().for_each(|&j| self.send(Quittance, j, sent));
        self.ours = None;
        self.agreed.clear();
        if !self.has(Flaw::KeepsDeferred) {
            self.owed.clear();
        }
    }

    fn recoit(&mut self, message: Message, sent: Sent) {
        let Message { msg_type, estampille: theirs, emetteur: j } = message;
        if self.has(Flaw::PingPong) {
            return self.send(Quittance, j, sent);
        }
        if msg_type != Requete {
            self.agreed.insert(j);
            return;
        }
        if !self.has(Flaw::ForgetsStamps) {
            self.highest = self.highest.max(theirs);
        }
        let ahead = |ours| match self.flaw {
            Some(Flaw::IgnoresStamps) => self.me < j || self.sc_accorde(),
            Some(Flaw::NoTiebreak) => ours <= theirs,
            Some(Flaw::NeverDefers) => false,
            Some(Flaw::ComparesWithClock) => {
                (self.highest, self.me) < (theirs, j)
            }
            _ => ours < theirs || ours == theirs && self.me < j,
        };
        if self.ours.is_some_and(ahead) {
            self.owed.insert(j);
        } else {
            self.send(Quittance, j, sent);
        }
    }
}

fn other(flaw: impl Into<Option<Flaw>>) -> Verdict {
    let flaw = flaw.into();
    judge_ricart_agrawala(move |me, n| Other {
        me,
        peers: (1..=n).filter(|&j| j != me).collect(),
        highest: 0,
        ours: None,
        agreed: BTreeSet::new(),
        owed: BTreeSet::new(),
        flaw,
    })
}

#[test]
fn the_mended_bug_passes() {
    right(judge_lamport(planted_bug::Node::new));
}

#[test]
fn the_mended_bug_differs_from_its_starter_in_one_line() {
    let code = |text: &'static str| -> Vec<_> {
        text.lines().filter(|line| !line.trim().starts_with("//")).collect()
    };
    let starter = code(include_str!("../../starters/planted_bug.rs"));
    let solution = code(include_str!("../../solutions/planted_bug.rs"));
    assert_eq!(starter.len(), solution.len());
    assert_eq!(
        starter.iter().zip(&solution).filter(|(a, b)| a != b).count(),
        1
    );
}

#[test]
fn the_port_is_right_at_three_messages_and_wrong_at_two() {
    right(judge_lamport(Site::new));
    let verdict = judge_ricart_agrawala(Site::new);
    wrong(verdict, &["sends LIBERE", "too many messages: 3", "allow 2"]);
}

#[test]
fn every_fault_of_a_site_fails() {
    for (fault, why) in [
        (Fault::Precedence, "violation"),
        (Fault::UnguardedDemande, "`may_ask` is true"),
        (Fault::AckOverwrites, "violation"),
        (Fault::NoTiebreak, "deadlock"),
        (Fault::NoClockMerge, "deadlock"),
    ] {
        let new = move |me, n| Faulty::sites(n, Some(fault)).remove(me - 1);
        wrong(judge_lamport(new), &[why]);
    }
}

#[test]
fn ricart_agrawala_passes() {
    right(judge_ricart_agrawala(ricart_agrawala::Node::new));
}

#[test]
fn another_ricart_agrawala_passes() {
    right(other(None));
}

#[test]
fn the_guards_are_not_trusted() {
    wrong(other(Flaw::NeverAsks), &["before any step", "`may_ask` is false"]);
    wrong(other(Flaw::AsksTwice), &["1  demande 2", "`may_ask` is true"]);
    wrong(other(Flaw::NeverGrants), &["deadlock"]);
    wrong(other(Flaw::AlwaysGrants), &["violation"]);
}

#[test]
fn the_near_misses_fail() {
    wrong(other(Flaw::IgnoresStamps), &["N = 3", "violation"]);
    wrong(other(Flaw::ForgetsStamps), &["violation"]);
    wrong(other(Flaw::NeverDefers), &["violation"]);
    wrong(other(Flaw::ComparesWithClock), &["violation"]);
    wrong(other(Flaw::WaitsForTwo), &["N = 4", "violation"]);
    wrong(other(Flaw::NoTiebreak), &["deadlock"]);
    wrong(other(Flaw::KeepsDeferred), &["too many messages"]);
}

#[test]
fn the_judge_counts_the_messages() {
    wrong(other(Flaw::Releases), &["4  attente 2", "too many messages"]);
    wrong(other(Flaw::PingPong), &["3  recoit", "too many messages"]);
    wrong(other(Flaw::Floods), &["over 100 messages in one step"]);
}

#[test]
fn a_message_needs_an_addressee_and_its_true_sender() {
    wrong(other(Flaw::ToItself), &["site 2 sends a REQUETE to itself"]);
    wrong(other(Flaw::ToSiteZero), &["to site 0, but sites count from 1 to 2"]);
    wrong(other(Flaw::ToSiteNine), &["to site 9"]);
    wrong(other(Flaw::Forges), &["site 2 sends", "the sender, is 1"]);
}

#[test]
fn a_panic_comes_with_its_schedule() {
    wrong(other(Flaw::Panics), &["5  fin 2", "site 2 panicked", "oops"]);
    wrong(other(Flaw::GuardPanics), &["before any step", "oops"]);
    let verdict = judge_lamport(|_, _| -> Site { todo!() });
    wrong(verdict, &["Making the sites panicked"]);
}

#[test]
fn an_endless_step_comes_with_its_schedule() {
    no_answer(other(Flaw::Hangs), &["4  attente 2", "5  fin 2", "it loops"]);
}
