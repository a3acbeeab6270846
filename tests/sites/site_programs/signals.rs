//! Signals to the command, while its program is at work.

use std::io::{BufRead, BufReader, read_to_string};
use std::process::{Command, Stdio};
use std::sync::Arc;

use nix::sys::signal::Signal::{SIGHUP, SIGINT, SIGTERM};
use nix::sys::signal::kill;
use nix::unistd::Pid;
use support::built;
use support::process::run;

use crate::site_programs::{SITE, command};

#[test]
fn a_signal_ends_the_program_and_the_programs_own_child() {
    // If these tests run under `nohup`, the command must not inherit that.
    signal_hook::flag::register(SIGHUP as i32, Arc::default()).unwrap();
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        let mut check = command("check", &["child"]);
        let mut check = check.stderr(Stdio::piped()).spawn().unwrap();
        let mut errors = BufReader::new(check.stderr.take().unwrap());
        assert_eq!((&mut errors).lines().next().unwrap().unwrap(), "asleep");
        kill(Pid::from_raw(check.id() as i32), signal).unwrap();
        assert_eq!(check.wait().unwrap().code(), Some(130));
        // The pipe ends only when every process that holds it has.
        assert_eq!(read_to_string(errors).unwrap(), "", "{signal}");
    }
}

#[test]
fn under_nohup_a_check_outlives_a_hang_up() {
    let hang_up_and_serve = r#"kill -s HUP $PPID; exec "$0" --serve"#;
    // This is all that `nohup` does here, and macOS's may want a console.
    let mut check = Command::new("sh");
    check.args(["-c", r#"trap "" HUP; exec "$0" "$@""#]);
    check.arg(built::lamport()).args(["check", "--program-wait", "3600"]);
    check.args(["--program", "sh", "-c", hang_up_and_serve]).arg(&*SITE);
    assert!(run(&mut check, b"").success().starts_with("ok:"));
}
