//! The command line, and what it does when its surroundings fail.

use std::io::{self, BufRead, BufReader};
use std::process::Stdio;

use insta::assert_snapshot;
use support::process::without_hanging;

use crate::common::command::{lamport, lamport_command};

#[test]
fn the_tour() {
    assert_snapshot!(lamport("", "").success());
}

#[test]
fn the_list() {
    assert_snapshot!(lamport("list", "").success());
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
fn a_run_ends_with_its_summary() {
    let summary = "entries: 12, messages: 72, most sites inside at once: 1\n";
    let run = |more| lamport(&format!("run --sites 3 --rounds 4 {more}"), "");
    assert_eq!(run("--quiet").success(), summary);
    assert!(run("").success().ends_with(summary));

    let json = run("--format json");
    assert_eq!(json.stderr, summary);
    assert_eq!(json.success().lines().count(), 3 * 12 + 72);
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
