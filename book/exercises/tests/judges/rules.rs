//! The judges of `permission`, `planted-bug` and `ricart-agrawala`.

use std::collections::BTreeSet;

use exercises::Verdict;
use exercises::permission::judge;
use exercises::rules::{judge_lamport, judge_ricart_agrawala};
use lamport_rendezvous::lab::{Fault, Faulty};
use lamport_rendezvous::protocol::MsgType::{self, Quittance, Requete};
use lamport_rendezvous::protocol::{File, Message, Rules, Sent, SiteId, Stamp};

use crate::hang;

#[path = "../../solutions/permission.rs"]
mod permission;
#[path = "../../solutions/planted_bug.rs"]
mod planted_bug;
#[path = "../../solutions/ricart_agrawala.rs"]
mod ricart_agrawala;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Flaw {
    Flawless,
    NeverAsks,
    IgnoresStamps,
    ForgetsStamps,
    NoTiebreak,
    NeverDefers,
    ComparesWithClock,
    WaitsForTwo,
    KeepsDeferred,
    PingPong,
    Floods,
    ToItself,
    ToSiteZero,
    Forges,
    Panics,
    GuardPanics,
    Hangs,
}
use Flaw::*;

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
    flaw: Flaw,
}

impl Other {
    fn send(&self, msg_type: MsgType, to: SiteId, sent: Sent) {
        let (emetteur, to) = match self.flaw {
            ToItself => (self.me, self.me),
            ToSiteZero => (self.me, 0),
            Forges => (to, to),
            _ => (self.me, to),
        };
        let message = Message { msg_type, estampille: self.highest, emetteur };
        sent(message, to);
        if self.flaw == Floods {
            loop {
                sent(message, to)
            }
        }
    }
}

impl Rules for Other {
    fn may_ask(&self) -> bool {
        assert!(self.flaw != GuardPanics, "oops");
        self.ours.is_none() && self.flaw != NeverAsks
    }

    fn sc_accorde(&self) -> bool {
        self.agreed == self.peers
            || self.flaw == WaitsForTwo && self.agreed.len() >= 2
    }

    fn demande(&mut self, sent: Sent) {
        self.highest += 1;
        self.ours = Some(self.highest);
        self.peers.iter().for_each(|&j| self.send(Requete, j, sent));
    }

    fn fin(&mut self, sent: Sent) {
        match self.flaw {
            Panics => panic!("oops"),
            Hangs => hang(),
            _ => {}
        }
        self.owed.iter().for_each(|&j| self.send(Quittance, j, sent));
        self.ours = None;
        self.agreed.clear();
        if self.flaw != KeepsDeferred {
            self.owed.clear();
        }
    }

    fn recoit(&mut self, message: Message, sent: Sent) {
        let Message { msg_type, estampille: theirs, emetteur: j } = message;
        if self.flaw == PingPong {
            return self.send(Quittance, j, sent);
        }
        if msg_type != Requete {
            self.agreed.insert(j);
            return;
        }
        if self.flaw != ForgetsStamps {
            self.highest = self.highest.max(theirs);
        }
        let ahead = |ours| match self.flaw {
            IgnoresStamps => self.me < j || self.sc_accorde(),
            NoTiebreak => ours <= theirs,
            NeverDefers => false,
            ComparesWithClock => (self.highest, self.me) < (theirs, j),
            _ => ours < theirs || ours == theirs && self.me < j,
        };
        if self.ours.is_some_and(ahead) {
            self.owed.insert(j);
        } else {
            self.send(Quittance, j, sent);
        }
    }
}

fn other(flaw: Flaw) -> Verdict {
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
fn ricart_agrawala_passes_and_its_near_misses_fail() {
    const COSTLY: &str = "too many messages";
    verdicts! {
        judge_ricart_agrawala(ricart_agrawala::Node::new) => RIGHT;
        other(Flawless) => RIGHT;
        judge_ricart_agrawala(planted_bug::Node::new) => WRONG COSTLY, "allow 2";
        other(IgnoresStamps) => WRONG "N = 3", "violation";
        other(ForgetsStamps) => WRONG "violation";
        other(NeverDefers) => WRONG "violation";
        other(ComparesWithClock) => WRONG "violation";
        other(WaitsForTwo) => WRONG "N = 4", "violation";
        other(NoTiebreak) => WRONG "deadlock";
        other(KeepsDeferred) => WRONG COSTLY;
        other(PingPong) => WRONG "3  recoit", "livelock at step 1: site 2";
        other(Floods) => WRONG "over 100 messages in one step";
        other(NeverAsks) => WRONG "before any step", "`may_ask` is false";
        other(ToItself) => WRONG "site 2 sends a REQUETE to itself";
        other(ToSiteZero) => WRONG "to site 0, but sites count from 1 to 2";
        other(Forges) => WRONG "site 2 sends", "the sender, is 1";
        other(Panics) => WRONG "5  fin 2", "site 2 panicked", "oops";
        other(GuardPanics) => WRONG "before any step", "oops";
        other(Hangs) => NO_ANSWER "4  attente 2", "5  fin 2", "it loops";
    }
}

#[test]
fn the_mended_bug_passes_and_every_fault_of_a_site_fails() {
    let with = |fault| {
        judge_lamport(move |me, n| Faulty::sites(n, Some(fault)).remove(me - 1))
    };
    verdicts! {
        judge_lamport(planted_bug::Node::new) => RIGHT;
        with(Fault::Precedence) => WRONG "N = 3", "  7  attente", "violation";
        with(Fault::UnguardedDemande) => WRONG "`may_ask` is true";
        with(Fault::AckOverwrites) => WRONG "violation";
        with(Fault::NoTiebreak) => WRONG "deadlock";
        with(Fault::NoClockMerge) => WRONG "deadlock";
        judge_lamport(|_, _| -> Faulty { todo!() }) => WRONG "Making the sites";
    }
}

#[test]
fn the_mended_bug_differs_from_its_starter_in_one_line() {
    let code = |text: &'static str| -> Vec<_> {
        text.lines().filter(|line| !line.trim().starts_with("//")).collect()
    };
    let starter = code(include_str!("../../blanks/planted_bug.rs"));
    let solution = code(include_str!("../../solutions/planted_bug.rs"));
    assert_eq!(starter.len(), solution.len());
    assert_eq!(
        starter.iter().zip(&solution).filter(|(a, b)| a != b).count(),
        1
    );
}

/// Is `me` the earliest of these sites? A tie goes to the first of them.
fn first(me: SiteId, file: &File, of: impl Iterator<Item = SiteId>) -> bool {
    of.min_by_key(|&j| file[j].estampille) == Some(me)
}

#[test]
fn permission_passes_and_its_near_misses_fail() {
    let both_win_a_tie =
        |me, n, file: &File| first(me, file, [me].into_iter().chain(1..=n));
    let requests_alone = |me, n, file: &File| {
        first(me, file, (1..=n).filter(|&j| file[j].msg_type == Requete))
    };
    let neighbours_alone = |me: SiteId, n, file: &File| {
        first(me, file, (1..=n).filter(|&j| n < 4 || me.abs_diff(j) != 2))
    };
    verdicts! {
        judge(permission::permission) => RIGHT "with up to 3", "4 sites";
        judge(|me, n, file| first(me, file, (1..=n).rev())) => RIGHT;
        judge(|_, _, _| false) => WRONG "deadlock";
        judge(both_win_a_tie) => WRONG "violation";
        judge(requests_alone) => WRONG "violation";
        judge(neighbours_alone) => WRONG "N = 4", "violation";
        judge(|me, n, file| first(me, file, 0..n)) => WRONG "Sites count from 1";
        judge(|_, n, f| f.slots()[n].estampille > 0) => WRONG "counts from 0";
    }
}
