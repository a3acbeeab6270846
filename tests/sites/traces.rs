//! How a replay plays and prints. `tests/snapshots` has the whole traces.

use lamport_rendezvous::lab::{
    BUILT_IN, Event, Fault, Replay, Scenario, Table, World, built_in,
};

use crate::common::command::lamport;
use crate::common::names_in;
use crate::common::schedules::{model_event, random};

#[test]
fn each_scenario_file_is_built_in() {
    let mut files = names_in("examples/scenarios", "");
    files.retain(|name| !name.starts_with('.')); // Such as macOS's `.DS_Store`.
    assert_eq!(files, BUILT_IN.iter().map(|it| it.0.to_owned()).collect());
}

#[test]
fn a_replay_plays_every_step_and_reports_the_first_failure() {
    let scenario = built_in("reordering").unwrap().to_string() + "fin 1\n";
    let ran = lamport("replay - --format json", &scenario);
    assert_eq!((ran.status, ran.stdout.lines().count()), (Some(1), 7));
    assert!(ran.stderr.starts_with("violation at step 6"));

    // An impossible step is bad input even so, and the steps before it show.
    let ran = lamport("replay -", scenario + "fin 1");
    assert_eq!(
        (ran.status, ran.stdout.matches("ENTERS").count()),
        (Some(2), 2)
    );
}

#[test]
fn a_replay_may_end_with_a_site_inside_another_waiting_and_mail_in_flight() {
    let scenario = "sites 2\ndemande 1\ndemande 2\nrecoit 1 from 2\nattente 1";
    assert!(lamport("replay -", scenario).success().contains("\nok:"));
}

#[test]
fn a_random_schedule_parses_as_printed_and_threads_play_it_as_the_model() {
    for fault in Fault::ALL.map(Some).into_iter().chain([None]) {
        for seed in 0..40 {
            let scenario = random(seed, fault);
            let parsed = Scenario::parse(scenario.to_string().as_bytes());
            assert_eq!(parsed.as_ref(), Ok(&scenario));
            let mut world = World::start(scenario.sites, fault);
            let steps = scenario.steps.iter();
            let model: Vec<_> =
                steps.map(|&step| model_event(&mut world, step)).collect();
            let threads: Vec<_> = Replay::new(&scenario).unwrap().collect();
            assert_eq!(threads, model, "{scenario}");
        }
    }
}

#[test]
fn three_sites_stay_aligned_within_100_columns_however_long_the_run() {
    let scenario = built_in("three-sites").unwrap();
    let events: Vec<Event> = Replay::new(&scenario).unwrap().collect();
    assert!(Table::new(3, 9).row(1, &events[0]).contains("REQUETE 1 to all"));
    for steps in [99, 9_999, 10_000, 99_999_999] {
        let table = Table::new(3, steps);
        let heading = table.heading();
        assert!(heading.len() <= 100, "{heading}");
        for (step, event) in (1..).zip(&events) {
            let row = table.row(step, event);
            let file = &table.cells(step, event)[6];
            assert_eq!(row.rfind(file.trim_end()), heading.find("file"));
            assert!(row.len() <= heading.len(), "{row}");
        }
    }
}
