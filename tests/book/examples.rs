//! What each example prints. One that has a twin in Ada, a file of the same
//! name in `original/`, must print what GNAT did. They are found by their files.

use std::fs;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::{hint, thread};

use regex::Regex;
use support::process::{example, run};
use support::{built, gnat, in_repo};

use crate::common::{
    assert_recorded, clean, names_in, read, without_measurements,
};

const CHAPTERS: [&str; 5] =
    ["build", "five_ways", "phrasebook", "port", "programs"];

/// Each example's name and source.
fn examples() -> Vec<(String, String)> {
    let mut examples = vec![];
    for folder in CHAPTERS.map(|chapter| format!("examples/{chapter}")) {
        for name in names_in(&folder, "") {
            let source =
                fs::read_to_string(in_repo(&format!("{folder}/{name}.rs")));
            examples.extend(
                source
                    .ok()
                    .filter(|it| it.contains("fn main("))
                    .map(|it| (name, it)),
            );
        }
    }
    examples
}

struct Twin {
    name: String,
    source: String,
    recording: String,
}

fn twins() -> Vec<Twin> {
    let folders =
        [("pairs", "pairs/"), ("programs", "programs/"), ("starter", "")];
    let twins = folders.into_iter().flat_map(|(folder, recordings)| {
        names_in(&format!("original/{folder}"), "").into_iter().map(
            move |name| Twin {
                source: format!("original/{folder}/{name}.adb"),
                recording: format!(
                    "original/recordings/{recordings}{name}.txt"
                ),
                name,
            },
        )
    });
    twins.collect()
}

/// What these examples print beyond the recordings of their twins. Only a pair
/// may add lines, its trap's, or say something else.
fn beyond_ada(is_wanted: fn(&str) -> bool) -> String {
    let (twins, mut all) = (twins(), String::new());
    for (name, _) in examples().iter().filter(|(_, source)| is_wanted(source)) {
        // A deadlock's report has paths, which Windows writes its own way.
        let printed = example(name).success().replace('\\', "/");
        let mut own = without_measurements(&printed);
        let ada = name.trim_end_matches("_rendezvous");
        if let Some(twin) = twins.iter().find(|twin| twin.name == ada) {
            let ada = without_measurements(&read(&twin.recording));
            if !name.starts_with("pair_") {
                assert_eq!(own, ada, "{name}");
            }
            own = own.strip_suffix(&ada).unwrap_or(&own).to_owned();
        }
        if !own.is_empty() {
            all += &format!("== {name}\n{own}");
        }
    }
    all
}

fn is_timed(source: &str) -> bool {
    ["Duration", "sleep", "timed_call"].iter().any(|it| source.contains(it))
}

#[test]
fn the_examples_that_use_no_clock_print_their_lines() {
    let printed = beyond_ada(|source| !is_timed(source));
    assert_recorded("tests/book/printed/untimed.txt", &printed);
}

#[test]
#[ignore = "they sleep, or wait to see a hang"]
fn the_other_examples_print_their_lines() {
    assert_recorded("tests/book/printed/timed.txt", &beyond_ada(is_timed));
}

#[test]
#[ignore = "needs GNAT"]
fn gnat_prints_each_recording() {
    for Twin { source, recording, .. } in twins() {
        let ran = run(&mut gnat::build(&source).command(), b"");
        assert_recorded(&recording, &clean(ran));
    }
}

#[test]
fn each_twin_has_its_rust_and_a_page_that_shows_its_run() {
    let folders = ["book/src/phrasebook", "book/src/programs"];
    let pages =
        folders.iter().flat_map(|it| fs::read_dir(in_repo(it)).unwrap());
    let pages: String = pages
        .map(|file| file.unwrap().path())
        .filter(|path| path.extension().is_some_and(|end| end == "md"))
        .map(|page| fs::read_to_string(page).unwrap())
        .collect();
    let examples = examples();
    let source =
        |name: &str| &examples.iter().find(|it| it.0 == name).expect(name).1;
    for Twin { name, recording, .. } in twins() {
        assert!(pages.contains(&recording), "no page shows {recording}");
        let is_plain = !source(&name).contains("lamport_rendezvous");
        if name.starts_with("program_") {
            let on_module = source(&format!("{name}_rendezvous"));
            assert!(is_plain && !on_module.contains("crossbeam"), "{name}");
        }
    }
}

#[test]
#[ignore = "needs a little luck"]
fn luck_catches_the_fault_when_the_critical_section_takes_time() {
    let caught = Regex::new(r"caught in [1-9]\d* of them with one").unwrap();
    assert!((0..20).any(|_| caught.is_match(&example("luck").success())));
}

#[test]
#[ignore = "has time limits, and lets go of its ports for a moment"]
fn one_file_keeps_every_line() {
    let printed = example("one_file").success();
    assert!(printed.ends_with("the file has 9 of the 9 lines\n"), "{printed}");
    for me in 1..=3 {
        assert_eq!(printed.matches(&format!("by site {me}")).count(), 3);
    }
}

/// Runs `program` 200 times on one core, and 200 times on two.
fn soak(program: &Command) {
    let [one, two] = ["0", "0,1"].map(|cores| {
        let mut taskset = Command::new("taskset");
        taskset.args(["-c", cores]).arg(program.get_program());
        let mut output =
            || without_measurements(&clean(run(&mut taskset, b"")));
        let first = output();
        (1..200).for_each(|_| assert_eq!(output(), first, "{program:?}"));
        first
    });
    assert_eq!(one, two, "{program:?}");
}

#[test]
#[ignore = "needs GNAT and taskset, and takes minutes"]
fn soak_twins_print_the_same_in_200_runs_on_busy_cores() {
    let soak_twin = |Twin { name, source, .. }| {
        soak(&gnat::build(&source).command());
        soak(&Command::new(built::example(&name)));
        if name.starts_with("program_") {
            soak(&Command::new(built::example(&format!("{name}_rendezvous"))));
        }
    };
    static DONE: AtomicBool = AtomicBool::new(false);
    for _core in 0..thread::available_parallelism().unwrap().get() {
        thread::spawn(|| {
            while !DONE.load(Relaxed) {
                hint::spin_loop()
            }
        });
    }
    let start = |twin| thread::spawn(move || soak_twin(twin));
    let soaks: Vec<_> = twins().into_iter().map(start).collect();
    let failed = soaks.into_iter().filter_map(|it| it.join().err()).count();
    DONE.store(true, Relaxed);
    assert_eq!(failed, 0);
}
