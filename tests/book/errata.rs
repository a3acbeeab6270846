//! Each mistake of the listing, put back alone into our Ada.

use std::fs;
use std::time::Duration;

use lamport_rendezvous::lab::built_in;
use support::errata::{self, Erratum, Kind};
use support::gnat::{Program, gnatmake};
use support::process::{Ran, run, run_at_most};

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

fn compile(source: &str) -> (Ran, Program) {
    let folder = tempfile::tempdir().unwrap();
    let main = folder.path().join("processus.adb");
    fs::write(&main, source).unwrap();
    gnatmake(&main, &[])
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
        match erratum.recording() {
            Some(path) => {
                assert_ne!(
                    altered(erratum),
                    common::read("original/processus.adb")
                );
                assert!(common::read(&path).lines().count() > 1, "{id}");
            }
            None => assert_eq!(erratum.kind, Kind::NotABug, "{id}"),
        }
    }
}

#[test]
#[ignore = "needs GNAT"]
fn gnat_refuses_each_mistake_that_a_compiler_can_see() {
    for erratum in errata().iter().filter(|erratum| erratum.run.is_none()) {
        let Some(recording) = erratum.recording() else { continue };
        let (gnat, _) = compile(&altered(erratum));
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
    for erratum in errata() {
        let Some(arguments) = &erratum.run else { continue };
        let (gnat, program) = compile(&altered(&erratum));
        gnat.success();
        let fresh = match arguments.split_once(' ') {
            Some(("replay", name)) => replay(&program, name),
            _ => {
                run(mended.command().args(arguments.split(' ')), b"").success();
                let mut command = program.command();
                let ran = run_at_most(
                    PATIENCE,
                    command.args(arguments.split(' ')),
                    b"",
                );
                format!(
                    "$ processus {arguments}\n{}{}",
                    ran.stdout,
                    ending(&ran)
                )
            }
        };
        common::assert_recorded(&erratum.recording().unwrap(), &fresh);
    }
}

/// The altered Ada must take the same steps as Rust does with the same fault.
fn replay(program: &Program, name: &str) -> String {
    let scenario = built_in(name).unwrap();
    let rust = common::schedules::threads_json(&scenario);

    let mut for_ada = scenario.clone();
    for_ada.fault = None;
    let input = for_ada.to_string();
    let ran = run_at_most(
        PATIENCE,
        program.command().arg("replay"),
        input.as_bytes(),
    );
    assert!(rust.starts_with(&ran.stdout), "{name}: {}", ran.stdout);
    format!(
        "$ processus replay, with the steps of {name}\n\
         [{} of {} steps printed]\n{}",
        ran.stdout.lines().count(),
        scenario.steps.len(),
        ending(&ran)
    )
}

fn ending(ran: &Ran) -> String {
    match ran.status {
        Some(status) => format!("{}[exit status {status}]\n", ran.stderr),
        None => format!("[still running after {PATIENCE:?}; killed]\n"),
    }
}
