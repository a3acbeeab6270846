use exercises::permission::{Permission, judge};
use lamport_rendezvous::protocol::File;
use lamport_rendezvous::protocol::MsgType::Requete;

use crate::{right, says, wrong};

#[path = "../../solutions/permission.rs"]
mod solution;

#[test]
fn the_solution_passes() {
    let covered = judge(solution::permission).unwrap();
    says(&covered, &["2 sites, with up to 3", "3 sites", "4 sites"]);
}

#[test]
fn ties_may_go_to_the_higher_number() {
    right(judge(|me, n, file| {
        (1..=n).rev().min_by_key(|&j| file[j].estampille) == Some(me)
    }));
}

#[test]
fn never_and_always_fail() {
    wrong(judge(|_, _, _| false), &["deadlock"]);
    wrong(judge(|_, _, _| true), &["violation"]);
}

#[test]
fn line_33_without_parentheses_fails_with_three_sites() {
    let verdict = judge(|me, n, file| {
        (1..=n).filter(|&j| j != me).fold(true, |accord, j| {
            let (mine, theirs) = (file[me].estampille, file[j].estampille);
            accord && mine < theirs || mine == theirs && me < j
        })
    });
    wrong(verdict, &["N = 3", "  7  attente", "violation"]);
}

#[test]
fn a_tie_needs_exactly_one_winner() {
    let nobody = judge(|me, n, file| {
        (1..=n).all(|j| j == me || file[me].estampille < file[j].estampille)
    });
    wrong(nobody, &["deadlock"]);
    let both = judge(|me, n, file| {
        (1..=n).all(|j| file[me].estampille <= file[j].estampille)
    });
    wrong(both, &["violation"]);
}

#[test]
fn comparing_with_requests_alone_fails() {
    let verdict = judge(|me, n, file| {
        let rivals = (1..=n).filter(|&j| file[j].msg_type == Requete);
        rivals.min_by_key(|&j| file[j].estampille) == Some(me)
    });
    wrong(verdict, &["violation"]);
}

#[test]
fn a_panic_comes_with_its_schedule() {
    let verdict = judge(|_, _, _| todo!());
    wrong(verdict, &["1  demande 2", "site 2 panicked at", "not yet impl"]);
}

#[test]
fn counting_from_zero_is_named() {
    let verdict = judge(|_, n, file| (0..n).all(|j| file[j].estampille > 0));
    wrong(verdict, &["site 2 panicked at", "Sites count from 1"]);
    let verdict = judge(|_, n, file| file.slots()[n].estampille > 0);
    wrong(verdict, &["a slice counts from 0"]);
}

#[test]
fn heeding_too_few_sites_fails_with_four() {
    fn ahead(
        me: usize,
        file: &File,
        mut of: impl Iterator<Item = usize>,
    ) -> bool {
        of.all(|j| (file[me].estampille, me) <= (file[j].estampille, j))
    }
    let answers: [Permission; 3] = [
        |me, n, file| {
            ahead(me, file, [me % n + 1, (me + n - 2 + n) % n + 1].into_iter())
        },
        |me, n, file| ahead(me, file, (1..=n).take(3)),
        |me, n, file| {
            ahead(me, file, (1..=n).rev().filter(|&j| j != me).take(2))
        },
    ];
    for answer in answers {
        wrong(judge(answer), &["N = 4", "violation"]);
    }
}
