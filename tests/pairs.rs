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

/// What the right translation prints.
enum Right {
    /// The lines that GNAT printed.
    AsAda,
    /// These lines, because Rust has something else to report.
    Prints(&'static [&'static str]),
}

/// Lists the pairs, and gives each its two tests.
macro_rules! pairs {
    ($($name:ident { naive: $naive:expr, right: $right:expr, })*) => {
        const PAIRS: &[&str] = &[$(stringify!($name)),*];
        $(mod $name {
            use super::{Right::*, *};

            #[test]
            fn rust_prints_the_naive_lines_and_then_the_right_ones() {
                check_rust(stringify!($name), &$naive, $right);
            }

            #[test]
            #[ignore = "needs GNAT"]
            fn gnat_prints_the_recording() {
                check_ada(stringify!($name));
            }
        })*
    };
}

// `#` stands for a figure that varies.
pairs! {
    pair_accept_body {
        naive: [
            "naive: no reply, square of 3: 0",
            "naive: shared reply, square of 4: 9",
        ],
        right: AsAda,
    }
    pair_activation {
        naive: ["naive: main: the server on port 0 is up"],
        right: AsAda,
    }
    pair_all_closed {
        naive: ["naive: still blocked after 100 ms"],
        right: Prints(&["select: Err(AllClosed)"]),
    }
    pair_bodyless_accept {
        naive: [],
        right: AsAda,
    }
    pair_delay_else {
        naive: [],
        right: AsAda,
    }
    pair_entry_family {
        naive: ["naive: lane 2 called, and lane 1 is named"],
        right: AsAda,
    }
    pair_entry_queue {
        naive: [
            "naive: len() is 0",
            "measured: # of # senders served in turn",
        ],
        right: AsAda,
    }
    pair_exception {
        naive: ["naive: caller: Err(RecvError)"],
        right: AsAda,
    }
    pair_finished_task {
        naive: [
            "naive: borrowed: timed out waiting on send operation",
            "naive: buffered: timed out waiting on receive operation",
        ],
        right: Prints(&[
            "first call: served",
            "waiting call: sending on a disconnected channel",
            "later call: sending on a disconnected channel",
        ]),
    }
    pair_guards {
        naive: [
            "naive: no stock, yet Take: Ok(())",
            "naive: Put won 0 of 1000 selects",
        ],
        right: AsAda,
    }
    pair_masters {
        naive: ["naive: the master panicked too"],
        right: AsAda,
    }
    pair_nested_accept {
        naive: ["naive: offer 8: sold, refused"],
        right: AsAda,
    }
    pair_overflow {
        naive: ["naive: 127 + 1 panicked"],
        right: AsAda,
    }
    pair_protected_entry {
        naive: ["measured: naive: overtaken # times in #"],
        right: AsAda,
    }
    pair_protected_function {
        naive: ["naive: total() still blocked after 100 ms"],
        right: AsAda,
    }
    pair_requeue_abort {
        naive: ["naive: recv() ignores the stop channel"],
        right: Prints(&[
            "parked: 2",
            "client 1: stopped",
            "parked: 2",
            "client 2: served",
            "replies to nobody: 1",
        ]),
    }
    pair_several_ready {
        naive: [
            "naive: select! served BABBAABA",
            "naive: and once more  BABBAABA",
        ],
        right: AsAda,
    }
    pair_terminate {
        naive: ["naive: 3 nodes still wait"],
        right: AsAda,
    }
    pair_terminate_clients {
        naive: ["naive: Take failed with 3 in stock"],
        right: AsAda,
    }
    pair_then_abort {
        naive: ["naive: 10 more steps after the alarm"],
        right: AsAda,
    }
    pair_timed_call {
        naive: [
            "naive: the caller got Err(Timeout)",
            "naive: ticket 1 sold to nobody",
        ],
        right: AsAda,
    }
    pair_timed_requeue {
        naive: ["naive: client: served after its limit", "naive: left: 0"],
        right: AsAda,
    }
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

fn check_rust(name: &str, naive: &[&str], right: Right) {
    let rust = without_measurements(&process::example(name).success());
    let ada = without_measurements(&read(&recording(name)));
    let right = match right {
        Right::AsAda => ada.lines().collect(),
        Right::Prints(lines) => lines.to_vec(),
    };
    assert_eq!(rust.lines().collect::<Vec<_>>(), [naive, &right].concat());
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

/// The page that shows a pair. Two pages show a second one.
fn page_of(name: &str) -> String {
    let name = match name {
        "pair_terminate_clients" => "pair_terminate",
        "pair_timed_requeue" => "pair_requeue_abort",
        _ => name,
    };
    format!("{}.md", name["pair_".len()..].replace('_', "-"))
}

#[test]
fn every_pair_has_a_page_and_a_row_of_the_table() {
    let table = read("book/src/phrasebook/index.md");
    for name in PAIRS {
        let file = page_of(name);
        assert!(table.contains(&format!("]({file})")), "no row for {file}");
        let page = read(&format!("book/src/phrasebook/{file}"));
        let rust = format!("examples/{name}.rs");
        let has_trap = read(&rust).contains("ANCHOR: trap");
        let pane = if has_trap { ":right" } else { "" };
        assert_eq!(page.contains(&format!("#show {rust}:trap")), has_trap);
        for part in [
            &format!("#pair original/pairs/{name}.adb {rust}{pane}}}"),
            &format!("#pair {} example={name}", recording(name)),
            "/standards/12rm/html/RM-",
            "#show tests/phrasebook.rs:",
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
