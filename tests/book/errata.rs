//! Each mistake of the listing, put back alone into our Ada.

use std::process::Command;
use std::thread;
use std::time::Duration;

use lamport_rendezvous::lab::built_in;
use support::errata::{self, Erratum, Kind};
use support::gnat::{Program, build_text};
use support::process::{Ran, run, run_past};

use crate::common;

/// The mended program needs a few milliseconds for each of these runs.
const PATIENCE: Duration = Duration::from_secs(3);

fn errata() -> Vec<Erratum> {
    errata::parse(&common::read("original/errata.toml")).unwrap()
}

fn altered(erratum: &Erratum) -> String {
    let ours = common::read("original/processus.adb");
    erratum.alter(&ours).unwrap().replace(['«', '»'], "")
}

fn compile(erratum: &Erratum) -> (Ran, Program) {
    build_text(&[("processus.adb", &altered(erratum))])
}

#[test]
fn every_faulty_line_can_be_looked_up() {
    let errata = errata();
    let faulty = [
        1, 4, 8, 9, 15, 19, 20, 27, 33, 41, 45, 52, 55, 56, 58, 62, 64, 68, 75,
    ];
    for line in faulty {
        let explains = |erratum: &Erratum| {
            erratum.is_in_listing() && erratum.lines.contains(&line)
        };
        assert!(errata.iter().any(explains), "line {line}");
    }
}

#[test]
fn each_erratum_is_well_formed_and_each_mistake_has_evidence() {
    let errata = errata();
    for erratum in &errata {
        let id = &erratum.id;
        assert_eq!(errata.iter().filter(|other| other.id == *id).count(), 1);
        assert!((1..=4).contains(&erratum.lines.len()), "{id}");
        let has_evidence = !erratum.edits.is_empty();
        assert!(has_evidence || erratum.kind == Kind::NotABug, "{id}");
    }
}

#[test]
#[ignore = "needs GNAT"]
fn gnat_refuses_each_mistake_that_a_compiler_can_see() {
    for erratum in errata().iter().filter(|erratum| erratum.run.is_none()) {
        let Some(recording) = erratum.recording() else { continue };
        let (gnat, _) = compile(erratum);
        assert_ne!(gnat.status, Some(0), "{} compiles", erratum.id);
        // gnatmake's own last line only names the temporary folder.
        let diagnostics = gnat.stderr.split_inclusive('\n');
        let diagnostics: String =
            diagnostics.filter(|line| !line.starts_with("gnatmake:")).collect();
        let fresh = format!("$ gnatmake processus.adb\n{diagnostics}");
        common::assert_recorded(&recording, &fresh);
    }
}

#[test]
#[ignore = "needs GNAT"]
fn gnat_accepts_the_other_mistakes_and_a_run_shows_them() {
    let mended = support::gnat::build("original/processus.adb");
    let check = |erratum: Erratum| {
        let Some(arguments) = &erratum.run else { return };
        let (gnat, program) = compile(&erratum);
        gnat.success();
        let (mut command, path) =
            (program.command(), erratum.recording().unwrap());
        if let Some(name) = arguments.strip_prefix("replay ") {
            return replay(&path, command.arg("replay"), name);
        }
        run(mended.command().args(arguments.split(' ')), b"").success();
        record(&path, command.args(arguments.split(' ')), "", |printed| {
            format!("$ processus {arguments}\n{printed}")
        });
    };
    thread::scope(|scope| {
        errata().into_iter().for_each(|it| _ = scope.spawn(|| check(it)));
    });
}

/// The altered Ada must take the same steps as Rust does with the same fault.
fn replay(path: &str, command: &mut Command, name: &str) {
    let mut scenario = built_in(name).unwrap();
    let rust = common::schedules::threads_json(&scenario);
    scenario.fault = None;
    let ran = record(path, command, &scenario.to_string(), |printed| {
        let (printed, all) = (printed.lines().count(), scenario.steps.len());
        format!(
            "$ processus replay, with the steps of {name}\n\
             [{printed} of {all} steps printed]\n"
        )
    });
    assert!(rust.starts_with(&ran.stdout), "{name}: {}", ran.stdout);
}

/// The recording is what `tell` makes of the output, and then the ending.
fn record(
    path: &str,
    command: &mut Command,
    input: &str,
    tell: impl Fn(&str) -> String,
) -> Ran {
    let transcript = |ran: &Ran| {
        tell(&ran.stdout)
            + &match ran.status {
                Some(status) => {
                    format!("{}[exit status {status}]\n", ran.stderr)
                }
                None => format!("[still running after {PATIENCE:?}; killed]\n"),
            }
    };
    let recorded =
        std::fs::read_to_string(support::in_repo(path)).unwrap_or_default();
    let has_arrived = |ran: &Ran| transcript(ran).lines().eq(recorded.lines());
    let ran = run_past(has_arrived, PATIENCE, command, input.as_bytes());
    common::assert_recorded(path, &transcript(&ran));
    ran
}
