//! The judges of `permission`, `planted-bug` and `ricart-agrawala`.

use exercises::Verdict;
use exercises::permission::judge;
use exercises::rules::{judge_lamport, judge_ricart_agrawala};
use lamport_rendezvous::lab::{Fault, Faulty};
use lamport_rendezvous::protocol::MsgType::Quittance;
use lamport_rendezvous::protocol::{File, Message, Rules, Sent, SiteId, Stamp};

use crate::hang;

#[path = "../../solutions/permission.rs"]
mod permission;
#[path = "../../solutions/planted_bug.rs"]
mod planted_bug;
#[path = "../../solutions/ricart_agrawala.rs"]
mod ricart_agrawala;

/// The solution, with a flaw in what it hears, says or decides.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Flawed {
    node: ricart_agrawala::Node,
    flaw: &'static str,
    request: Stamp,
    answers: usize,
}

impl Rules for Flawed {
    fn may_ask(&self) -> bool {
        assert!(self.flaw != "guard panics", "oops");
        self.node.may_ask() && self.flaw != "never asks"
    }

    fn sc_accorde(&self) -> bool {
        self.node.sc_accorde()
            || self.flaw == "waits for two" && self.answers > 1
    }

    fn demande(&mut self, sent: Sent) {
        self.answers = 0;
        self.node.demande(&mut |message, to| {
            self.request = message.estampille;
            match self.flaw {
                "to itself" => sent(message, message.emetteur),
                "to site 0" => sent(message, 0),
                "forges" => sent(Message { emetteur: to, ..message }, to),
                "floods" => (0..u64::MAX).for_each(|_| sent(message, to)),
                _ => sent(message, to),
            }
        });
    }

    fn fin(&mut self, sent: Sent) {
        match self.flaw {
            "panics" => panic!("oops"),
            "hangs" => hang(),
            _ => self.node.fin(sent),
        }
    }

    fn recoit(&mut self, mut message: Message, sent: Sent) {
        self.answers += usize::from(message.msg_type == Quittance);
        let (from, is_tie) =
            (message.emetteur, message.estampille == self.request);
        match self.flaw {
            "ping-pong" => {
                return sent(Message { emetteur: 3 - from, ..message }, from);
            }
            "no tie-break" => message.estampille += Stamp::from(is_tie),
            "ignores stamps" => {
                message.estampille =
                    self.request + Stamp::from(self.sc_accorde());
            }
            _ => {}
        }
        self.node.recoit(message, sent);
    }
}

fn with(flaw: &'static str) -> Verdict {
    judge_ricart_agrawala(move |me, n| {
        let node = ricart_agrawala::Node::new(me, n);
        Flawed { node, flaw, request: 0, answers: 0 }
    })
}

#[test]
fn ricart_agrawala_passes_and_its_near_misses_fail() {
    const COSTLY: &str = "too many messages";
    verdicts! {
        judge_ricart_agrawala(ricart_agrawala::Node::new) => RIGHT;
        judge_ricart_agrawala(planted_bug::Node::new) => WRONG COSTLY, "allow 2";
        with("ignores stamps") => WRONG "N = 3", "violation";
        with("waits for two") => WRONG "N = 4", "violation";
        with("no tie-break") => WRONG "deadlock";
        with("ping-pong") => WRONG "3  recoit", "livelock at step 1: site 2";
        with("floods") => WRONG "over 100 messages in one step";
        with("never asks") => WRONG "before any step", "`may_ask` is false";
        with("to itself") => WRONG "site 2 sends a REQUETE to itself";
        with("to site 0") => WRONG "to site 0, but sites count from 1 to 2";
        with("forges") => WRONG "site 2 sends", "the sender, is 1";
        with("panics") => WRONG "5  fin 2", "site 2 panicked", "oops";
        with("guard panics") => WRONG "before any step", "oops";
        with("hangs") => NO_ANSWER "4  attente 2", "5  fin 2", "it loops";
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
    let starter = code(include_str!("../../starters/planted_bug.rs"));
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
    let neighbours_alone = |me: SiteId, n, file: &File| {
        first(me, file, (1..=n).filter(|&j| n < 4 || me.abs_diff(j) != 2))
    };
    verdicts! {
        judge(permission::permission) => RIGHT "with up to 3", "4 sites";
        judge(|me, n, file| first(me, file, (1..=n).rev())) => RIGHT;
        judge(|_, _, _| false) => WRONG "deadlock";
        judge(both_win_a_tie) => WRONG "violation";
        judge(neighbours_alone) => WRONG "N = 4", "violation";
        judge(|me, n, file| first(me, file, 0..n)) => WRONG "Sites count from 1";
        judge(|_, n, f| f.slots()[n].estampille > 0) => WRONG "counts from 0";
    }
}
