//! A search that loses schedules fails silently. So it is compared, on seeded
//! scripts, with references that share none of its logic.

use std::collections::BTreeMap;
use std::ops::Range;
use std::process::Command;

use lamport_rendezvous::explorer::{Options, Verdict};
use support::process::run;

use crate::references::*;
use crate::{explore_until, program, unhurried};

/// More early time-outs than any script can have.
const ANY: usize = 100;

/// A script that needs more runs than this is left out.
const MOST_RUNS: usize = 600;
const MOST_RUNS_OF_EVERY_ORDER: usize = 3000;

/// Random orders are drawn until they have had every outcome of `explore`.
const FEWEST_ORDERS: usize = 12;
const MOST_ORDERS: usize = 20_000;

/// What `explore` says. `None` if it takes too long.
fn explored(words: &str, time_outs: usize) -> Option<Outcomes> {
    let options = Options { time_outs: Some(time_outs), ..unhurried() };
    let found = explore_until(words, options, |so_far| so_far.runs > MOST_RUNS);
    assert!(!found.has_diverged && found.cut_run.is_none(), "{words}");
    match (found.verdict(), found.failure) {
        (Verdict::Ok, _) => Some(found.outputs),
        (Verdict::Inconclusive, _) => None,
        // It has been played again with no shortcut, so some order has it.
        (Verdict::Deadlock, Some(it)) if it.replayed.is_some() => {
            Some([DEADLOCK.into()].into())
        }
        (_, failure) => panic!("{words}: {}", failure.unwrap().ending),
    }
}

/// Counts what has been compared, for a soak to report.
#[derive(Debug, Default)]
struct Tally(BTreeMap<&'static str, usize>);

impl Tally {
    fn add(&mut self, what: &'static str, count: usize) {
        *self.0.entry(what).or_default() += count;
    }

    /// Returns the outcomes of a script that is "ok".
    fn explore(&mut self, words: &str, time_outs: usize) -> Option<Outcomes> {
        let found = explored(words, time_outs);
        let verdict = match &found {
            None => "too large",
            Some(found) if found.contains(DEADLOCK) => "deadlock",
            Some(_) => "ok",
        };
        self.add(verdict, 1);
        found.filter(|_| verdict == "ok")
    }
}

/// An "ok" has exactly the outcomes of random orders, and all those of real threads.
fn sample(seeds: impl Iterator<Item = usize>, has_real_threads: bool) -> Tally {
    let mut tally = Tally::default();
    for seed in seeds {
        let script = format!("{seed} {}", 3 + seed % 3);
        let words = format!("random {script}");
        // On real threads every time limit may run out.
        let is_real = has_real_threads && seed % 4 > 0;
        let time_outs = if is_real { ANY } else { seed / 4 % 3 };
        let Some(found) = tally.explore(&words, time_outs) else { continue };

        let mut drawn = Outcomes::new();
        let orders = in_random_orders(&program(&words), time_outs);
        for (count, outcome) in (1..=MOST_ORDERS).zip(orders) {
            drawn.insert(outcome);
            tally.add("random orders", 1);
            if count >= FEWEST_ORDERS && drawn.is_superset(&found) {
                break;
            }
        }
        assert_eq!(found, drawn, "{words}: explore, then random orders");
        tally.add("outcomes", found.len());

        if is_real {
            let real = on_real_threads(&script, 24);
            let lost = Vec::from_iter(real.difference(&found));
            assert!(lost.is_empty(), "{words}: explore lacks {lost:#?}");
            tally.add("outcomes of real threads", real.len());
        }
    }
    tally
}

/// An "ok" has exactly the outcomes of every order.
fn compare(seeds: impl Iterator<Item = usize>) -> Tally {
    let mut tally = Tally::default();
    for seed in seeds {
        let words = format!("random {seed} {}", 2 + seed % 2);
        let time_outs = seed % 3;
        let Some(found) = tally.explore(&words, time_outs) else { continue };
        match in_every_order(
            &program(&words),
            time_outs,
            MOST_RUNS_OF_EVERY_ORDER,
        ) {
            Some(all) => {
                assert_eq!(found, all, "{words}: explore, then every order");
                tally.add("compared", 1);
                tally.add("outcomes", all.len());
            }
            None => tally.add("too many orders", 1),
        }
    }
    tally
}

/// The seeds of a soak: all of them, or those in `SEEDS=FIRST..END`.
fn soak_seeds(all: Range<usize>) -> Range<usize> {
    let Ok(seeds) = std::env::var("SEEDS") else { return all };
    let (first, end) = seeds.split_once("..").unwrap();
    first.parse().unwrap()..end.parse().unwrap()
}

#[test]
fn an_ok_has_exactly_the_outcomes_of_random_orders() {
    // In two, which time-outs are early depends on who learns what time. In the
    // third an `else` gets a caller, and in the last an accept is forestalled.
    let tally = sample((0..10).chain([2032, 3016, 3328]), false);
    assert!(explored("random 3747 3", ANY).unwrap().contains(DEADLOCK));
    assert!(tally.0["outcomes"] > tally.0["ok"], "{tally:?}");
}

#[test]
#[ignore = "depends on real time"]
fn an_ok_lacks_no_outcome_of_real_threads() {
    let tally = sample(100..200, true);
    assert!(tally.0["outcomes of real threads"] > tally.0["ok"], "{tally:?}");
}

#[test]
#[ignore = "slow"]
fn an_ok_has_exactly_the_outcomes_of_every_order() {
    let tally = compare(0..24);
    assert!(tally.0["outcomes"] > tally.0["compared"], "{tally:?}");
}

#[test]
fn the_scripts_have_every_construct() {
    let script = |seed| {
        let words = program(&format!("script {seed} 40")).words;
        run(Command::new(&words[0]).args(&words[1..]), b"").success()
    };
    let scripts: String = (0..20).map(script).collect();
    let constructs = "Requeues Fails Else Terminate TwoDelays Add Look Count Status Abort \
        DelayThenAbort CallThenAbort Spawn Nest Poll Borrow";
    for construct in constructs.split(' ') {
        let mut words = scripts.split(|c: char| !c.is_alphabetic());
        assert!(words.any(|word| word == construct), "{construct}");
    }
}

#[test]
#[ignore = "takes a quarter of an hour"]
fn soak_5000_scripts_in_random_orders_and_on_real_threads() {
    println!("{:?}", sample(soak_seeds(0..5000), true));
}

#[test]
#[ignore = "takes half an hour"]
fn soak_5000_scripts_in_every_order() {
    println!("{:?}", compare(soak_seeds(0..5000)));
}
