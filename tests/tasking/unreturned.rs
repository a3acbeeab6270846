//! A master's body has failed, and its tasks keep the master from returning that.
//! It is the verdict only once the program has had its chance to handle it.

use std::time::Duration;

use lamport_rendezvous::explorer::{Exploration, Options, Verdict};

use crate::search::explore;
use crate::{explore_until, unhurried};

#[test]
fn a_failure_that_is_handled_after_a_sample_has_stopped_is_none() {
    let options = Options { max_steps: 400, ..unhurried() };
    let found =
        explore_until("unreturned handles-slowly", options, |it| it.runs > 10);
    assert_eq!(found.verdict(), Verdict::Inconclusive);
}

#[test]
fn a_failure_that_is_handled_once_a_late_task_has_moved_is_none() {
    let options = Options { max_steps: 100, ..unhurried() };
    let is_deep = |it: &Exploration| it.covered.is_some();
    let found =
        explore_until("unreturned handles-after-work", options, is_deep);
    assert_eq!(found.verdict(), Verdict::Inconclusive);
}

#[test]
fn a_failure_that_is_handled_once_a_sleeper_has_woken_is_none() {
    let found = explore("unreturned handles-beside-a-ticker", 100);
    assert_eq!(found.verdict(), Verdict::Ok);
}

#[test]
fn a_failure_that_is_never_returned_is_found_beside_a_sleeper() {
    let found = explore("unreturned fails-beside-a-sleeper", 100);
    assert_eq!(found.verdict(), Verdict::Failure);
    assert!(found.failure.unwrap().late.is_empty());
}

#[test]
fn a_failure_that_is_handled_after_the_deadline_is_none() {
    let options =
        Options { max_steps: 1, ..Options::with_time(Duration::ZERO) };
    let found = explore_until("unreturned handles-at-once", options, |_| false);
    assert_eq!(found.verdict(), Verdict::Inconclusive);
}

#[test]
fn a_run_that_ends_past_the_depth_is_no_sign_of_chance() {
    let options = Options { max_steps: 60, ..unhurried() };
    let is_enough = |it: &Exploration| it.has_diverged || it.covered >= Some(3);
    let found =
        explore_until("unreturned handles-or-ticks", options, is_enough);
    assert!(!found.has_diverged && found.failure.is_none());
}

#[test]
fn a_depth_at_which_a_masters_body_fails_is_never_said_to_be_covered() {
    let options = Options { max_steps: 60, ..unhurried() };
    let is_deep = |it: &Exploration| it.covered >= Some(2);
    let found =
        explore_until("unreturned fails-in-rare-order", options, is_deep);
    assert_eq!(found.verdict(), Verdict::Failure);
}

/// Nothing tells these tasks from ones that never end, but more steps.
#[test]
fn a_failure_that_rests_on_a_cut_says_so_and_more_steps_settle_it() {
    let report = |max_steps| {
        explore("unreturned handles-after-long-work", max_steps)
            .report(unhurried())
    };
    let (short, long) = (report(40), report(80));
    assert!(
        short.starts_with("failure") && short.ends_with("raise --max-steps."),
        "{short}"
    );
    assert!(long.starts_with("ok"), "{long}");
}
