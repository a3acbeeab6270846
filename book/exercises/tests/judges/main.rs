//! Each judge against the solution, another right answer and near misses.
//! One program, because linking costs more than most of these tests.

mod accept_body;
mod ada;
mod break_it;
mod bridge;
mod command;
mod guarded_select;
mod lift;
mod permission;
mod predict;
mod program;
mod rules;
mod status;
mod timed_call;

use std::time::Duration;

use exercises::{Rejection, Verdict};
use support::in_repo;

const SECOND: Duration = Duration::from_secs(1);

/// Runs checks at once, because each spends seconds asleep.
fn at_once(checks: &[fn()]) {
    std::thread::scope(|scope| {
        for check in checks {
            scope.spawn(check);
        }
    });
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

/// The same text, as several editors would save it.
fn as_saved(text: &str) -> [Vec<u8>; 5] {
    let text = text.replace("\r\n", "\n");
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    [
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into_bytes(),
        text.to_uppercase().replace(' ', "\t\u{3000}").into_bytes(),
        text.to_lowercase().replace('\n', " \n\n").into_bytes(),
    ]
}

#[track_caller]
fn right(verdict: Verdict) {
    if let Err(rejection) = verdict {
        panic!("{rejection}");
    }
}

#[track_caller]
fn wrong(verdict: Verdict, parts: &[&str]) {
    assert!(matches!(verdict, Err(Rejection::Wrong(_))), "{verdict:?}");
    says(&verdict.unwrap_err().to_string(), parts);
}

#[track_caller]
fn unreadable(verdict: Verdict, parts: &[&str]) {
    assert!(matches!(verdict, Err(Rejection::Unreadable(_))), "{verdict:?}");
    says(&verdict.unwrap_err().to_string(), parts);
}

#[track_caller]
fn no_answer(verdict: Verdict, parts: &[&str]) {
    assert!(matches!(verdict, Err(Rejection::NoAnswer(_))), "{verdict:?}");
    says(&verdict.unwrap_err().to_string(), parts);
}

#[track_caller]
fn says(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}
