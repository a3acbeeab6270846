//! A search that loses schedules fails silently. So it is compared, on seeded
//! scripts, with references that share none of its logic.
//!
//! An "ok" must have every outcome within its bound on time-outs, and none that no
//! order has. By default it goes past that bound. Under an explicit one it has
//! exactly the reference's outcomes, with one exception: a task that repeats a look
//! keeps no time-out from being due, and the references know nothing of that.

use std::collections::BTreeMap;
use std::ops::Range;
use std::process::Command;

use lamport_rendezvous::explorer::{DEFAULT_TIME_OUTS, Options, Verdict};
use support::process::run;

use crate::references::*;
use crate::{explore_until, program, unhurried};

/// What `--time-outs` is given.
type Bound = Option<usize>;
const BOUNDS: [Bound; 3] = [Some(0), Some(1), None];

/// More early time-outs than any script can have.
const ANY: usize = 100;

/// A script that needs more runs than this is left out.
const MOST_RUNS: usize = 600;
const MOST_RUNS_OF_EVERY_ORDER: usize = 3000;

/// How many random orders an "ok" is held to, and how many are drawn in search
/// of its outcomes: within its bound, and then with none.
const FEWEST_ORDERS: usize = 12;
const MOST_ORDERS: usize = 3000;
const MOST_ORDERS_AGAIN: usize = 200_000;

/// What `explore` says of a script.
#[derive(Debug)]
enum Explored {
    Ok { outcomes: Outcomes, is_cut_by_time_outs: bool },
    Deadlock,
    TooLarge,
}

fn explored(words: &str, time_outs: Bound) -> Explored {
    let options = Options { time_outs, ..unhurried() };
    let found = explore_until(words, options, |so_far| so_far.runs > MOST_RUNS);
    assert!(!found.has_diverged && found.first_cut.is_none(), "{words}");
    match (found.verdict(), found.failure) {
        (Verdict::Ok, _) => Explored::Ok {
            outcomes: found.outputs,
            is_cut_by_time_outs: found.bounds_met.time_outs,
        },
        (Verdict::Inconclusive, _) => Explored::TooLarge,
        // It has been played again with no shortcut, so some order has it.
        (Verdict::Deadlock, Some(it)) if it.replayed.is_some() => {
            Explored::Deadlock
        }
        (_, failure) => panic!("{words}: {}", failure.unwrap().ending),
    }
}

const PAST_BOUND: &str = "past an explicit bound";

/// Counts what has been compared, for a soak to report.
#[derive(Debug, Default)]
struct Tally(BTreeMap<&'static str, usize>);

impl Tally {
    fn add(&mut self, what: &'static str, count: usize) {
        *self.0.entry(what).or_default() += count;
    }

    fn explore(&mut self, words: &str, bound: Bound) -> Explored {
        let found = explored(words, bound);
        let verdict = match found {
            Explored::Ok { .. } => "ok",
            Explored::Deadlock => "deadlock",
            Explored::TooLarge => "too large",
        };
        self.add(verdict, 1);
        found
    }

    /// `reference` has kept to the bound, or to the default one.
    fn compare(
        &mut self,
        found: &Outcomes,
        reference: &Outcomes,
        bound: Bound,
        words: &str,
    ) {
        assert_among(reference, found, "explore", words);
        let rest = found - reference;
        if !rest.is_empty() {
            let drawn = draw(words, ANY, &rest, MOST_ORDERS_AGAIN);
            assert_among(&rest, &drawn, "each order drawn", words);
        }
        self.add("outcomes", found.len());
        self.add(
            bound.map_or("past the default bound", |_| PAST_BOUND),
            rest.len(),
        );
    }
}

#[track_caller]
fn assert_among(some: &Outcomes, all: &Outcomes, what: &str, words: &str) {
    let lost = Vec::from_iter(some.difference(all));
    assert!(lost.is_empty(), "{words}: {what} lacks {lost:#?}, in {all:#?}");
}

/// Draws random orders until they have had all the outcomes that are wanted.
fn draw(
    words: &str,
    time_outs: usize,
    wanted: &Outcomes,
    most: usize,
) -> Outcomes {
    let mut drawn = Outcomes::new();
    let orders = in_random_orders(&program(words), time_outs);
    for (count, outcome) in (1..=most).zip(orders) {
        drawn.insert(outcome);
        if count >= FEWEST_ORDERS && drawn.is_superset(wanted) {
            break;
        }
    }
    drawn
}

/// Holds larger scripts to random orders, and to real threads.
fn sample(seeds: impl Iterator<Item = usize>, has_real_threads: bool) -> Tally {
    let mut tally = Tally::default();
    for seed in seeds {
        let script = format!("{seed} {}", 3 + seed % 3);
        let words = format!("random {script}");
        let bound = BOUNDS[seed / 4 % 3];
        let Explored::Ok { mut outcomes, is_cut_by_time_outs } =
            tally.explore(&words, bound)
        else {
            continue;
        };
        let time_outs = bound.unwrap_or(DEFAULT_TIME_OUTS);
        let drawn = draw(&words, time_outs, &outcomes, MOST_ORDERS);
        tally.compare(&outcomes, &drawn, bound, &words);
        if !has_real_threads {
            continue;
        }
        // On real threads every time limit may run out.
        if is_cut_by_time_outs {
            match explored(&words, Some(ANY)) {
                Explored::Ok { outcomes: all, .. } => outcomes = all,
                Explored::Deadlock | Explored::TooLarge => continue,
            }
        }
        let real = on_real_threads(&script, 24);
        assert_among(&real, &outcomes, "explore", &words);
        tally.add("ok on real threads", 1);
        tally.add("outcomes of real threads", real.len());
    }
    tally
}

/// Holds small scripts to every order.
fn exhaust(seeds: impl Iterator<Item = usize>) -> Tally {
    let mut tally = Tally::default();
    for seed in seeds {
        let words = format!("random {seed} {}", 2 + seed % 2);
        let bound = BOUNDS[seed % 3];
        let Explored::Ok { outcomes, .. } = tally.explore(&words, bound) else {
            continue;
        };
        let time_outs = bound.unwrap_or(DEFAULT_TIME_OUTS);
        match in_every_order(
            &program(&words),
            time_outs,
            MOST_RUNS_OF_EVERY_ORDER,
        ) {
            Some(all) => tally.compare(&outcomes, &all, bound, &words),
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
fn an_ok_has_the_outcomes_of_random_orders() {
    // In two, which time-outs are early depends on who learns what time. In the
    // third an `else` gets a caller, the fourth needs its early time-out late in
    // the run, and in the last an accept is forestalled.
    let tally = sample((0..10).chain([2032, 3016, 3328, 1613]), false);
    for bound in [None, Some(ANY)] {
        assert!(matches!(explored("random 3747 3", bound), Explored::Deadlock));
    }
    assert!(tally.0["outcomes"] > tally.0["ok"], "{tally:?}");
    assert_eq!(tally.0[PAST_BOUND], 0);
}

/// In two, the default run would give up while another task could still move. In
/// the third, an outcome rests on a step that no row shows.
#[test]
fn with_no_early_time_out_these_have_exactly_the_outcomes_of_every_order() {
    let tally = exhaust([960, 3732, 1053].into_iter());
    assert_eq!((tally.0["ok"], tally.0.get("too many orders")), (3, None));
    assert_eq!(tally.0[PAST_BOUND], 0);
}

#[test]
#[ignore = "depends on real time"]
fn an_ok_lacks_no_outcome_of_real_threads() {
    let tally = sample(100..200, true);
    assert!(tally.0["outcomes of real threads"] > tally.0["ok"], "{tally:?}");
    assert_eq!(tally.0[PAST_BOUND], 0);
}

#[test]
#[ignore = "slow"]
fn an_ok_has_the_outcomes_of_every_order() {
    let tally = exhaust(0..24);
    assert!(tally.0["outcomes"] > tally.0["ok"], "{tally:?}");
    assert_eq!(tally.0[PAST_BOUND], 0);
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
#[ignore = "takes an hour"]
fn soak_5000_scripts_in_random_orders_and_on_real_threads() {
    println!("{:?}", sample(soak_seeds(0..5000), true));
}

#[test]
#[ignore = "takes two hours"]
fn soak_5000_scripts_in_every_order() {
    println!("{:?}", exhaust(soak_seeds(0..5000)));
}
