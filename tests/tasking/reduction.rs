//! A reduction that loses schedules fails silently. So the search is compared,
//! on seeded programs, with one that takes every step in every order.

use std::collections::BTreeSet;
use std::process::Command;

use fastrand::Rng;
use lamport_rendezvous::lab::tasking::*;
use support::process::run;

use crate::program;

type Outcomes = BTreeSet<String>;

fn outcome(run: Finished) -> Option<String> {
    Some(match run.ending? {
        Ending::Well => run.output,
        Ending::Deadlock(_) => "deadlock\n".into(),
        other => panic!("{other}"),
    })
}

/// What it prints on real threads.
fn plainly(program: &Tasking) -> String {
    let mut command = Command::new(&program.words[0]);
    run(command.args(&program.words[1..]), b"").success()
}

/// The search that ships, but past any deadlock. `None` if it takes too long.
fn reduced(program: &Tasking, time_outs: usize) -> Option<(Outcomes, Plan)> {
    let bounds = Bounds { time_outs, ..DEFAULT_BOUNDS };
    let mut search = Search::new(program, bounds).unwrap();
    let mut outcomes = Outcomes::new();
    while !search.is_complete() {
        let batch = search.batch(BATCH, &[], None).unwrap();
        assert!(!search.has_diverged);
        outcomes.extend(batch.runs.into_iter().filter_map(outcome));
        if batch.is_outdated {
            outcomes.clear();
        }
        if search.runs > 1500 {
            return None;
        }
    }
    Some((outcomes, search.plan))
}

/// One run with no call held back. `choose` picks one of so many steps.
fn plain_run(
    launcher: &mut Launcher,
    plan: &Plan,
    mut time_outs: usize,
    mut choose: impl FnMut(usize) -> usize,
) -> Option<String> {
    let max_steps = DEFAULT_BOUNDS.max_steps;
    let setup =
        Setup { plan, seed: 0, max_steps, keeps: Keeps::Steps, ahead: "" };
    let mut run = Run::start(launcher, setup).unwrap();
    while run.goes_on() {
        // Only the task's own code runs, and here only an abort can see when.
        let is_private =
            |it: &Offer| it.kind == Kind::Resume && plan.watched.is_empty();
        if run
            .take_if(|run, it| is_private(it) || run.is_beginning(it))
            .unwrap()
        {
            continue;
        }
        let moves = run.moves();
        let is_early = |it: &Offer| {
            !it.is_urgent()
                && !moves.iter().any(|due| due.offer == *it && due.is_due)
        };
        let mut offers = run.offers();
        offers.retain(|it| {
            it.kind != Kind::GiveUp || !is_early(it) || time_outs > 0
        });
        let offer = offers[choose(offers.len())];
        if run.gives_up_in(&offer).unwrap() && is_early(&offer) {
            time_outs = time_outs.checked_sub(1)?;
        }
    }
    outcome(run.finish())
}

/// Every order of the steps. `None` if there are more than `most`.
fn unreduced(
    program: &Tasking,
    plan: &Plan,
    time_outs: usize,
    most: usize,
) -> Option<Outcomes> {
    let (mut launcher, mut outcomes) =
        (Launcher::new(program).unwrap(), Outcomes::new());
    // At each point, the step to take. They are tried from the last to the first.
    let mut path: Vec<usize> = vec![];
    for _ in 0..most {
        let mut depth = 0;
        outcomes.extend(plain_run(&mut launcher, plan, time_outs, |steps| {
            path.extend((depth == path.len()).then_some(steps - 1));
            depth += 1;
            path[depth - 1]
        }));
        while path.pop_if(|step| *step == 0).is_some() {}
        let Some(step) = path.last_mut() else { return Some(outcomes) };
        *step -= 1;
    }
    None
}

/// Returns how many outcomes the program has, unless it has over `most` orders.
fn compare(seed: usize, most: usize) -> Option<usize> {
    let program = program(&format!("random-with-clocks {seed} 4"));
    let (found, plan) = reduced(&program, seed % 3)?;
    let all = unreduced(&program, &plan, seed % 3, most)?;
    assert_eq!(found, all, "seed {seed}");
    Some(all.len())
}

/// For programs that are too large for every order: no order taken at random
/// has an outcome that the search lacks.
fn sample(seeds: impl Iterator<Item = usize>, size: usize, runs: usize) {
    for seed in seeds {
        let program = program(&format!("random-with-clocks {seed} {size}"));
        let Some((found, plan)) = reduced(&program, seed % 3) else { continue };
        let (mut launcher, mut rng) =
            (Launcher::new(&program).unwrap(), Rng::with_seed(0));
        for _ in 0..runs {
            // Some runs favour the first tasks, and some the last.
            let (tries, is_last) = (rng.usize(1..4), rng.bool());
            let choose = |steps| {
                let step =
                    (0..tries).map(|_| rng.usize(..steps)).min().unwrap();
                if is_last { steps - 1 - step } else { step }
            };
            let seen = plain_run(&mut launcher, &plan, seed % 3, choose);
            let lost = seen.filter(|outcome| !found.contains(outcome));
            assert_eq!(lost, None, "seed {seed}, size {size}");
        }
    }
}

#[test]
fn the_search_finds_what_every_order_does() {
    for seed in [6, 18, 33, 37, 42, 49] {
        assert_eq!(compare(seed, 70), Some(2));
    }
}

#[test]
#[ignore = "takes ten minutes"]
fn soak_500_programs_in_every_order() {
    let seeds = (0..).filter(|&seed| compare(seed, 1000).is_some()).take(500);
    let script = |seed| plainly(&program(&format!("script {seed} 4")));
    let scripts: String = seeds.map(script).collect();
    let constructs = "Requeues Fails Else Terminate Add Look Count Status Abort \
        DelayThenAbort CallThenAbort";
    for construct in constructs.split(' ') {
        let words = scripts.split(|c: char| !c.is_alphabetic());
        let count = words.filter(|word| *word == construct).count();
        println!("{construct}: {count}");
        assert!(count > 0);
    }
}

#[test]
#[ignore = "takes ten minutes"]
fn soak_1000_larger_programs_in_random_orders() {
    sample(0..1000, 7, 40);
}

#[test]
#[ignore = "slow"]
fn the_search_finds_what_random_orders_do() {
    // In the first five, a call races with its server's end, or a clock matters.
    sample([5, 13, 32, 88, 193].into_iter().chain(0..25), 5, 40);
}

#[test]
#[ignore = "depends on real time"]
fn soak_no_outcome_on_real_threads_is_missing() {
    for seed in 0..500 {
        let program = program(&format!("random {seed} 5"));
        let Some((found, _)) = reduced(&program, usize::MAX) else { continue };
        for _ in 0..10 {
            let printed = plainly(&program);
            assert!(found.contains(&printed), "seed {seed}: {printed}");
        }
    }
}
