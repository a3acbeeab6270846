//! The command line, and what it does when its surroundings fail.

use std::io::{self, Read};
use std::process::{Child, Stdio};

use insta::assert_snapshot;
use support::process::without_hanging;

use crate::common::command::{lamport, lamport_command, summary};
use crate::common::{assert_refused, clean};
use crate::refusal::refusal;

#[test]
fn the_tour() {
    let tour = clean(lamport("", ""));
    assert_snapshot!(tour);
}

#[test]
fn the_list() {
    let list = clean(lamport("list", ""));
    assert_snapshot!(list);
}

#[test]
fn bad_usage() {
    let refusals = [
        "run --sites 0",
        "run --rounds 100 --format svg",
        "run --quiet --format svg",
        "check --sites 3 --requests 1,1",
        "check --sites 65",
        "check --requests 1,,1",
        "check --requests 256",
        "check --fault reorder",
        "check --max-states 0",
        "check --format svg",
    ]
    .map(|arguments| refusal(arguments, lamport(arguments, "")));
    assert_snapshot!(refusals.concat());

    let too_many = format!("check --requests 0{}", ",0".repeat(64));
    assert_refused(lamport(&too_many, ""), "at most 64 sites");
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

/// The status and the errors of a command whose pipes `disturb` has had.
fn disturbed(words: &str, disturb: fn(&mut Child)) -> (Option<i32>, String) {
    let mut command = lamport_command();
    command.args(words.split(' ')).stdin(Stdio::piped());
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let ended = without_hanging(move || {
        let mut child = command.spawn().unwrap();
        disturb(&mut child);
        child.wait_with_output().unwrap()
    });
    (ended.status.code(), String::from_utf8(ended.stderr).unwrap())
}

#[test]
fn a_closed_pipe_ends_an_endless_run_quietly() {
    let ended = disturbed("run --rounds 4000000000", |child| {
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    });
    assert_eq!(ended, (Some(0), String::new()));
}

#[test]
fn endless_standard_input_is_refused() {
    let (status, errors) = disturbed("replay -", |child| {
        let mut stdin = child.stdin.take().unwrap();
        io::copy(&mut io::repeat(b'\n'), &mut stdin).unwrap_err();
    });
    assert!(status == Some(2) && errors.contains("4 MiB"), "{errors}");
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
