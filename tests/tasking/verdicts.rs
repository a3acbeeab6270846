//! What `lamport explore` says of programs whose outcomes are known.

use std::collections::BTreeSet;

use lamport_rendezvous::explorer::{Options, Program, Verdict};
use serde_json::{Value, json};
use support::built;
use support::process::Ran;

use crate::common::{names_in, read};
use crate::{
    HOUR, explore_program_until, explore_until, on, on_program, on_with_file,
    unhurried,
};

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
    let all_pairs = &["false false", "false true", "true false", "true true"];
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
        ("bounded calls-before-a-time-out", 0, &["other"]),
        ("bounded calls-before-a-time-out", 1, &["main", "other"]),
        ("subtle lost-update-inside", 0, &["1", "11"]),
        ("subtle aborted-parent", 0, &["", "born"]),
        // The trigger's delay may begin late, but not after a delay inside it.
        ("subtle late-trigger", 0, &["\"late\"", "\"served\""]),
        ("subtle slow-body", 2, &["\"late\""]),
        ("subtle two-delays", 1, &["after ()", "at ()"]),
        ("subtle refused-poll", 2, all_pairs),
        ("subtle completed", 0, all_pairs),
        ("subtle clock-by-status", 0, &["true"]),
        ("subtle clock-by-count", 0, &["true"]),
        (
            "subtle counted-polls",
            0,
            &["None", "Some(0)", "Some(1)", "Some(2)", "Some(3)"],
        ),
        (
            "subtle reads-twice-then-spawns",
            0,
            &["abc", "acb", "bac", "bca", "cab", "cba"],
        ),
        ("subtle less-patient-server", 3, &["()"]),
        ("subtle stamps-many-items", 0, &["true"]),
        ("subtle spins-before-any-task", 0, &["()"]),
        ("subtle status-inside-an-action", 0, &["true"]),
        ("bounded reads-twice-then-waits", 0, &["1", "2"]),
        ("clocks late-reading", 2, &["\"late\"", "\"served\""]),
        ("clocks late-reading-and-another", 2, &["\"late\""]),
        ("clocks shared-start", 2, &["\"late\""]),
        ("clocks handed-deadline", 2, &["\"late\""]),
        ("clocks measures-a-call", 2, &["0"]),
        ("clocks two-past-deadlines", 2, &["earlier ()"]),
        ("clocks spins-in-a-part", 0, &["\"late\""]),
        ("clocks stamps-in-a-part", 0, &["300"]),
        ("clocks spins-with-steps", 0, &["()"]),
        ("handles last-handle", 1, &["0", "1"]),
        ("handles last-handle-of-variables", 0, &["0", "1"]),
        ("handles unstarted", 1, &["0", "1"]),
        ("handles count-in-mid-action", 0, &["0", "1", "2"]),
        ("handles drop-in-mid-action", 0, &["0", "2"]),
        ("handles drop-waits", 0, &["1"]),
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
        assert!(ran.stderr.contains("cannot see a Mutex"));
    }
}

#[test]
fn a_trigger_comes_under_busy_work() {
    let shown = on("trace", "clocks works-in-a-part").success();
    assert!(shown.contains("prints: \"late\""), "{shown}");
}

#[test]
fn an_exit_may_come_after_any_step_of_another_task() {
    let outputs = &verdict(&on(EXPLORE, "subtle exit-after-look"))["outputs"];
    assert_eq!(*outputs, json!(["", "set\n", "set\nseen\n"]));
}

#[test]
fn an_ok_names_each_bound_that_cut_a_run_off_and_no_other() {
    let mut verdicts = String::new();
    for (options, name) in [
        ("", "lost-update"),
        (" --time-outs 1", "conditional"),
        ("", "subtle retries"),
        ("", "subtle peterson"),
        ("", "subtle polled-count"),
        ("", "subtle reads-the-clock"),
    ] {
        let ran = on(
            &format!("explore --seconds 1000 --max-steps 300{options}"),
            name,
        );
        verdicts += &format!("== {name}{options}\n{}", ran.success());
    }
    insta::assert_snapshot!(verdicts);
}

/// The snapshot has each schedule, so it also shows how far each was cut down.
#[test]
fn a_failure_comes_with_its_cause_and_a_short_schedule_that_shows_it() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("saved schedule.txt");
    let mut reports = String::new();
    for name in [
        "philosophers 5 1",
        "circle",
        "overtaken",
        "body-fails",
        "unlucky",
        "sites no-tiebreak",
        "subtle crossed-locks",
        "subtle circle-before-abort",
        "subtle less-patient-server",
        "subtle late-or-not",
        "subtle late-handler",
        "subtle bad-body",
        "unreturned fails-twice",
        "handles drop-in-a-circle",
    ] {
        let ran = on_with_file(
            &format!("{EXPLORE} --max-steps 60 --save"),
            &file,
            name,
        );
        let json = verdict(&ran);
        let saved = std::fs::read_to_string(&file).unwrap();
        assert_eq!(
            (&json["counterexample"], ran.status),
            (&json!(saved), Some(1)),
            "{name}"
        );
        let (report, _hint) = ran.stderr.trim_end().rsplit_once('\n').unwrap();
        assert!(
            report.starts_with(json["verdict"].as_str().unwrap()),
            "{report}"
        );
        let again =
            on_with_file("trace --max-steps 60 --schedule", &file, name);
        let ending = report.split("\nIn this run").next().unwrap();
        assert!(
            again.status == Some(1)
                && again.stdout.trim_end().ends_with(ending),
            "{again:?}"
        );
        let (_comment, steps) = saved.split_once('\n').unwrap();
        reports += &format!("== {name}\n{steps}{report}\n\n");
    }
    let reports = reports.replace("exit code", "exit status");
    let place =
        regex::Regex::new(r"tests/[\w/.]+:\d+|examples/[\w/.]+:\d+").unwrap();
    insta::assert_snapshot!(place.replace_all(&reports, "PLACE"));
}

#[test]
fn a_failure_that_needs_a_hundred_time_outs_is_found_by_default() {
    let failure =
        explore_until("subtle patient-server", unhurried(), |_| false)
            .failure
            .unwrap();
    assert_eq!(failure.schedule.steps, ["server gives up"; 100]);
}

#[test]
fn an_endless_run_that_lies_past_a_bound_is_no_ok() {
    let options = Options { max_steps: 100, ..unhurried() };
    let found = explore_until("subtle gives-up-then-ticks", options, |it| {
        it.first_cut.is_some()
    });
    assert_eq!(found.verdict(), Verdict::Inconclusive);
}

#[test]
fn an_exit_with_another_status_than_0_is_a_failure() {
    let ran = on(EXPLORE, "exit");
    assert_eq!(verdict(&ran)["verdict"], "failure");
    assert!(ran.stderr.contains(": 7"), "{ran:?}");
}

/// The default run and its eight repeats are the other nine.
#[test]
fn each_run_of_the_search_is_a_schedule_that_differs() {
    let found = explore_until("orderly 3 2", unhurried(), |_| false);
    assert_eq!(
        (found.verdict(), found.schedules, found.runs),
        (Verdict::Ok, 90, 99)
    );
}

/// The search is complete in each of these, so only that doubt is left.
#[test]
fn chance_proves_nothing_and_the_verdict_says_so() {
    for (name, why) in [
        ("seeded", "uses `seed()`"),
        ("unseeded", "take random numbers from `seed()`"),
    ] {
        let found = explore_until(name, unhurried(), |it| it.is_complete);
        assert_eq!(
            (found.verdict(), found.is_complete),
            (Verdict::Inconclusive, true)
        );
        let report = found.report(unhurried());
        assert!(
            report.contains(why) && !report.contains("time ran out"),
            "{report}"
        );
    }
}

#[test]
fn a_search_that_is_not_complete_is_not_ok() {
    let found = explore_until("orderly 3 2", unhurried(), |it| it.runs > 50);
    assert_eq!(found.verdict(), Verdict::Inconclusive);
    let report = found.report(unhurried());
    assert!(
        report.contains("time ran out after 3600s, with at least"),
        "{report}"
    );
}

/// With no deadline inside a run, this would never end.
#[test]
fn the_time_limit_cuts_even_the_first_run() {
    let options = Options {
        max_steps: usize::MAX,
        ..Options::with_time(Default::default())
    };
    let found = explore_until("endless ticks", options, |_| false);
    assert_eq!((found.verdict(), found.runs), (Verdict::Inconclusive, 1));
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
        let gnat =
            sorted(&read(&format!("original/recordings/programs/{name}.txt")));
        let program = Program::new(vec![example.into()], HOUR);
        // A number of runs, since a slow machine finishes none in a given time.
        let found =
            explore_program_until(&program, unhurried(), |it| it.runs >= 200);
        assert!(
            found.failure.is_none()
                && found.outputs.iter().any(|it| sorted(it) == gnat),
            "{name}: {}",
            found.report(unhurried())
        );
    }
}

#[test]
#[ignore = "explores each for a while"]
fn the_books_programs_that_poll_are_ok() {
    for name in ["allocator", "readers_writers"] {
        let example = built::example(&format!("program_{name}_rendezvous"));
        let ran = on_program(EXPLORE, &[example.into()]);
        assert_eq!(verdict(&ran)["verdict"], "ok", "{name}");
    }
}
