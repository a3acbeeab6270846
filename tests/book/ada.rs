//! The Rust threads against the Ada tasks.

#[cfg(unix)]
use std::{io, process::Command};

use lamport_rendezvous::lab::{BUILT_IN, Scenario, built_in};
use support::gnat::{self, Program};
#[cfg(unix)]
use support::process::without_hanging;
use support::process::{Ran, run};

use crate::common;
use crate::common::command::summary;
use crate::common::schedules::{random, threads_json};

/// The correct built-in scenarios, each with its recording.
fn recorded() -> Vec<(String, Scenario)> {
    let named =
        BUILT_IN.iter().map(|(name, _)| (*name, built_in(name).unwrap()));
    let correct = named.filter(|(_, scenario)| scenario.fault.is_none());
    let path = |name| format!("original/recordings/traces/{name}.jsonl");
    correct.map(|(name, scenario)| (path(name), scenario)).collect()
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
        let printed = run(ada.command().args(arguments), b"").success();
        assert_eq!(printed, summary(sites, rounds));
    }
}

#[test]
#[ignore = "needs GNAT"]
fn gnat_driver_refuses_what_it_cannot_play() {
    let ada = gnat::build("original/processus.adb");
    for (scenario, reason) in [
        ("", "sites N"),
        ("sites 0", "sites 0: a scenario has 1 to 64"),
        ("sites two", "sites two: a scenario has 1 to 64"),
        ("s\0i\0t\0e\0s\0", "UTF-16"),
        (&"x".repeat(1001), "longer than 1000 bytes"),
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

#[test]
#[ignore = "needs GNAT"]
fn gnat_driver_reads_a_scenario_as_editors_save_it() {
    let ada = gnat::build("original/processus.adb");
    let tie = built_in("tie").unwrap();
    let clean = tie.to_string();
    for saved in [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('\n', "\t# reçu\n\n"),
        clean.trim_end().to_owned(),
        format!("\u{feff}{clean}"),
        format!("\u{feff}# {}\r\n{clean}", "long ".repeat(1000)),
    ] {
        let trace = replay(&ada, &saved).success();
        assert_eq!(trace, threads_json(&tie), "{saved:?}");
    }
}

/// A shell that runs `line` beside the scenarios, with the program as `$0`.
#[cfg(unix)]
fn shell(ada: &Program, line: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.current_dir(support::in_repo("examples/scenarios"));
    shell.args(["-c", line]).arg(ada.command().get_program());
    shell
}

#[test]
#[cfg(target_os = "linux")] // For /dev/full.
#[ignore = "needs GNAT"]
fn gnat_program_exits_with_2_when_input_or_output_fails() {
    let ada = gnat::build("original/processus.adb");
    for (arguments, reason) in [
        (">/dev/full", "cannot write the output: No space"),
        ("run 2 1 >/dev/full", "cannot write the output: No space"),
        ("run 2 1 >&-", "cannot write"),
        ("replay <tie.txt >/dev/full", "cannot write the output: No space"),
        ("replay <tie.txt >&-", "cannot write"),
        ("replay <.", "cannot read the scenario: Is a directory"),
        ("replay <&-", "cannot read"),
        ("replay </dev/zero", "not text"),
        // With nowhere to say why, the status must still be right.
        ("run 2 1 >/dev/full 2>&1", ""),
        ("replay </dev/null 2>/dev/full", ""),
        ("bench 0 2>&-", ""),
    ] {
        let line = format!("exec \"$0\" {arguments}");
        let ran = run(&mut shell(&ada, &line), b"");
        assert_eq!(ran.status, Some(2), "{arguments}: {}", ran.stderr);
        assert!(ran.stderr.contains(reason), "{arguments}: {}", ran.stderr);
    }
}

#[test]
#[cfg(unix)]
#[ignore = "needs GNAT"]
fn gnat_program_ends_quietly_on_a_closed_pipe() {
    use std::io::Write;

    let ada = gnat::build("original/processus.adb");
    for arguments in ["run 2 1", "replay <tie.txt"] {
        // SIGPIPE ends the program, unless its parent ignores that signal.
        for (trap, status) in [("", None), ("trap '' PIPE;", Some(0))] {
            let line = format!("{trap} exec \"$0\" {arguments}");
            let mut shell = shell(&ada, &line);
            let (_, mut unread) = io::pipe().unwrap();
            // Another test's child may hold the other end, until it has started.
            while unread.write(b"x").is_ok() {}
            shell.stdout(unread);
            let ran = without_hanging(move || shell.output().unwrap());
            assert_eq!(ran.status.code(), status, "{line}");
            assert_eq!(String::from_utf8_lossy(&ran.stderr), "", "{line}");
        }
    }
}
