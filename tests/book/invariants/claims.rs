//! The book's lemmas and theorems, under their names there.

use lamport_rendezvous::lab::{Entry, Fault, Step};
use lamport_rendezvous::protocol::MsgType::{self, Libere, Quittance, Requete};
use lamport_rendezvous::protocol::{SiteId, Slot, Stamp};

use crate::invariants::history::{News, Run};
use crate::invariants::search::State;

/// Does `holds(i, j)` for every two different sites?
fn all_pairs(run: &Run, holds: impl Fn(SiteId, SiteId) -> bool) -> bool {
    run.sites().all(|i| run.site(i).others().all(|j| holds(i, j)))
}

/// The stamps of the messages of one kind on a link.
fn in_flight(
    run: &Run,
    kind: MsgType,
    from: SiteId,
    to: SiteId,
) -> impl Iterator<Item = Stamp> {
    let link = run.world.links.between(from, to).iter();
    link.filter(move |m| m.msg_type == kind).map(|m| m.estampille)
}

fn rising_stamps(run: &Run) -> bool {
    all_pairs(run, |i, j| {
        let slot = [run.site(i).file[j].estampille].into_iter();
        let link = run.world.links.between(j, i).iter().map(|m| m.estampille);
        slot.chain(link).chain([run.site(j).time_logique]).is_sorted()
    })
}

fn no_hidden_request(run: &Run) -> bool {
    all_pairs(run, |i, j| {
        run.requests(j).all(|t| {
            run.site(i).file[j] == Slot::new(Requete, t)
                || in_flight(run, Requete, j, i).any(|stamp| stamp == t)
        })
    })
}

fn current_grant(run: &Run) -> bool {
    run.sites().all(|i| {
        let site = run.site(i);
        let later = |t, j| (t, i) < (site.file[j].estampille, j);
        let first = |t| site.others().all(|j| later(t, j));
        site.sc_accorde == run.requests(i).any(first)
    })
}

// ANCHOR: earliest
fn earliest_request(run: &Run) -> bool {
    let mut grants = run.sites().filter_map(|i| run.granted(i));
    grants.all(|granted| run.open.iter().all(|&open| granted <= open))
}
// ANCHOR_END: earliest

fn lasting_grant(run: &Run) -> bool {
    // A step changes no site but its own.
    let mut steps = run.steps().into_iter();
    steps.all(|step| {
        !run.site(step.site).sc_accorde
            || step.entry == Entry::Fin
            || run.after(step).site(step.site).sc_accorde
    })
}

fn no_stale_request(run: &Run) -> bool {
    all_pairs(run, |i, j| {
        let slot = run.site(i).file[j];
        let mut kinds =
            run.world.links.between(j, i).iter().map(|m| m.msg_type);
        slot.msg_type != Requete
            || run.open.contains(&(slot.estampille, j))
            || kinds.find(|&kind| kind != Quittance) == Some(Libere)
    })
}

fn later_answer(run: &Run) -> bool {
    all_pairs(run, |i, j| {
        let slot = run.site(i).file[j];
        run.requests(i).all(|t| {
            in_flight(run, Requete, i, j).any(|stamp| stamp == t)
                || in_flight(run, Quittance, j, i).any(|stamp| stamp > t)
                || slot.msg_type == Requete
                || slot.estampille > t
        })
    })
}

fn clock_ahead(run: &Run) -> bool {
    all_pairs(run, |i, j| {
        run.site(i).file[j].estampille <= run.site(i).time_logique
    })
}

/// How many user calls site i can accept from here without a `recoit`, if its
/// users never tire of asking. Counts no further than `limit`.
pub fn calls_in_a_row(run: &Run, i: SiteId, limit: usize) -> usize {
    let calls = Entry::OF_USER.into_iter();
    calls
        .filter(|&entry| limit > 0 && run.world.host(i).allows(entry).is_ok())
        .map(|entry| run.after(Step { site: i, entry }))
        .map(|next| 1 + calls_in_a_row(&next, i, limit - 1))
        .max()
        .unwrap_or(0)
}

fn three_calls(run: &Run) -> bool {
    run.world.hosts.len() == 1
        || run.sites().all(|i| calls_in_a_row(run, i, 4) <= 3)
}

pub fn mutual_exclusion(run: &Run) -> bool {
    all_pairs(run, |i, j| {
        !(run.world.host(i).inside && run.world.host(j).inside)
    })
}

/// Neither an open request nor the next one of any site is ahead of a grant.
fn stamp_order(run: &Run) -> bool {
    all_pairs(run, |i, j| {
        let next = run.site(j).time_logique + 1;
        let theirs = run.requests(j).next().unwrap_or(next);
        let mine = run.site(i).file[i].estampille;
        !run.site(i).sc_accorde || (mine, i) < (theirs, j)
    })
}

/// The one claim that needs to know what happened before what.
pub fn order(news: &News) -> bool {
    news.overtaking.is_none()
}

/// What one state can show of Theorem 3: a request is open only while a site
/// is granted or a message is in flight. If not, and nobody asks again, it
/// stays open for ever.
pub fn no_starvation(run: &Run) -> bool {
    run.open.is_empty()
        || !run.world.links.is_empty()
        || run.sites().any(|i| run.site(i).sc_accorde)
}

/// A name in the book, the claim, and a fault under which it is false.
type Claim = (&'static str, fn(&Run) -> bool, Fault);

pub const CLAIMS: [Claim; 12] = [
    ("rising stamps", rising_stamps, Fault::Reordering),
    ("no hidden request", no_hidden_request, Fault::AckOverwrites),
    ("current grant", current_grant, Fault::NoTiebreak),
    ("earliest request", earliest_request, Fault::AckOverwrites),
    ("lasting grant", lasting_grant, Fault::UnguardedDemande),
    ("mutual exclusion", mutual_exclusion, Fault::Reordering),
    ("stamp order", stamp_order, Fault::AckOverwrites),
    ("no stale request", no_stale_request, Fault::Reordering),
    ("later answer", later_answer, Fault::NoClockMerge),
    ("no starvation", no_starvation, Fault::NoTiebreak),
    ("clock ahead", clock_ahead, Fault::NoClockMerge),
    ("three calls", three_calls, Fault::UnguardedDemande),
];

/// The book's statements in order: those above, and `order`.
pub const STATEMENTS: [(&str, &str); 13] = [
    ("Lemma 1", "rising stamps"),
    ("Lemma 2", "no hidden request"),
    ("Lemma 3", "current grant"),
    ("Lemma 4", "earliest request"),
    ("Lemma 5", "lasting grant"),
    ("Theorem 1", "mutual exclusion"),
    ("Theorem 2", "stamp order"),
    ("Corollary 1", "order"),
    ("Lemma 6", "no stale request"),
    ("Lemma 7", "later answer"),
    ("Theorem 3", "no starvation"),
    ("Lemma 8", "clock ahead"),
    ("Lemma 9", "three calls"),
];
