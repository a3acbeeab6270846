//! The search itself: how many runs it takes, and what it finds past its bounds.

use std::ops::ControlFlow::{Break, Continue};

use lamport_rendezvous::explorer::{self, Exploration, Options, Verdict};

use crate::{explore_until, program, unhurried};

/// No search here needs 500 runs to find what it is to find.
pub fn explore(words: &str, max_steps: usize) -> Exploration {
    explore_until(words, Options { max_steps, ..unhurried() }, |it| {
        it.runs > 500
    })
}

#[track_caller]
fn assert_fails(words: &str, max_steps: usize, cause: &str) {
    let report = explore(words, max_steps).report(unhurried());
    assert!(
        report.starts_with("failure") && report.contains(cause),
        "{report}"
    );
}

/// A search that skips too little is still right, so only its counts show that.
#[test]
fn what_each_search_costs() {
    let mut table = String::from("schedules  runs  outputs  cut by\n");
    let scripts =
        [3, 4, 7, 9, 12, 13, 15].map(|seed| format!("random {seed} 3"));
    let named = [
        "conditional",
        "timed",
        "else",
        "count",
        "lost-update",
        "polls",
        "subtle retries",
        "subtle two-delays",
        "subtle late-trigger",
        "subtle refused-poll",
        "subtle exit-after-look",
        "subtle counted-polls",
        "subtle peterson",
        "subtle polled-count",
        "bounded looks-then-exits",
        "bounded counts-then-calls",
        "bounded spins-until-a-time-out",
        "bounded aborts-a-poller",
        "bounded polls-two-counts",
    ];
    for words in named.into_iter().chain(scripts.iter().map(String::as_str)) {
        for time_outs in [None, Some(1)] {
            let options = Options { time_outs, max_steps: 200, ..unhurried() };
            let found = explore_until(words, options, |it| it.runs > 500);
            assert_eq!(found.verdict(), Verdict::Ok, "{words}");
            let Exploration {
                schedules, runs, outputs, bounds_met: met, ..
            } = found;
            let bounds =
                [(met.time_outs, "time-outs"), (met.polling, "polling")];
            let cuts =
                Vec::from_iter(bounds.iter().filter(|it| it.0).map(|it| it.1));
            table += &format!(
                "{schedules:9}{runs:6}{:9}  {:20}{words}{}\n",
                outputs.len(),
                cuts.join(", "),
                time_outs.map_or("", |_| " --time-outs 1"),
            );
        }
    }
    insta::assert_snapshot!(table);
}

#[test]
fn what_each_depth_costs() {
    let mut table = String::new();
    for words in ["endless ticks", "endless idle", "lab token-ring"] {
        let mut runs = vec![];
        let options = Options { max_steps: 30, ..unhurried() };
        let progress = |it: &Exploration| {
            if it.covered > Some(runs.len()) {
                runs.push(it.runs);
            }
            if runs.len() < 2 && it.runs < 500 {
                Continue(())
            } else {
                Break(())
            }
        };
        explorer::explore(&program(words), options, progress).unwrap();
        table += &format!("{words}: depths 1 and 2 after {runs:?} runs\n");
    }
    insta::assert_snapshot!(table);
}

#[test]
fn a_loop_that_spins_for_ever_in_one_order_is_no_ok() {
    let options = Options { max_steps: 300, ..unhurried() };
    let is_enough = |it: &Exploration| it.first_cut.is_some();
    let found = explore_until("bounded spins-in-one-order", options, is_enough);
    assert_eq!(found.verdict(), Verdict::Inconclusive);
}

#[test]
fn even_the_default_run_keeps_to_an_explicit_bound() {
    let options = Options { time_outs: Some(0), ..unhurried() };
    let found =
        explore_until("bounded waits-for-a-busy-server", options, |_| true);
    assert_eq!(Vec::from_iter(found.outputs), ["Served(())\n"]);
}

#[test]
fn a_race_after_a_loop_that_only_looks_is_explored() {
    let found = explore("bounded polls-alone-then-races", 200);
    assert_eq!(found.verdict(), Verdict::Ok);
    assert_eq!(Vec::from_iter(found.outputs), ["a\n", "b\n"]);
}

#[test]
fn a_loop_is_probed_again_when_its_task_knows_something_else() {
    assert_fails("bounded tires-after-a-mark", 200, "tired");
}

#[test]
fn a_loop_is_probed_with_each_small_number_of_tries() {
    assert_fails("bounded scans-a-table", 60, "five");
    assert_fails("bounded minds-five-time-outs", 60, "five");
}

#[test]
fn a_loop_is_probed_however_late_it_begins() {
    assert_fails("bounded tires-late", 40, "tired");
}

#[test]
#[ignore = "slow"]
fn a_loop_is_probed_in_a_program_that_never_ends() {
    assert_fails("bounded tires-beside-a-ticker", 200, "tired");
}

#[test]
#[ignore = "slow"]
fn each_loop_of_a_task_gets_a_long_probe() {
    assert_fails("bounded tires-in-first-loop", 400, "tired");
    assert_fails("bounded tires-in-second-loop", 400, "tired");
}

#[test]
fn a_failure_stands_though_a_later_run_cannot_be_played() {
    assert_fails("bounded fails-or-strays", 200, "withdrawn");
}

#[test]
fn a_task_that_can_give_up_for_ever_is_still_named_at_a_greater_depth() {
    let options = Options { max_steps: 60, ..unhurried() };
    let is_deep = |it: &Exploration| it.covered >= Some(4);
    let found =
        explore_until("bounded retries-beside-a-ticker", options, is_deep);
    assert_eq!(found.retrier.as_deref(), Some("the master"));
}

#[test]
fn half_a_line_in_a_run_that_is_cut_is_no_sign_of_chance() {
    let found = explore("bounded spins-on-half-a-line", 19);
    assert_eq!(found.verdict(), Verdict::Ok);
}
