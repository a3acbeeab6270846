//! `lamport merge`, on logs made by dealing out a trace to its sites.

use std::fs;

use insta::assert_snapshot;
use lamport_rendezvous::lab::MAX_STEPS;
use serde_json::{Value, json};
use support::process::{Ran, run};

use crate::common::clean;
use crate::common::command::{lamport, lamport_command};

fn trace(command: &str, input: &str) -> String {
    lamport(&format!("{command} --format json"), input).stdout
}

/// Each site's own steps, numbered from 1, after `edit`.
fn deal_with(trace: &str, edit: impl Fn(&mut Value)) -> Vec<String> {
    let mut logs: Vec<Vec<String>> = vec![];
    for line in trace.lines() {
        let mut step: Value = serde_json::from_str(line).unwrap();
        let site = step["site"].as_u64().unwrap() as usize;
        logs.resize(logs.len().max(site), vec![]);
        step["step"] = json!(logs[site - 1].len() + 1);
        edit(&mut step);
        logs[site - 1].push(format!("{step}\n"));
    }
    logs.iter().map(|lines| lines.concat()).collect()
}

fn deal(trace: &str) -> Vec<String> {
    deal_with(trace, |_| {})
}

fn as_a_program(step: &mut Value) {
    (step["clock"], step["file"]) = (Value::Null, Value::Null);
    step["state"] = json!("a wide quote ＂, a line separator \u{2028}");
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

fn steps(scenario: &str) -> Vec<&str> {
    scenario.lines().skip(1).collect()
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
fn logs_of_programs_merge_too_and_beside_built_in_ones() {
    let trace = trace("replay three-sites", "");
    let (built_in, mut logs) = (deal(&trace), deal_with(&trace, as_a_program));
    let (expected, scenario) = (clean(merge(&built_in)), clean(merge(&logs)));
    assert!(scenario.contains("with programs"));
    assert_eq!(steps(&scenario), steps(&expected));
    logs[1].clone_from(&built_in[1]);
    assert_eq!(clean(merge(&logs)), scenario);
}

#[test]
fn turns_that_no_message_keeps_apart_overlap() {
    let log = |site, entries: &[&str]| -> String {
        let line = |(step, entry)| {
            let line = json!({"step": step, "site": site, "entry": entry,
                "sent": [], "granted": true});
            format!("{line}\n")
        };
        (1..).zip(entries).map(line).collect()
    };
    let turn = ["demande", "attente", "fin"];
    let scenario = clean(merge(&[log(1, &turn), log(2, &turn)]));
    let last = ["attente 1", "attente 2", "fin 1", "fin 2"];
    assert!(steps(&scenario).ends_with(&last), "{scenario}");
}

fn utf16(text: &str) -> Vec<u8> {
    let text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn the_way_a_log_was_saved_makes_no_difference() {
    let logs = deal(&trace("replay tie", ""));
    let (expected, log) = (clean(merge(&logs)), &logs[0]);
    let objects = crate::common::command::steps(log);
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
        let lost = &mut saved[random.usize(..3)];
        lost.truncate(random.usize(2..lost.len()));
        let replayed =
            lamport("replay - --format json", merge(&saved).success());
        for (part, whole) in deal(&replayed.success()).iter().zip(&logs) {
            assert!(whole.starts_with(part));
        }
    }
}

#[test]
fn what_is_left_out_is_said() {
    let logs = deal(&trace("replay tie", ""));
    let cut = &logs[1][..logs[1].find('\n').unwrap() + 20];
    let said = [cut, ""].map(|lost| {
        let ran = merge(&[&logs[0], lost]);
        ran.stderr.clone() + &ran.success()
    });
    assert_snapshot!(said.join("\n"));
}

#[test]
fn refused_logs() {
    let whole = trace("replay tie", "");
    let [one, two] = &deal(&whole)[..] else { panic!("two sites") };
    let (one, two) = (one.as_str(), two.as_str());
    let three = deal(&trace("replay three-sites", ""));
    let programs = deal_with(&whole, as_a_program);
    let asks_first = |site: usize, other: usize| {
        let steps =
            format!("sites 2\ndemande {site}\nrecoit {other} from {site}");
        deal(&trace("replay -", &steps)).remove(other - 1)
    };
    let later = deal(&trace("replay uncontended", ""));
    let rest = r#""site":2,"entry":"fin","sent":[],"granted":false"#;
    let line = |step| format!("{{\"step\":{step},{rest}}}\n");
    let endless: String = (1..=MAX_STEPS).map(line).collect();
    let cases: [(&str, &[&str]); 18] = [
        ("missing", &[one]),
        ("missing program", &[&programs[1]]),
        ("doubled", &[one, two, one]),
        ("a free run too", &[one, &whole]),
        ("other size", &[one, &three[1], &three[2]]),
        ("other run", &[one, &later[1]]),
        ("circle", &[&asks_first(1, 2), &asks_first(2, 1)]),
        ("text", &[one, &lamport("replay tie", "").stdout]),
        ("prefixed", &["1 | {\n1 |   \"step\": 1\n1 | }"]),
        ("appended", &[&one.repeat(2), two]),
        ("no start", &[one.split_once('\n').unwrap().1, two]),
        ("damaged", &[&one.replacen("}\n", "\n", 1), two]),
        ("check", &[&trace("check --requests 1,1", "")]),
        ("fault", &[&trace("replay no-tiebreak", "")]),
        ("empty", &["", "\n"]),
        ("site 65", &[&programs[0].replace("\"to\":2", "\"to\":65")]),
        ("itself", &[&one.replace("\"to\":2", "\"to\":1")]),
        ("too long", &[one, &endless]),
    ];
    let messages = cases.map(|(name, logs)| {
        let ran = merge(logs);
        assert_eq!((ran.status, &*ran.stdout), (Some(2), ""), "{name}");
        format!("{name}\n  {}", ran.stderr)
    });
    assert_snapshot!(messages.concat());
}
