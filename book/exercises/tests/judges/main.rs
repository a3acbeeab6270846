//! Each judge against the solution, another right answer and near misses.
//! One program, because linking costs more than most of these tests.

/// Each row is a verdict, its first line, and words that it must contain. The
/// rows run side by side, because most spend seconds asleep.
macro_rules! verdicts {
    ($($verdict:expr => $kind:ident $($words:expr),*;)*) => {
        std::thread::scope(|scope| {$(
            let row = std::thread::Builder::new().name(stringify!($verdict).into());
            let check = || crate::is($verdict, crate::$kind, &[$($words),*]);
            row.spawn_scoped(scope, check).unwrap();
        )*})
    };
}

mod accept_body;
mod ada;
mod bridge;
mod command;
mod guarded_select;
mod lift;
mod program;
mod rare_bug;
mod rules;
mod texts;
mod timed_call;

use std::time::Duration;

use exercises::{Verdict, scheduled};
use lamport_rendezvous::explorer::Program;
use lamport_rendezvous::rendezvous::Error;

const SECOND: Duration = Duration::from_secs(1);

const RIGHT: &str = "Right.";
const WRONG: &str = "Not yet.";
const UNREADABLE: &str = "Cannot judge.";
const NO_ANSWER: &str = "No answer.";

#[track_caller]
fn is(verdict: Verdict, kind: &str, words: &[&str]) {
    let text = match verdict {
        Ok(covered) => format!("{RIGHT}\n{covered}"),
        Err(rejection) => rejection.to_string(),
    };
    assert!(text.starts_with(kind), "expected {kind} and got:\n{text}");
    says(&text, words);
}

#[track_caller]
fn says(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}

/// Given the name of an answer, the program in which this test plays it.
fn again(
    play: impl FnOnce(&'static str) -> Result<(), Error>,
) -> impl Fn(&str) -> Program {
    let answer = || std::env::var("ANSWER").unwrap().leak();
    let mut program = scheduled::program(|| play(answer()));
    program.wait = std::time::Duration::from_secs(3600);
    let test = std::thread::current().name().unwrap().to_owned();
    program
        .words
        .extend([&test, "--exact", "--nocapture", "-q"].map(Into::into));
    move |answer| {
        let mut program = program.clone();
        program.variables.push(("ANSWER".into(), answer.into()));
        program
    }
}

/// For an answer that blocks, so that the judge waits out its time limit.
fn hasty(program: Program) -> Program {
    Program { wait: 5 * SECOND, ..program }
}

/// Tries again and again, with a nap in between.
fn poll<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    loop {
        match attempt() {
            Some(done) => return done,
            None => std::thread::sleep(SECOND / 200),
        }
    }
}

/// To a judge this is an endless loop, and it leaves the processor free.
fn hang() -> ! {
    loop {
        std::thread::park();
    }
}
