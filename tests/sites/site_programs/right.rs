//! Programs that keep to the protocol.

use lamport_rendezvous::lab::{Fault, Learner, Program};
use serde_json::Value;
use support::process::run;

use crate::common::command::{lamport, steps};
use crate::common::schedules::{random, threads_json};
use crate::site_programs::{SITE, command, on_program};

#[test]
fn a_replay_gives_the_built_in_trace_with_a_state_for_clock_and_file() {
    for seed in 0..20 {
        let scenario =
            random(seed, [None, Some(Fault::Reordering)][seed as usize % 2]);
        let flaw = if seed < 10 { "" } else { "windows" };
        let mut replay = command("replay - --format json", &[flaw]);
        let mut trace =
            steps(&run(&mut replay, scenario.to_string().as_bytes()).stdout);
        for step in &mut trace {
            let state = step.as_object_mut().unwrap().remove("state");
            assert!(state.unwrap().is_string());
        }
        let mut expected = steps(&threads_json(&scenario));
        for step in &mut expected {
            (step["clock"], step["file"]) = (Value::Null, Value::Null);
        }
        assert_eq!(trace, expected, "seed {seed}");
    }
}

#[test]
fn a_check_says_what_the_built_in_one_says() {
    for (bounds, fault) in [
        ("--requests 1,1", ""),
        ("--requests 2,2", ""),
        ("--requests 1,1,0", ""),
        ("--requests 1,1,1", "precedence"),
        ("--requests 1,1", "ack-overwrites"),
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
            let is_step = |line: &&str| {
                line.ends_with(char::is_numeric) && !line.starts_with('#')
            };
            let found = match report["counterexample"].as_str() {
                Some(text) => text.lines().filter(is_step).collect(),
                None => report["states"].clone(),
            };
            (report["verdict"].clone(), found)
        });
        assert_eq!(theirs, ours);
    }
}

#[test]
fn a_check_asks_for_each_move_once_and_says_what_it_trusts() {
    let program = Program::new(vec![SITE.as_os_str().into(), "--serve".into()]);
    let learner = Learner::start(&program, &[2, 2], None).unwrap();
    let check = learner.check(|site| site);
    check.run(|_| {});
    let moves = learner.moves();
    assert_eq!(check.run(|_| {}).states, 2_105);
    assert!(learner.moves() == moves && moves < 2_105, "{moves}");
    let said = on_program("check", &[]).success();
    assert!(said.contains("trusts the program's `state`"));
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
    let summary = |flaw| {
        on_program("run --sites 3 --rounds 4 --quiet", &[flaw]).success()
    };
    let line = |messages| {
        format!(
            "entries: 12, messages: {messages}, most sites inside at once: 1\n"
        )
    };
    assert_eq!([summary(""), summary("eager")], [line(72), line(84)]);
}

#[test]
fn a_free_run_that_deadlocks_says_so() {
    // Alone, a site with no flaw is granted at once; this one never says so.
    let ran = on_program("run --sites 1", &["mute"]);
    assert_eq!(ran.status, Some(1));
    assert!(ran.stdout.contains("deadlock at step 1: site 1"), "{ran:?}");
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
