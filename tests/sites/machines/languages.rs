//! A Rust site, an Ada site and a Python site take turns at one lock.

use std::path::Path;
use std::{env, fs};

use serde_json::Value;
use support::process::PYTHON;
use support::{gnat, in_repo};

use crate::common::command::{lamport, lamport_in, steps};
use crate::common::{assert_recorded, clean};
use crate::tcp::site::Site;

const LOGS: [&str; 3] = ["1.json", "2.json", "3.json"];
const RECORDINGS: &str = "book/recordings";

/// Runs the three processes, and leaves their logs in `folder`.
fn take_turns(ada: &gnat::Program, rounds: usize, folder: &Path) {
    let rust = format!("--group otters --rounds {rounds} --format json");
    let ada = ada.command();
    let ada = format!("{rust} --program {} site", ada.get_program().display());
    let python = format!("{rust} --program {PYTHON} examples/sites/lamport.py");
    let sites = Site::network([&rust, &ada, &python]);
    for (site, log) in sites.into_iter().zip(LOGS) {
        fs::write(folder.join(log), site.ended().success()).unwrap();
    }
}

/// Merges the logs. Fails unless the built-in rules, replaying the scenario,
/// do at each site just what its log says.
fn merged(folder: &Path, rounds: usize) -> String {
    let scenario = clean(lamport_in(folder, &[&["merge"], &LOGS[..]].concat()));
    let replay = steps(&lamport("replay - --format json", &scenario).success());
    let deed = |step: &Value| {
        ["entry", "received", "sent"].map(|key| step[key].clone())
    };
    for (me, log) in (1..).zip(LOGS) {
        let log = steps(&fs::read_to_string(folder.join(log)).unwrap());
        let own = replay.iter().filter(|step| step["site"] == me);
        assert!(own.map(deed).eq(log.iter().map(deed)), "site {me}");
        // Only a program's site has a `state` line.
        assert_eq!(log[0]["state"].is_string(), me != 1);
    }
    let receipts = replay.iter().filter(|step| step["entry"] == "recoit");
    assert_eq!(receipts.count(), 3 * rounds * 3 * (3 - 1));
    scenario
}

#[test]
fn the_books_diagram_is_the_merge_of_the_recorded_logs() {
    let scenario = merged(&in_repo(RECORDINGS), 1);
    assert_recorded(&format!("{RECORDINGS}/merged.txt"), &scenario);
}

#[test]
#[ignore = "needs GNAT and Python"]
fn gnat_python_and_rust_take_turns_and_their_merged_log_replays() {
    let ada = gnat::build("original/processus.adb");
    for rounds in [1, 20] {
        let folder = tempfile::tempdir().unwrap();
        take_turns(&ada, rounds, folder.path());
        merged(folder.path(), rounds);
        // No two runs need be alike, so the book keeps one.
        if rounds == 1 && env::var_os("RENEW").is_some() {
            for log in LOGS {
                let kept = in_repo(RECORDINGS).join(log);
                fs::copy(folder.path().join(log), kept).unwrap();
            }
            the_books_diagram_is_the_merge_of_the_recorded_logs();
        }
    }
}
