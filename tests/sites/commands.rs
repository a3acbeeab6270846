//! The command line, and what it does when its surroundings fail.

use std::io::{self, BufRead, BufReader};
use std::process::Stdio;

use insta::assert_snapshot;
use lamport_rendezvous::lab::{BUILT_IN, Fault};
use support::process::without_hanging;

use crate::common::clean;
use crate::common::command::{lamport, lamport_command, summary};

#[test]
fn the_tour() {
    assert_snapshot!(lamport("", "").success());
}

#[test]
fn the_list() {
    let list = lamport("list", "").success();
    let lines_with = |name| list.matches(&format!("\n  {name:19}")).count();
    assert_eq!(["tie", "precedence"].map(lines_with), [1, 2], "{list}");
    assert_eq!(list.matches("\n  ").count(), BUILT_IN.len() + Fault::ALL.len());
}

#[test]
fn bad_usage() {
    let too_many = format!("check --requests 0{}", ",0".repeat(64));
    let messages = [
        "run --sites 0",
        "run --sites 65",
        "run --rounds many",
        "run --rounds 100 --format svg",
        "run --quiet --format svg",
        "check --sites 3 --requests 1,1",
        "check --sites 0",
        "check --requests 1,,1",
        "check --requests 256",
        &too_many,
        "check --fault reorder",
        "check --max-states 0",
        "check --format svg",
    ]
    .map(|arguments| {
        let ran = lamport(arguments, "");
        assert_eq!((ran.status, &*ran.stdout), (Some(2), ""));
        ran.stderr.lines().next().unwrap().to_owned()
    });
    assert_snapshot!(messages.join("\n"));
}

#[test]
fn a_run_on_threads_or_processes_has_its_summary_and_a_trace_that_replays() {
    for (sites, rounds) in [(1, 2), (2, 0), (3, 4)] {
        for on in ["", "--processes"] {
            let run = format!("run --sites {sites} --rounds {rounds} {on}");
            let run = |more| lamport(&format!("{run} {more}"), "");
            let summary = summary(sites, rounds);
            assert_eq!(clean(run("--quiet")), summary);
            assert!(clean(run("")).ends_with(&summary));
            let [json, svg] = ["--format json", "--format svg"].map(run);
            assert_eq!([&json.stderr, &svg.stderr], [&summary; 2]);
            roxmltree::Document::parse(&svg.success()).unwrap();
            if rounds > 0 {
                let scenario = clean(lamport("merge -", &json.stdout));
                let replay = lamport("replay - --format json", scenario);
                assert_eq!(replay.success(), json.success());
            }
        }
    }
}

#[test]
fn colour_is_for_terminals() {
    let mut coloured = lamport_command();
    coloured.env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1");
    assert!(coloured.output().unwrap().stdout.contains(&0x1b));
    assert!(!lamport("", "").success().contains('\x1b'));
}

#[test]
fn a_closed_pipe_ends_an_endless_run_quietly() {
    let ended = without_hanging(|| {
        let mut child = lamport_command()
            .args(["run", "--rounds", "4000000000"])
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert!(lines.next().unwrap().unwrap().contains("step"));
        drop(lines);
        child.wait_with_output().unwrap()
    });
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), vec![]));
}

#[test]
fn endless_standard_input_is_refused() {
    let ended = without_hanging(|| {
        let mut child = lamport_command()
            .args(["replay", "-"])
            .stdin(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut stdin = child.stdin.take().unwrap();
        io::copy(&mut io::repeat(b'\n'), &mut stdin).unwrap_err();
        child.wait_with_output().unwrap()
    });
    assert_eq!(ended.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&ended.stderr).contains("4 MiB"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    for arguments in ["", "list", "replay tie", "check", "run --rounds 999"] {
        let full = std::fs::File::create("/dev/full").unwrap();
        let mut command = lamport_command();
        command.args(arguments.split_whitespace()).stdout(full);
        let ended = command.output().unwrap();
        assert_eq!(ended.status.code(), Some(2), "{arguments}");
        assert!(ended.stderr.starts_with(b"error: cannot write the output"));
    }
}
