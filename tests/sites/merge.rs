//! `lamport merge`, on logs made by dealing out a trace to its sites.

use std::fs;

use lamport_rendezvous::lab::MAX_STEPS;
use serde_json::{Value, json};
use support::process::{Ran, run};

use crate::common::command::{lamport, lamport_command, steps};
use crate::common::{assert_refused, clean};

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
    for (lost, notes) in [
        (cut, ["b.json:2: this last line is cut short", "a.json:4: the steps"]),
        ("", ["it stands for site 2", "(5 of 6) are left out"]),
    ] {
        let ran = merge(&[&logs[0], lost]);
        assert!(notes.iter().all(|note| ran.stderr.contains(note)), "{ran:?}");
        ran.success();
    }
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
    let cases: [(&[&str], &str); 18] = [
        (&[one], "a.json:1: this run has 2 sites, and the log of site 2 is"),
        (&[&programs[1]], "the log of site 1 is missing"),
        (&[one, two, one], "c.json:1: site 1 already has a log, a.json"),
        (&[one, &whole], "or the log of a free run alone"),
        (&[one, &three[1], &three[2]], "2 sites, and that of b.json has 3"),
        (&[one, &later[1]], "a.json:2: site 1 receives REQUETE 1 from site 2"),
        (&[&asks_first(1, 2), &asks_first(2, 1)], "in no order is this"),
        (&[one, &text], "b.json:1: this is not a JSON log"),
        (&["1 | {\n1 |   \"step\": 1\n1 | }"], "take the prefix out"),
        (&[&one.repeat(2), two], "a.json:7: expected step 7, not 1; a second"),
        (&[one.split_once('\n').unwrap().1, two], "needs all its steps"),
        (&[&one.replacen("}\n", "\n", 1), two], "trace: expected `,` or `}`\n"),
        (&[&trace("check --requests 1,1", "")], "missing field `step`"),
        (&[&trace("replay no-tiebreak", "")], "a.json:4: the built-in rules"),
        (&["", "\n"], "a.json, b.json: there is no step to merge"),
        (&[&to(65)], "there is no site 65"),
        (&[&to(1)], "a site sends nothing to itself"),
        (&[one, &endless], "b.json:99995: the logs pass 100000 steps"),
    ];
    for (logs, cause) in cases {
        assert_refused(merge(logs), cause);
    }
}
