//! What `lamport explore` says of programs whose outcomes are known.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use support::built;
use support::process::{Ran, run};

use crate::common::command::lamport_command;
use crate::common::{names_in, read};
use crate::{on, on_program, program};

/// No search here runs out of time, however slow the machine.
const EXPLORE: &str = "explore --seconds 1000 --format json";

fn verdict(ran: &Ran) -> Value {
    serde_json::from_str(&ran.stdout).unwrap_or_else(|_| panic!("{ran:?}"))
}

#[test]
fn a_right_program_has_exactly_its_outcomes() {
    let (served, withdrawn) = ("Served(())", "Withdrawn(())");
    let pair = |a, b| format!("[{a}, {b}]");
    let [none, first, second, both] = [
        &pair(served, served),
        &pair(withdrawn, served),
        &pair(served, withdrawn),
        &pair(withdrawn, withdrawn),
    ];
    let programs: &[(&str, usize, &[&str])] = &[
        ("conditional", 0, &[none]),
        ("conditional", 1, &[none, first, second]),
        ("conditional", 2, &[none, first, second, both]),
        // A delay orders nothing, and this time-out is due.
        ("timed", 0, &[served, withdrawn]),
        ("else", 2, &["(false, false)", "(false, true)"]),
        ("requeued-twice", 2, &[withdrawn]),
        ("trigger", 2, &["\"late\""]),
        ("abort", 2, &["(Ok(()), false)"]),
        ("late-caller", 0, &["false", "true"]),
        ("count", 0, &["0", "1", "2"]),
        ("lost-update", 0, &["1", "2"]),
        ("handled", 0, &["mortal: on purpose"]),
    ];
    for (name, time_outs, outputs) in programs {
        let ran = on(&format!("{EXPLORE} --time-outs {time_outs}"), name);
        let outputs =
            BTreeSet::from_iter(outputs.iter().map(|it| format!("{it}\n")));
        let json = verdict(&ran);
        assert_eq!(
            (&json["outputs"], ran.status),
            (&json!(outputs), Some(0)),
            "{name}"
        );
        assert!(ran.stderr.contains(&format!("{time_outs} early time-out")));
        assert!(ran.stderr.contains("cannot see a Mutex"));
    }
}

#[test]
fn a_failure_comes_with_its_cause_and_a_short_schedule_that_shows_it() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("saved.txt");
    for (name, kind, steps, cause) in [
        (
            "philosophers 5 1",
            "deadlock",
            0,
            "waits for fork 1 to accept fork 1.pick_up (",
        ),
        ("circle", "deadlock", 0, "server waits for server to accept the call"),
        ("overtaken", "failure", 1, "late failed at tests"),
        ("body-fails", "failure", 0, ": bad input"),
        ("exit", "failure", 1, ": 7"),
        ("unlucky", "failure", 0, ": unlucky"),
        (
            "sites no-tiebreak",
            "deadlock",
            0,
            "the guard `site.sc_accorde()` of me.attente",
        ),
    ] {
        let options = format!("--max-steps 60 --save {}", file.display());
        let ran = on(&format!("{EXPLORE} {options}"), name);
        let (json, saved) =
            (verdict(&ran), std::fs::read_to_string(&file).unwrap());
        assert_eq!(
            (&json["verdict"], ran.status),
            (&json!(kind), Some(1)),
            "{name}"
        );
        assert_eq!(json["counterexample"], saved);
        assert_eq!(saved.lines().count() - 2, steps, "{name}: {saved}");
        let again = on(
            &format!("trace --max-steps 60 --schedule {}", file.display()),
            name,
        );
        assert_eq!(again.status, Some(1), "{name}");
        assert!(
            ran.stderr.contains(cause) && again.stdout.contains(cause),
            "{ran:?}"
        );
    }
}

#[test]
fn the_runs_are_few_more_than_the_schedules_that_differ() {
    let json = verdict(&on(EXPLORE, "orderly 3 2"));
    assert_eq!(json["verdict"], "ok");
    assert!((90..=120).contains(&json["runs"].as_u64().unwrap()), "{json}");
}

#[test]
fn what_proves_nothing_is_not_ok_and_says_why() {
    for (name, why) in [
        ("endless", "cut after 100 steps"),
        ("spins", "the master, at tests"),
        ("seeded", "uses `seed()`"),
        ("unseeded", "take random numbers from `seed()`"),
        ("orderly 9 1", "time ran out"),
    ] {
        // The first run shows all but the fourth, which ends by itself.
        let seconds = if name == "unseeded" { 1000 } else { 0 };
        let options = format!("explore --seconds {seconds} --max-steps 100");
        let ran = on(&options, name);
        assert_eq!(ran.status, Some(3), "{ran:?}");
        assert!(ran.stdout.contains(why), "{ran:?}");
    }
}

#[test]
fn a_program_that_cannot_be_scheduled_is_refused() {
    for (ran, why) in [
        (on("explore", "nothing"), "never uses the `rendezvous` module"),
        (on("explore", "stranger"), "start it with `Master::spawn`"),
        (on_program("trace", &["no such program".into()]), "cannot start"),
    ] {
        assert_eq!(ran.status, Some(2));
        assert!(ran.stderr.contains(why), "{ran:?}");
    }
}

#[test]
#[ignore = "waits to see a hang"]
fn a_task_that_blocks_outside_the_module_is_named() {
    let mut command = lamport_command();
    command.args(["explore", "--wait", "2", "--"]);
    let ran = run(command.args(program("blocks").words), b"");
    assert_eq!(ran.status, Some(2));
    assert!(ran.stderr.contains("the master, after tests"), "{ran:?}");
}

#[test]
#[cfg(unix)]
#[ignore = "waits for a process"]
fn ctrl_c_leaves_no_process_and_no_file() {
    use nix::sys::signal::{Signal, kill};
    use nix::unistd::Pid;

    let folder = tempfile::tempdir().unwrap();
    let script = "echo $$ > pid; kill -INT $PPID; exec sleep 600";
    let mut command = lamport_command();
    command.current_dir(&folder).env("TMPDIR", folder.path());
    command.args(["explore", "--", "sh", "-c", script]);
    assert_eq!(run(&mut command, b"").status, Some(130));
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    let pid = std::fs::read_to_string(folder.path().join("pid")).unwrap();
    let pid = Pid::from_raw(pid.trim().parse().unwrap());
    support::process::without_hanging(move || {
        while kill(pid, None::<Signal>).is_ok() {}
    });
}

#[test]
#[ignore = "takes a minute"]
fn soak_lamports_sites_pass_with_the_right_rules() {
    assert_eq!(verdict(&on(EXPLORE, "sites right"))["verdict"], "ok");
}

#[test]
#[ignore = "slow"]
fn lamports_sites_fail_if_a_receipt_overwrites_a_request() {
    let ran = on(EXPLORE, "sites ack-overwrites");
    assert!(
        ran.status == Some(1) && ran.stderr.contains("two users are inside")
    );
}

/// Tasks may print in any order, so the lines are sorted.
#[test]
#[ignore = "explores each for a while"]
fn what_gnat_printed_is_among_each_whole_programs_outputs() {
    let sorted = |text: &str| {
        let mut lines = Vec::from_iter(text.lines().map(str::to_owned));
        lines.sort();
        lines
    };
    for name in names_in("original/programs", "program_") {
        let example = built::example(&format!("{name}_rendezvous"));
        let ran =
            on_program("explore --seconds 1 --format json", &[example.into()]);
        assert!(matches!(ran.status, Some(0 | 3)), "{ran:?}");
        let gnat =
            sorted(&read(&format!("original/recordings/programs/{name}.txt")));
        let outputs = verdict(&ran)["outputs"].take();
        let mut outputs = outputs.as_array().unwrap().iter();
        assert!(
            outputs.any(|it| sorted(it.as_str().unwrap()) == gnat),
            "{name}"
        );
    }
}

#[test]
#[ignore = "starts Cargo"]
fn cargo_run_stands_for_the_program_that_it_runs() {
    let words = "cargo run --quiet --example port_rendezvous -- 1 2";
    let ran =
        on_program(EXPLORE, &Vec::from_iter(words.split(' ').map(Into::into)));
    let output = "1 sites entered 2 times each\nmost sites inside at once: 1\n";
    assert_eq!(verdict(&ran)["outputs"], json!([output]));
}
