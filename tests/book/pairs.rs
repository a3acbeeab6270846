//! The paired programs of the phrasebook: `original/pairs/NAME.adb` and
//! `examples/phrasebook/NAME.rs`.

use std::collections::BTreeSet;
use std::sync::mpsc;

use crossbeam_channel::{TryRecvError, bounded, never, select, unbounded};
use support::{gnat, process};

use crate::common::soak::{on_busy_cores, soak, soak_example};
use crate::common::{
    assert_recorded, clean, names_in, read, without_measurements,
};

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

#[test]
fn every_pair_has_its_twin_its_recording_and_its_test() {
    let tested: BTreeSet<_> = PAIRS.iter().map(|&name| name.into()).collect();
    for folder in
        ["examples/phrasebook", "original/pairs", "original/recordings/pairs"]
    {
        assert_eq!(names_in(folder, "pair_"), tested, "in {folder}");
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
        let rust = format!("examples/phrasebook/{name}.rs");
        let has_trap = read(&rust).contains("ANCHOR: trap");
        let pane = if has_trap { ":right" } else { "" };
        assert_eq!(page.contains(&format!("#show {rust}:trap")), has_trap);
        for part in [
            &format!("#pair original/pairs/{name}.adb {rust}{pane}}}"),
            &format!("#pair {} example={name}", recording(name)),
            "/standards/12rm/html/RM-",
            "#show tests/book/phrasebook.rs:",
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

#[test]
#[ignore = "needs GNAT and taskset, and takes minutes"]
fn soak_rust_and_gnat_print_the_same_in_200_runs_on_busy_cores() {
    on_busy_cores(PAIRS, |name| {
        soak_example(name, &process::example(name).success());
        soak(&build_ada(name).command(), &read(&recording(name)));
    });
}
