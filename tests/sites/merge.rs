//! `lamport merge`, on logs made by dealing out a trace to its sites.

use std::fs;

use insta::assert_snapshot;
use lamport_rendezvous::lab::MAX_STEPS;
use serde_json::{Value, json};
use support::process::{Ran, run};

use crate::common::clean;
use crate::common::command::{lamport, lamport_command, steps};
use crate::refusal::refusal;

fn trace(command: &str, input: &str) -> String {
    lamport(&format!("{command} --format json"), input).stdout
}

/// Each site's own steps, numbered from 1.
fn deal(trace: &str) -> Vec<String> {
    let mut logs: Vec<String> = vec![];
    for mut step in steps(trace) {
        let site = step["site"].as_u64().unwrap() as usize;
        logs.resize(logs.len().max(site), String::new());
        step["step"] = json!(logs[site - 1].lines().count() + 1);
        logs[site - 1] += &format!("{step}\n");
    }
    logs
}

/// The logs of `tie` as if programs had played it.
fn of_programs() -> Vec<String> {
    let state = r#""state":"a wide quote ＂","unread":"#;
    deal(&trace("replay tie", "").replace("\"file\":", state))
}

/// Saves the logs as a.json, b.json and so on, and merges them.
fn merge(logs: &[impl AsRef<[u8]>]) -> Ran {
    let (folder, mut command) =
        (tempfile::tempdir().unwrap(), lamport_command());
    command.current_dir(&folder).arg("merge");
    for (letter, log) in ('a'..).zip(logs) {
        let name = format!("{letter}.json");
        fs::write(folder.path().join(&name), log).unwrap();
        command.arg(name);
    }
    run(&mut command, b"")
}

#[test]
fn the_scenario_gives_each_site_its_log_again_whatever_the_order_of_files() {
    for sites in [1, 2, 5] {
        let mut logs = deal(&trace(&format!("run --sites {sites}"), ""));
        let scenario = clean(merge(&logs));
        assert_eq!(deal(&trace("replay -", &scenario)), logs);
        logs.reverse();
        assert_eq!(clean(merge(&logs)), scenario);
    }
}

#[test]
fn turns_that_no_message_keeps_apart_overlap() {
    // With no `file`, a log is a program's.
    let alone = trace("run --sites 1 --rounds 1", "").replace("file", "unread");
    let other = alone.replace("\"site\":1", "\"site\":2");
    let scenario = clean(merge(&[alone, other]));
    assert!(scenario.ends_with("attente 2\nfin 1\nfin 2\n"), "{scenario}");
}

fn utf16(text: &str) -> Vec<u8> {
    let text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn the_way_a_log_was_saved_makes_no_difference() {
    let logs = of_programs();
    let (expected, log) = (clean(merge(&logs)), &logs[0]);
    let objects = steps(log);
    let array = json!(objects);
    let each = |save: fn(&Value) -> String| {
        objects.iter().map(save).collect::<String>().into()
    };
    for saved in [
        utf16(log),
        format!("\u{feff}{log}\n\n").into(),
        log.replace('\n', "\r\n").into(),
        log.replace('\n', "\r").into(),
        log.trim_end().into(),
        format!("waiting for site 2\n{log}entries: {{1}}\n").into(),
        format!("{array}").into(),
        format!("{array:#}").into(),
        each(|step| format!("{step:#}\n")),
        each(|step| format!("[12:00] site1 | {step}\n")),
        log.replace('"', "\x1b[0m\"\x1b[1;34m").into(),
    ] {
        assert_eq!(clean(merge(&[&saved[..], logs[1].as_bytes()])), expected);
    }
}

#[test]
fn a_log_cut_anywhere_gives_a_scenario_that_starts_each_log() {
    let logs = deal(&trace("replay three-sites", ""));
    let mut random = fastrand::Rng::with_seed(1978);
    for _ in 0..30 {
        let mut saved: Vec<_> = logs.iter().map(|log| utf16(log)).collect();
        let lost = random.usize(..3);
        let length = random.usize(2..saved[lost].len());
        saved[lost].truncate(length);
        let scenario = merge(&saved).success();
        let replayed = lamport("replay - --format json", scenario).success();
        let mut parts = deal(&replayed);
        parts.resize(3, String::new());
        for (part, whole) in parts.iter().zip(&logs) {
            assert!(whole.starts_with(part));
        }
        // An empty scenario starts each log too, so count what was kept.
        let whole_lines = saved[lost].iter().filter(|&&byte| byte == b'\n');
        assert!(parts[lost].lines().count() >= whole_lines.count());
    }
}

#[test]
fn what_is_left_out_is_said() {
    let logs = deal(&trace("replay tie", ""));
    let cut = &logs[1][..logs[1].find('\n').unwrap() + 20];
    let notes_and_scenarios = [cut, ""].map(|lost| {
        let ran = merge(&[&logs[0], lost]);
        ran.stderr.clone() + &ran.success()
    });
    assert_snapshot!(notes_and_scenarios.join("\n"));
}

#[test]
fn refused_logs() {
    let whole = trace("replay tie", "");
    let [one, two] = &deal(&whole)[..] else { panic!("two sites") };
    let (one, two) = (one.as_str(), two.as_str());
    let three = deal(&trace("replay three-sites", ""));
    let programs = of_programs();
    let asks_first = |site: usize, other: usize| {
        let steps =
            format!("sites 2\ndemande {site}\nrecoit {other} from {site}");
        deal(&trace("replay -", &steps)).remove(other - 1)
    };
    let later = deal(&trace("replay uncontended", ""));
    let rest = r#""site":2,"entry":"fin","sent":[],"granted":false"#;
    let line = |step| format!("{{\"step\":{step},{rest}}}\n");
    let endless: String = (1..=MAX_STEPS).map(line).collect();
    let text = lamport("replay tie", "").stdout;
    let to = |j| programs[0].replace("\"to\":2", &format!("\"to\":{j}"));
    let cases: [(&str, &[&str]); 18] = [
        ("a log is missing", &[one]),
        ("a program's log is missing", &[&programs[1]]),
        ("a log is given twice", &[one, two, one]),
        ("a log and a whole trace", &[one, &whole]),
        ("runs of two sizes", &[one, &three[1], &three[2]]),
        ("two different runs", &[one, &later[1]]),
        ("each waits for the other", &[&asks_first(1, 2), &asks_first(2, 1)]),
        ("a text trace", &[one, &text]),
        ("a prefix inside a step", &["1 | {\n1 |   \"step\": 1\n1 | }"]),
        ("a second run in one file", &[&one.repeat(2), two]),
        ("no first step", &[one.split_once('\n').unwrap().1, two]),
        ("a lost brace", &[&one.replacen("}\n", "\n", 1), two]),
        ("the report of a check", &[&trace("check --requests 1,1", "")]),
        ("the trace of a fault", &[&trace("replay no-tiebreak", "")]),
        ("empty logs", &["", "\n"]),
        ("a message to site 65", &[&to(65)]),
        ("a message to its sender", &[&to(1)]),
        ("too many steps", &[one, &endless]),
    ];
    let refusals = cases.map(|(what, logs)| refusal(what, merge(logs)));
    assert_snapshot!(refusals.concat());
}
