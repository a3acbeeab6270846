//! The whole programs: `original/programs/program_NAME.adb`, and the examples
//! `program_NAME` and `program_NAME_rendezvous`. The tests find them by their
//! files. `PROGRAM=NAME` picks one.

use std::collections::BTreeSet;
use std::env;

use regex::Regex;
use support::{gnat, process};

use crate::common::soak::{on_busy_cores, soak, soak_example};
use crate::common::{
    assert_recorded, clean, names_in, read, without_measurements,
};

/// Each NAME that has any file, so that one which lacks another fails a test.
fn programs() -> Vec<String> {
    if let Ok(name) = env::var("PROGRAM") {
        return vec![name];
    }
    let names: BTreeSet<_> = [
        "examples/programs",
        "original/programs",
        "original/recordings/programs",
    ]
    .into_iter()
    .flat_map(|folder| names_in(folder, "program_"))
    .map(|file| file["program_".len()..].replace("_rendezvous", ""))
    .collect();
    assert!(!names.is_empty());
    names.into_iter().collect()
}

fn ada(name: &str) -> String {
    format!("original/programs/program_{name}.adb")
}

fn recording(name: &str) -> String {
    format!("original/recordings/programs/program_{name}.txt")
}

/// The plain version, and the one on the module.
fn examples(name: &str) -> [String; 2] {
    [format!("program_{name}"), format!("program_{name}_rendezvous")]
}

fn assert_prints_the_recording(example: &str, name: &str) {
    assert_eq!(
        without_measurements(&process::example(example).success()),
        without_measurements(&read(&recording(name))),
        "{example}"
    );
}

#[test]
fn both_rust_versions_print_the_recording() {
    for name in programs() {
        for example in examples(&name) {
            assert_prints_the_recording(&example, &name);
        }
    }
}

#[test]
#[ignore = "needs GNAT"]
fn gnat_prints_the_recording() {
    for name in programs() {
        let ran = process::run(&mut gnat::build(&ada(&name)).command(), b"");
        assert_recorded(&recording(&name), &clean(ran));
    }
}

#[test]
fn the_plain_version_does_without_the_module_and_the_other_without_crates() {
    for name in programs() {
        let [plain, module] = examples(&name)
            .map(|name| read(&format!("examples/programs/{name}.rs")));
        assert!(!plain.contains("lamport_rendezvous"), "{name}");
        assert!(!module.contains("crossbeam_channel"), "{name}");
        assert!(!module.contains("parking_lot"), "{name}");
    }
}

/// The lines of `source` that stand in none of the `anchors`. The opening
/// comment and the imports need no piece.
fn outside<'a>(anchors: &[&str], source: &'a str) -> Vec<&'a str> {
    let mark = Regex::new(r"^\s*(?://|--)\s*ANCHOR(_END)?: (\S+)$").unwrap();
    let needless = Regex::new(r"^(use |with |\s*$)").unwrap();
    let is_comment =
        |line: &&str| line.starts_with("//!") || line.starts_with("--  ");
    let (mut open, mut left_out) = (BTreeSet::new(), vec![]);
    for line in source.lines() {
        match mark.captures(line) {
            Some(end) if end.get(1).is_some() => _ = open.remove(&end[2]),
            Some(start) => _ = open.insert(start[2].to_owned()),
            None if anchors.iter().any(|&name| open.contains(name)) => {}
            None if needless.is_match(line) => {}
            None => left_out.push(line),
        }
    }
    left_out.into_iter().skip_while(is_comment).collect()
}

#[test]
fn a_line_outside_the_pieces_of_a_page_is_noticed() {
    let source = "//! Header\n\nuse a;\n// ANCHOR: one\nfirst\n\
        // ANCHOR_END: one\nbetween\n// ANCHOR: two\nlast\n// ANCHOR_END: two";
    assert_eq!(outside(&["one"], source), ["between", "last"]);
    assert_eq!(outside(&["one", "two"], source), ["between"]);
}

#[test]
fn every_program_has_a_page_that_shows_its_run_and_all_three_sources() {
    let summary = read("book/src/SUMMARY.md");
    for name in programs() {
        let file = format!("programs/{}.md", name.replace('_', "-"));
        assert!(
            summary.contains(&format!("]({file})")),
            "{file} is not listed"
        );
        let page = read(&format!("book/src/{file}"));
        assert!(page.contains(&recording(&name)), "{file} lacks the run");

        let rust =
            examples(&name).map(|name| format!("examples/programs/{name}.rs"));
        for path in rust.into_iter().chain([ada(&name)]) {
            // A piece that one version alone has is shown as `PATH:anchor`.
            let piece = format!(r"(?:#versions {name} |{path}:)([\w-]+)");
            let anchors: Vec<_> = Regex::new(&piece)
                .unwrap()
                .captures_iter(&page)
                .map(|found| found.extract::<1>().1[0])
                .collect();
            let source = read(&path);
            let lines = outside(&anchors, &source);
            assert!(
                lines.is_empty(),
                "{file} leaves out of {path}: {lines:#?}"
            );
        }
    }
}

#[test]
#[ignore = "needs GNAT and taskset, and takes minutes"]
fn soak_all_three_versions_print_the_recording_in_200_runs_on_busy_cores() {
    on_busy_cores(&programs(), |name| {
        let expected = read(&recording(name));
        for example in examples(name) {
            // This run has Cargo build it.
            assert_prints_the_recording(&example, name);
            soak_example(&example, &expected);
        }
        soak(&gnat::build(&ada(name)).command(), &expected);
    });
}
