//! The paired programs of the phrasebook: `original/pairs/NAME.adb` and
//! `examples/NAME.rs`.

mod common;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc;
use std::time::Duration;
use std::{env, fs, hint, thread};

use common::{assert_recorded, read, without_measurements};
use crossbeam_channel::{TryRecvError, bounded, never, select, unbounded};
use support::process::{self, Ran};
use support::{gnat, in_repo};

/// How the Rust program's output stands to the Ada program's.
#[derive(Clone, Copy)]
enum Analogy {
    /// The lines are the same.
    Holds,
    /// They are the same once the naive translation's are left out.
    Mended,
    /// Even the right translation has something else to report.
    Differs,
}

/// Lists the pairs, and gives each its two tests.
macro_rules! pairs {
    ($($name:ident: $analogy:ident,)*) => {
        const PAIRS: &[&str] = &[$(stringify!($name)),*];
        $(mod $name {
            use super::*;

            #[test]
            fn rust_matches_its_snapshot_and_its_twin() {
                check_rust(stringify!($name), Analogy::$analogy);
            }

            #[test]
            #[ignore = "needs GNAT"]
            fn gnat_prints_the_recording() {
                check_ada(stringify!($name));
            }
        })*
    };
}

pairs! {
    pair_accept_body: Mended,
    pair_all_closed: Differs,
    pair_bodyless_accept: Holds,
    pair_delay_else: Holds,
    pair_entry_queue: Mended,
    pair_exception: Mended,
    pair_finished_task: Differs,
    pair_guards: Mended,
    pair_masters: Mended,
    pair_overflow: Mended,
    pair_protected_entry: Mended,
    pair_requeue_abort: Differs,
    pair_several_ready: Mended,
    pair_terminate: Mended,
    pair_timed_call: Mended,
}

fn recording(name: &str) -> String {
    format!("original/recordings/pairs/{name}.txt")
}

fn build_ada(name: &str) -> gnat::Program {
    gnat::build(&format!("original/pairs/{name}.adb"))
}

/// The output of a program that succeeded with nothing on standard error.
fn clean(ran: Ran) -> String {
    assert_eq!(ran.stderr, "");
    ran.success()
}

fn check_ada(name: &str) {
    let output = clean(process::run(&mut build_ada(name).command(), b""));
    assert_recorded(&recording(name), &output);
}

fn check_rust(name: &str, analogy: Analogy) {
    let rust = without_measurements(&process::example(name).success());
    insta::assert_snapshot!(name, rust, name);

    let ada = without_measurements(&read(&recording(name)));
    let mended: String = rust
        .split_inclusive('\n')
        .filter(|line| !line.starts_with("naive:"))
        .filter(|line| !line.starts_with("measured:"))
        .collect();
    assert_eq!(rust.contains("naive:"), !matches!(analogy, Analogy::Holds));
    match analogy {
        Analogy::Holds => assert_eq!(rust, ada),
        Analogy::Mended => assert_eq!(mended, ada),
        Analogy::Differs => assert_ne!(mended, ada),
    }
}

fn files(folder: &str) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(in_repo(folder)).unwrap().map(|entry| entry.unwrap().path())
}

#[test]
fn every_pair_has_its_twin_its_recording_and_its_test() {
    let tested: BTreeSet<_> = PAIRS.iter().map(|&name| name.into()).collect();
    for folder in ["examples", "original/pairs", "original/recordings/pairs"] {
        let found: BTreeSet<String> = files(folder)
            .map(|path| path.file_stem().unwrap().to_str().unwrap().into())
            .filter(|name: &String| name.starts_with("pair_"))
            .collect();
        assert_eq!(found, tested, "in {folder}");
    }
}

#[test]
fn every_pair_has_a_page_and_a_row_of_the_table() {
    let table = read("book/src/phrasebook/index.md");
    for name in PAIRS {
        let file = format!("{}.md", name["pair_".len()..].replace('_', "-"));
        assert!(table.contains(&format!("]({file})")), "no row for {file}");
        let page = read(&format!("book/src/phrasebook/{file}"));
        for part in [
            &format!("#pair original/pairs/{name}.adb examples/{name}.rs"),
            &format!("#pair {} example={name}", recording(name)),
            "/standards/12rm/html/RM-",
            "**Question.**",
            "<details><summary>Answer</summary>",
        ] {
            assert!(page.contains(part), "{file} lacks {part}");
        }
    }
}

/// What the pages say of channels and no pair shows.
mod asides {
    use super::*;

    #[test]
    fn a_one_place_buffer_frees_the_caller_before_any_accept() {
        let (ring, _calls) = bounded(1);
        assert_eq!(ring.try_send(()), Ok(()));
    }

    #[test]
    fn an_unbounded_channel_drops_its_calls_with_its_receiver() {
        let (ask, calls) = unbounded();
        let (reply, answer) = bounded::<()>(1);
        ask.send(reply).unwrap();
        drop(calls);
        assert_eq!(answer.try_recv(), Err(TryRecvError::Disconnected));
    }

    #[test]
    fn a_bounded_channel_keeps_its_calls_until_the_last_sender_goes() {
        let (ask, calls) = bounded(1);
        let (reply, answer) = bounded::<()>(1);
        ask.send(reply).unwrap();
        drop(calls);
        assert_eq!(answer.try_recv(), Err(TryRecvError::Empty));
        drop(ask);
        assert_eq!(answer.try_recv(), Err(TryRecvError::Disconnected));
    }

    #[test]
    fn a_bounded_std_channel_drops_its_calls_with_its_receiver() {
        let (ask, calls) = mpsc::sync_channel(1);
        let (reply, answer) = mpsc::channel::<()>();
        ask.send(reply).unwrap();
        drop(calls);
        assert_eq!(answer.try_recv(), Err(mpsc::TryRecvError::Disconnected));
    }

    #[test]
    fn a_std_channel_of_capacity_zero_holds_no_message() {
        let (ring, _calls) = mpsc::sync_channel(0);
        assert_eq!(ring.try_send(()), Err(mpsc::TrySendError::Full(())));
    }

    #[test]
    fn a_default_arm_runs_when_every_guard_is_closed() {
        let chosen = select! {
            recv(never::<()>()) -> _ => "first",
            recv(never::<()>()) -> _ => "second",
            default => "default",
        };
        assert_eq!(chosen, "default");
    }
}

/// Runs `program` 200 times on `cores`.
fn soak(program: &Command, cores: &str, expected: &str) {
    let mut taskset = Command::new("taskset");
    taskset.args(["-c", cores]).arg(program.get_program());
    for run in 1..=200 {
        let limit = Duration::from_secs(10);
        let output = clean(process::run_at_most(limit, &mut taskset, b""));
        let output = without_measurements(&output);
        assert_eq!(output, expected, "run {run} of {taskset:?}");
    }
}

/// Linux only. A thread spins for each core, and all the pairs run at once.
#[test]
#[ignore = "needs GNAT and taskset, and takes minutes"]
fn soak_rust_and_gnat_print_the_same_in_200_runs_on_busy_cores() {
    let examples = env::current_exe().unwrap().with_file_name("../examples");
    let soak_pair = |name: &str| {
        let rust = without_measurements(&process::example(name).success());
        let ada = without_measurements(&read(&recording(name)));
        let program = build_ada(name);
        for cores in ["0", "0,1"] {
            soak(&Command::new(examples.join(name)), cores, &rust);
            soak(&program.command(), cores, &ada);
        }
    };

    let done = AtomicBool::new(false);
    let failed: Vec<_> = thread::scope(|s| {
        for _core in 0..thread::available_parallelism().unwrap().get() {
            s.spawn(|| {
                while !done.load(Relaxed) {
                    hint::spin_loop();
                }
            });
        }
        let start = |name| (name, s.spawn(move || soak_pair(name)));
        let soaks: Vec<_> = PAIRS.iter().copied().map(start).collect();
        let failed = soaks
            .into_iter()
            .filter_map(|(name, soak)| soak.join().is_err().then_some(name))
            .collect();
        done.store(true, Relaxed);
        failed
    });
    assert!(failed.is_empty(), "not repeatable: {failed:?}");
}
