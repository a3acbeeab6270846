//! A program as a process: its start, its input and output, and its death.

use std::ffi::OsString;

use serde_json::{Value, json};
use support::process::{Ran, run};

use crate::{command, on, on_program, program};

const EXPLORE: [&str; 5] = ["explore", "--seconds", "1000", "--format", "json"];

fn outputs(ran: Ran) -> Value {
    serde_json::from_str::<Value>(&ran.success()).unwrap()["outputs"].take()
}

#[track_caller]
fn is_refused(ran: Ran, why: &str) {
    assert!(ran.status == Some(2) && ran.stderr.contains(why), "{ran:?}");
}

#[test]
fn every_run_gets_the_same_input() {
    let mut explore = command(EXPLORE, &program("process reads").words);
    let ran = run(&mut explore, b"three");
    assert_eq!(
        outputs(ran),
        json!(["(false, \"three\")\n", "(true, \"three\")\n"])
    );
}

#[test]
fn an_input_that_never_ends_is_not_waited_for() {
    let (reader, _writer) = std::io::pipe().unwrap();
    let mut explore = command(EXPLORE, &program("lost-update").words);
    let ran = support::process::without_hanging(move || {
        explore.stdin(reader).output().unwrap()
    });
    assert!(ran.status.success(), "{ran:?}");
}

#[test]
fn a_program_that_fails_shows_the_end_of_its_standard_error() {
    let shown = on("trace", "process complains").stdout;
    assert!(shown.ends_with("    complaint 19\n    complaint 20\n"), "{shown}");
    assert!(!shown.contains("complaint 1\n"), "{shown}");
}

#[test]
fn a_second_panic_does_not_hide_the_first() {
    let shown = on("trace", "process panics-twice").stdout;
    let failure = shown.lines().find(|line| line.starts_with("failure:"));
    assert!(failure.is_some_and(|it| it.ends_with(": the first")), "{shown}");
}

#[test]
fn a_failure_that_was_handled_is_not_blamed_for_a_later_one() {
    for (name, cause) in [("panics", ": the real one"), ("exits", ": 3")] {
        let shown = on("trace", &format!("process handles-then-{name}")).stdout;
        let failure = shown.lines().find(|line| line.starts_with("failure:"));
        assert!(failure.is_some_and(|it| it.ends_with(cause)), "{shown}");
    }
}

#[test]
fn a_failure_that_main_returns_later_is_named_with_its_line() {
    let shown = on("trace", "process goes-on-then-fails").stdout;
    assert!(shown.contains("failure: the master failed at tests/"), "{shown}");
}

#[test]
fn a_child_of_the_program_runs_plainly() {
    assert!(
        on("trace", "process has-a-child").success().contains("prints: true")
    );
}

#[test]
fn a_name_may_have_a_zero_byte() {
    assert!(on("trace", "process zero-byte").success().contains(r"a\0b  "));
}

#[test]
fn a_run_that_prints_without_end_is_cut_and_shown_in_brief() {
    let shown = on("trace", "process floods").success();
    assert!(shown.ends_with("since it had printed 10 MB\n"), "{shown}");
    assert!(shown.contains("more bytes") && shown.len() < 20_000, "{shown}");
}

#[test]
fn a_program_that_cannot_be_scheduled_is_refused() {
    is_refused(on("explore", "nothing"), "never uses the `rendezvous` module");
    is_refused(on("explore", "stranger"), "start it with `Master::spawn`");
    is_refused(
        on_program("trace", &["no such program".into()]),
        "cannot start",
    );
}

#[test]
#[ignore = "waits to see a hang"]
fn a_task_may_hold_the_lock_of_standard_output() {
    assert!(
        on("trace", "process locks-output")
            .success()
            .contains("prints: under the lock")
    );
}

#[test]
#[ignore = "waits to see a hang"]
fn a_task_that_blocks_is_named_and_a_slow_start_is_called_that() {
    is_refused(
        on("explore --wait 10", "process draws-for-ever"),
        "kept the other tasks",
    );
    is_refused(on("explore --wait 10", "blocks"), "the master, after tests");
    is_refused(
        on("explore --wait 1", "process slow-start"),
        "If it is slow to start",
    );
}

#[test]
#[cfg(unix)]
#[ignore = "needs Python"]
fn a_program_of_another_release_is_refused_as_that() {
    let script = "import os, socket
link = socket.socket(socket.AF_UNIX)
link.connect(os.environ['LAMPORT_SCHEDULER'])
link.send(b'lamport-rendezvous protocol 1\\n')";
    let words = ["python3", "-c", script].map(OsString::from);
    is_refused(on_program("trace", &words), "another release");
}

#[test]
#[cfg(unix)]
fn a_long_temporary_folder_does_no_harm() {
    let folder =
        tempfile::Builder::new().prefix(&"x".repeat(120)).tempdir().unwrap();
    let mut trace = command(["trace"], &program("lost-update").words);
    run(trace.env("TMPDIR", folder.path()), b"").success();
}

#[test]
#[cfg(unix)]
#[ignore = "waits for a process"]
fn ctrl_c_leaves_no_process_and_no_file() {
    use nix::sys::signal::{Signal, kill};
    use nix::unistd::Pid;

    let folder = tempfile::tempdir().unwrap();
    let script =
        "echo $$ $LAMPORT_SCHEDULER > told; kill -INT $PPID; exec sleep 600";
    let mut explore =
        command(["explore"], &["sh", "-c", script].map(OsString::from));
    explore.current_dir(&folder).env("TMPDIR", folder.path());
    assert_eq!(run(&mut explore, b"").status, Some(130));
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    let told = std::fs::read_to_string(folder.path().join("told")).unwrap();
    let (pid, socket) = told.trim().split_once(' ').unwrap();
    assert!(!std::path::Path::new(socket).exists());
    let pid = Pid::from_raw(pid.parse().unwrap());
    support::process::without_hanging(move || {
        while kill(pid, None::<Signal>).is_ok() {}
    });
}

#[test]
#[ignore = "starts Cargo"]
fn cargo_run_stands_for_its_program_whatever_runner_a_user_has() {
    let version = run(support::process::cargo().arg("-vV"), b"").success();
    let host =
        version.lines().find_map(|line| line.strip_prefix("host: ")).unwrap();
    let runner = format!(
        "CARGO_TARGET_{}_RUNNER",
        host.replace('-', "_").to_uppercase()
    );
    let words = "cargo run --quiet --example port_rendezvous -- 1 2";
    let words = Vec::from_iter(words.split(' ').map(OsString::from));
    let ran = run(command(EXPLORE, &words).env(runner, "no-such-runner"), b"");
    let output = "1 sites entered 2 times each\nmost sites inside at once: 1\n";
    assert_eq!(outputs(ran), json!([output]));
}
