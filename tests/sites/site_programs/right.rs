//! Programs that keep to the protocol.

use lamport_rendezvous::lab::Scenario;
use support::process::run;

use crate::common::command::{lamport, steps};
use crate::common::schedules::assert_acts_as_the_threads;
use crate::site_programs::{command, on_program};

#[test]
fn a_replay_gives_the_built_in_trace_with_a_state_for_clock_and_file() {
    for flaw in ["", "windows"] {
        assert_acts_as_the_threads(|scenario| {
            let mut replay = command("replay - --format json", &[flaw]);
            run(&mut replay, scenario.as_bytes()).success()
        });
    }
    let step = &steps(&on_program("replay tie --format json", &[]).stdout)[0];
    assert!(step["clock"].is_null() && step["file"].is_null());
    assert!(step["state"].is_string());
}

#[test]
fn a_check_says_what_the_built_in_one_says() {
    for (bounds, fault) in [
        ("--requests 2,2", ""),
        ("--requests 1,1,0", ""),
        ("--requests 1,1,1", "precedence"),
        ("--requests 1,1", "no-tiebreak"),
        ("--fault reordering", ""),
    ] {
        let check = format!("check --format json {bounds}");
        let option = if fault.is_empty() { "" } else { "--fault" };
        let built_in = lamport(&format!("{check} {option} {fault}"), "");
        let program = on_program(&check, &[fault]);
        assert_eq!(program.status, built_in.status, "{program:?}");
        let [ours, theirs] = [built_in, program].map(|ran| {
            let report = steps(&ran.stdout).remove(0);
            let found = report["counterexample"]
                .as_str()
                .map(|text| Scenario::parse(text.as_bytes()).unwrap().steps);
            (report["verdict"].clone(), found.ok_or(report["states"].clone()))
        });
        assert_eq!(theirs, ours);
    }
}

#[test]
fn an_ok_says_what_it_trusts_and_warns_of_an_option_after_the_program() {
    let ran = on_program("check", &["--requests=1,1", "--mine"]);
    assert_eq!(ran.stderr.lines().count(), 1, "{ran:?}");
    assert!(ran.stderr.starts_with("warning: --requests stands after"));
    assert!(ran.success().contains("trusts the program's `state`"));
}

#[test]
fn with_no_state_each_history_is_a_state() {
    let report = on_program("check --sites 2 --format json", &["stateless"]);
    assert!(steps(&report.success())[0]["states"].as_u64() > Some(104));
    let trace =
        on_program("replay tie --format json", &["stateless"]).success();
    assert!(trace.lines().all(|line| line.ends_with(r#""state":null}"#)));
}

#[test]
fn a_free_run_counts_its_messages_even_those_sent_on_attente() {
    for on in ["", " --processes"] {
        let run = format!("run --sites 3 --rounds 4 --quiet{on}");
        let summary = on_program(&run, &["eager"]).success();
        assert!(summary.starts_with("entries: 12, messages: 84,"), "{summary}");
    }
}

#[test]
#[ignore = "slow"]
fn a_coordinator_that_serves_the_newest_request_first_passes() {
    on_program("check --requests 2,2,2", &["coordinator"]).success();
    let overtaking = "sites 3\ndemande 1\nattente 1\ndemande 2\nrecoit 1 from 2
        demande 3\nrecoit 1 from 3\nfin 1\nrecoit 3 from 1\nattente 3";
    let mut replay = command("replay -", &["coordinator"]);
    run(&mut replay, overtaking.as_bytes()).success();
}

#[test]
#[ignore = "slow"]
fn a_site_that_keeps_something_from_an_old_turn_may_fail_only_on_its_third() {
    for (requests, flaw, status) in
        [("3,3", "", 0), ("2,2", "stale", 0), ("3,3", "stale", 1)]
    {
        let check = format!("check --requests {requests}");
        let ran = on_program(&check, &["coordinator", flaw]);
        assert_eq!(ran.status, Some(status), "{ran:?}");
    }
}

#[test]
fn a_free_run_that_deadlocks_says_so() {
    for (flaw, why) in [("mute", "has a request open"), ("held", "until `fin`")]
    {
        for run in ["run", "run --processes"] {
            let ran = on_program(run, &[flaw]);
            assert_eq!((ran.status, &*ran.stderr), (Some(1), ""));
            assert!(ran.stdout.contains("deadlock at"), "{ran:?}");
            assert!(ran.stdout.contains(why), "{ran:?}");
        }
    }
}

#[test]
fn its_text_stays_text() {
    let text = on_program("replay tie", &["markup"]).success();
    assert!(text.contains(r"</desc><b>&\u{1b}[2J\u{202e}"), "{text}");
    let svg = on_program("replay tie --format svg", &["markup"]).success();
    let svg = roxmltree::Document::parse(&svg).unwrap();
    assert!(!svg.descendants().any(|node| node.has_tag_name("b")));
    let story = svg.descendants().find(|node| node.has_tag_name("desc"));
    assert!(story.unwrap().text().unwrap().contains("</desc><b>&"));
}

#[test]
fn a_merged_run_replays_on_its_program_and_warns_without_it() {
    let trace = on_program("run --processes --format json", &[]).success();
    let scenario = lamport("merge -", &trace).success();
    let mut replay = command("replay - --format json", &[]);
    assert_eq!(run(&mut replay, scenario.as_bytes()).success(), trace);

    let without = lamport("replay -", scenario);
    assert!(without.stderr.contains("built-in rules. To see"), "{without:?}");
    assert!(without.success().ends_with("give --program\n"));
}
