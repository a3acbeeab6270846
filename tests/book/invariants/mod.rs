//! The book's chapter on the algorithm: its lemmas, checked in every state of
//! small systems, its table of faults, and the answers to its questions.

mod answers;
mod claims;
mod faults;
mod history;
mod queue;
mod search;

use claims::{CLAIMS, STATEMENTS, order};
use history::{News, Run};
use search::search;

use crate::common;

/// Checks every claim under the correct rules, and counts the states.
fn states_where_all_hold(requests: &[u8]) -> Option<usize> {
    search(Run::start(requests.len(), None), requests, |run| {
        for (name, holds, _) in CLAIMS {
            assert!(holds(run), "`{name}` is false in {run:#?}");
        }
        true
    })
}

#[test]
fn every_claim_holds_in_small_systems() {
    assert_eq!(states_where_all_hold(&[3]), Some(10));
    assert_eq!(states_where_all_hold(&[1, 1]), Some(104));
    assert_eq!(states_where_all_hold(&[2, 2]), Some(2_105));
    assert_eq!(states_where_all_hold(&[3, 3]), Some(14_060));
    assert_eq!(states_where_all_hold(&[1, 1, 0]), Some(2_446));
    assert_eq!(states_where_all_hold(&[0, 0, 0, 2]), Some(110));
}

#[test]
#[ignore = "slow"]
fn every_claim_holds_when_three_sites_ask() {
    assert_eq!(states_where_all_hold(&[1, 1, 1]), Some(968_853));
}

#[test]
fn each_claim_is_false_under_some_fault() {
    for (name, holds, fault) in CLAIMS {
        let breaks = |requests: &[u8]| {
            let start = Run::start(requests.len(), Some(fault));
            search(start, requests, holds).is_none()
        };
        let broken = breaks(&[2, 2]) || breaks(&[1, 1, 0]);
        assert!(broken, "`{name}` survives {fault}");
    }
}

#[test]
fn no_request_overtakes_one_that_happened_before_it() {
    for requests in [&[3, 3][..], &[1, 1, 0], &[0, 1, 1]] {
        let start = News::start(requests.len(), None);
        assert!(search(start, requests, order).is_some(), "{requests:?}");
    }
}

#[test]
fn the_book_states_exactly_these_claims() {
    let pages = common::read("book/src/algorithm/proof.md")
        + &common::read("book/src/algorithm/bias.md");
    let kinds = ["**Lemma ", "**Theorem ", "**Corollary "];
    let is_statement =
        |line: &&str| kinds.iter().any(|it| line.starts_with(it));
    let stated: Vec<_> = pages.lines().filter(is_statement).collect();
    assert_eq!(stated.len(), STATEMENTS.len(), "{stated:#?}");
    for (line, (number, name)) in stated.into_iter().zip(STATEMENTS) {
        assert!(line.starts_with(&format!("**{number} ({name}).")), "{line}");
    }
    let names = STATEMENTS.into_iter().map(|(_, name)| name);
    let of_one_state: Vec<_> = names.filter(|&name| name != "order").collect();
    assert_eq!(of_one_state, CLAIMS.map(|(name, ..)| name));
}
