//! The Rust threads against the Ada tasks.

mod common;

use common::schedules::{random, threads_json};
use lamport_rendezvous::lab::{BUILT_IN, Scenario, built_in};
use support::gnat::{self, Program};
use support::process::{Ran, run};

/// The correct built-in scenarios and a random one, each with its recording.
fn recorded() -> Vec<(String, Scenario)> {
    let named =
        BUILT_IN.iter().map(|(name, _)| (*name, built_in(name).unwrap()));
    let correct = named.filter(|(_, scenario)| scenario.fault.is_none());
    let path = |name| format!("original/recordings/traces/{name}.jsonl");
    let all = correct.chain([("random", random(3, None))]);
    all.map(|(name, scenario)| (path(name), scenario)).collect()
}

fn replay(ada: &Program, scenario: impl ToString) -> Ran {
    run(ada.command().arg("replay"), scenario.to_string().as_bytes())
}

#[test]
fn the_threads_print_what_ada_printed() {
    for (path, scenario) in recorded() {
        assert_eq!(threads_json(&scenario), common::read(&path), "{path}");
    }
}

#[test]
#[ignore = "needs GNAT"]
fn gnat_recordings_are_current() {
    let ada = gnat::build("original/processus.adb");
    for (path, scenario) in recorded() {
        common::assert_recorded(&path, &replay(&ada, scenario).success());
    }
}

#[test]
#[ignore = "needs GNAT"]
fn gnat_tasks_equal_the_threads_on_500_random_schedules() {
    let ada = gnat::build("original/processus.adb");
    for seed in 0..500 {
        let scenario = random(seed, None);
        let tasks = replay(&ada, &scenario).success();
        assert_eq!(tasks, threads_json(&scenario), "{scenario}");
    }
}

#[test]
#[ignore = "needs GNAT"]
fn gnat_free_runs_serve_everyone_and_end() {
    let ada = gnat::build("original/processus.adb");
    for (sites, rounds) in [(1, 5), (2, 0), (2, 50), (3, 20), (16, 2)] {
        let arguments = ["run", &sites.to_string(), &rounds.to_string()];
        let summary = run(ada.command().args(arguments), b"").success();
        let entries = sites * rounds;
        let (messages, most) = (entries * 3 * (sites - 1), entries.min(1));
        let expected = format!(
            "entries: {entries}, messages: {messages}, \
             most sites inside at once: {most}\n"
        );
        assert_eq!(summary, expected);
    }
}

#[test]
#[ignore = "needs GNAT"]
fn gnat_driver_refuses_what_it_cannot_play() {
    let ada = gnat::build("original/processus.adb");
    for (scenario, reason) in [
        ("", "sites N"),
        ("sites 0", "1 to 64"),
        ("sites 2\nrequest 1", "canonical"),
        ("sites 2\ndemande 3", "not a step of these sites"),
        ("sites 2\nrecoit 1 from 2", "empty"),
        ("sites 2\ndemande 1\nattente 1", "impossible"),
    ] {
        let ran = replay(&ada, scenario);
        assert_eq!(ran.status, Some(2), "{scenario}");
        assert!(ran.stderr.contains(reason), "{}", ran.stderr);
    }
}
