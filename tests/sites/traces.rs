//! What a replay prints.

use insta::assert_snapshot;
use lamport_rendezvous::lab::{
    BUILT_IN, Event, Fault, LEGEND, Replay, Table, World, built_in,
};

use crate::common::command::lamport;
use crate::common::schedules::{model_event, random};

#[test]
fn the_text_trace_of_each_built_in_scenario() {
    // The tour's snapshot has the legend.
    let (mut traces, legend) = (String::new(), format!("\n{LEGEND}\n"));
    for (name, _) in BUILT_IN {
        let ran = lamport(&format!("replay {name}"), "");
        let fails = built_in(name).unwrap().fault.is_some();
        assert_eq!((ran.status, &*ran.stderr), (Some(fails.into()), ""));
        traces += &format!("{name}:\n{}", ran.stdout.replace(&legend, ""));
    }
    assert_snapshot!(traces);
}

#[test]
fn each_fault_and_each_scenario_file_is_built_in() {
    for fault in Fault::ALL {
        assert_eq!(built_in(fault.name()).unwrap().fault, Some(fault));
    }
    let files = support::in_repo("examples/scenarios").read_dir().unwrap();
    assert_eq!(files.count(), BUILT_IN.len());
}

#[test]
fn json_is_alone_on_standard_output() {
    let ran = lamport("replay no-clock-merge --format json", "");
    assert_eq!(ran.status, Some(1));
    assert!(ran.stderr.starts_with("deadlock at step 3"));
    assert_snapshot!(ran.stdout);
}

#[test]
fn a_replay_plays_every_step_and_reports_the_first_failure() {
    let scenario = built_in("reordering").unwrap().to_string() + "fin 1\n";
    let ran = lamport("replay - --format json", scenario);
    assert_eq!((ran.status, ran.stdout.lines().count()), (Some(1), 7));
    assert!(ran.stderr.starts_with("violation at step 6"));
}

#[test]
fn a_replay_may_end_with_a_site_inside_another_waiting_and_mail_in_flight() {
    let scenario = "sites 2\ndemande 1\ndemande 2\nrecoit 1 from 2\nattente 1";
    assert!(lamport("replay -", scenario).success().contains("\nok:"));
}

#[test]
fn threads_equal_the_model_on_random_schedules_under_every_fault() {
    for fault in Fault::ALL.map(Some).into_iter().chain([None]) {
        for seed in 0..40 {
            let scenario = random(seed, fault);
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
    for steps in [99, 9_999, 10_000, 99_999_999] {
        let table = Table::new(3, steps);
        let heading = table.heading();
        assert!(heading.len() <= 100, "{heading}");
        for (step, event) in (1..).zip(&events) {
            let row = table.row(step, event);
            let file = &table.cells(step, event)[6];
            assert_eq!(
                row.rfind(file.trim_end()),
                heading.find("file"),
                "{row}"
            );
            assert!(row.len() <= heading.len(), "{row}");
        }
    }
}
