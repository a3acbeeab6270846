//! However a run ends, none of its sites is left. Linux lists them in /proc.

use std::io::{BufRead, BufReader, read_to_string};
use std::process::Stdio;
use std::time::Duration;
use std::{fs, thread};

use lamport_rendezvous::lab::Tethered;
use nix::sys::signal::{Signal, kill, killpg};
use nix::unistd::Pid;
use support::process::without_hanging;

use crate::common::command::{lamport_command, unhurried};

/// The living processes of the run with this id, with their command lines.
fn sites_of(run: Pid) -> Vec<(Pid, String)> {
    let site = |entry: fs::DirEntry| {
        let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?);
        let words = fs::read_to_string(entry.path().join("cmdline")).ok()?;
        words.contains(&format!("--group\0run{run}\0")).then_some((pid, words))
    };
    fs::read_dir("/proc").unwrap().flatten().filter_map(site).collect()
}

/// Lets `end` loose on an endless run. Returns its status and its errors.
fn ended_by(end: fn(Pid, &mut dyn BufRead)) -> (Option<i32>, String) {
    without_hanging(move || {
        let mut command = lamport_command();
        let words = "run --processes --sites 3 --rounds 4000000000";
        command.args(unhurried(words.split(' ')));
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut run = Tethered::spawn(&mut command).unwrap();
        let pid = Pid::from_raw(run.0.id() as i32);
        let mut trace = BufReader::new(run.0.stdout.take().unwrap());
        (&mut trace).lines().nth(10).unwrap().unwrap();
        assert_eq!(sites_of(pid).len(), 3);

        end(pid, &mut trace);
        drop(trace);
        let status = run.0.wait().unwrap().code();
        while !sites_of(pid).is_empty() {
            thread::sleep(Duration::from_millis(10));
        }
        (status, read_to_string(run.0.stderr.take().unwrap()).unwrap())
    })
}

#[test]
fn a_closed_pipe_ctrl_c_or_a_kill_of_the_command_alone() {
    assert_eq!(ended_by(|_, _| {}), (Some(0), String::new()));
    let quiet = (None, String::new());
    assert_eq!(ended_by(|run, _| killpg(run, Signal::SIGINT).unwrap()), quiet);
    assert_eq!(ended_by(|run, _| kill(run, Signal::SIGKILL).unwrap()), quiet);
}

#[test]
fn a_site_is_killed() {
    let (status, errors) = ended_by(|run, trace| {
        let is_second = |site: &(_, String)| site.1.contains("--me\x002\0");
        let (second, _) = sites_of(run).into_iter().find(is_second).unwrap();
        kill(second, Signal::SIGKILL).unwrap();
        trace.lines().for_each(drop);
    });
    assert_eq!((status, errors.lines().count()), (Some(1), 1), "{errors}");
    assert!(errors.starts_with("error: lost site 2"), "{errors}");
}
