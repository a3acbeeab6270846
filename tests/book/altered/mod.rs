//! Where the book says what a program would do after some edit, a row of
//! `table.txt` makes that edit and runs it. `PROGRAM=WORD` picks the rows whose
//! file has that word in its name.

mod program;
mod table;

use std::process::Command;
use std::time::Duration;
use std::{env, thread};

use support::process::{Ran, run, run_past};

use self::table::Row;
use crate::common::assert_recorded;
use crate::common::command::lamport_command;

/// A program hangs if it runs for this long after its last line. A busy machine
/// can hide a wrong row in that time, and cannot fail a right one.
const HANGING: Duration = Duration::from_secs(1);

/// More than there are cores, since many rows only wait.
const AT_ONCE: usize = 6;

fn rows() -> Vec<Row> {
    table::parse(include_str!("table.txt"))
}

fn fits(row: &Row, ran: &Ran) -> bool {
    let ending = match ran.status {
        None => "hangs",
        Some(0) => "succeeds",
        Some(_) => "fails",
    };
    row.ending == ending && row.quotes(&format!("{}{}", ran.stdout, ran.stderr))
}

/// Returns what happened, if that is not what the row says.
fn surprise(row: &Row, compiler: Ran, mut program: Command) -> Option<Ran> {
    if compiler.status != Some(0) {
        let fits = row.ending == "is refused" && row.quotes(&compiler.stderr);
        return (!fits).then_some(compiler);
    }
    if row.is_explored {
        let mut explore = lamport_command();
        explore
            .args(["explore", "--seconds", "1000", "--wait", "3600", "--"])
            .arg(program.get_program());
        let ran = run(&mut explore, b"");
        return (!fits(row, &ran)).then_some(ran);
    }
    let mut unfit = None;
    for _ in 0..row.tries {
        let ran =
            run_past(|so_far| fits(row, so_far), HANGING, &mut program, b"");
        unfit = Some((!fits(row, &ran)).then_some(ran)?);
    }
    unfit
}

fn check(extension: &str) {
    let word = env::var("PROGRAM").unwrap_or_default();
    let (queue, queued) = crossbeam_channel::unbounded();
    assert!(rows().iter().any(|row| row.file.contains(&word)), "no {word}");
    for row in rows() {
        if row.file.ends_with(extension) && row.file.contains(&word) {
            queue.send(row).unwrap();
        }
    }
    let failure = |row: Row| {
        let ran =
            program::build(&row, |said, made| surprise(&row, said, made))?;
        Some(format!("table.txt:{}: {}: {ran:?}\n", row.line, row.file))
    };
    let work = || queued.try_iter().filter_map(failure).collect::<String>();
    let failures = thread::scope(|scope| {
        let workers = [work; AT_ONCE].map(|work| scope.spawn(work));
        workers.map(|worker| worker.join().unwrap()).concat()
    });
    assert!(failures.is_empty(), "{failures}");
}

#[test]
#[ignore = "compiles programs"]
fn each_edit_does_to_the_rust_what_the_book_says() {
    check(".rs");
}

#[test]
#[ignore = "needs GNAT"]
fn each_edit_does_under_gnat_what_the_book_says() {
    check(".adb");
}

#[test]
#[ignore = "compiles a program"]
fn the_philosophers_deadlock_report_is_current() {
    let row = "program_philosophers_rendezvous.rs: \
        call_timeout((), limit) → call(()).map(Timed::Served)\nfails:";
    let ran = program::build(&table::parse(row)[0], |rustc, mut program| {
        rustc.success();
        run(&mut program, b"")
    });
    assert_eq!((ran.status, &*ran.stdout), (Some(1), ""));
    // Whichever task fails first has written the same report before `main`.
    let report = &ran.stderr[ran.stderr.find("Error: ").unwrap()..];
    assert_recorded("tests/book/altered/philosophers.txt", report);
}
