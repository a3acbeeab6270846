//! The search: dynamic partial-order reduction (Flanagan and Godefroid, 2005),
//! with source sets and sleep sets (Abdulla, Aronis, Jonsson and Sagonas, 2014).
//!
//! It plays one run, and finds the *races* in it: pairs of steps that conflict,
//! and could have come in the other order. For each it notes a step to try at
//! the point before the first of the two. A later run goes back to that point,
//! takes that step, and goes on to an end. The search is complete when no such
//! step is left. Where a time-out could be due instead, no race would show that,
//! so there it tries every step; see `Allowed::is_unavoidable`.
//!
//! It skips a schedule for one of four reasons.
//!
//! 1. **No race asks for it** (`races`). It differs from a schedule that is played
//!    only in the order of steps that do not conflict, such as two actions on
//!    different objects, or the ends of two tasks.
//! 2. **Its next step is asleep** (`sleep_set`). An earlier run took that step
//!    here or before, and nothing that conflicts with it has happened since. Say
//!    that A and B commute, and both conflict with C. After A B C, a race calls
//!    for a run that begins with B. There A sleeps until C, so that run is B C A,
//!    and B A C is never played.
//! 3. **The program does not offer it** (`Shortcuts`, in the protocol). It differs
//!    only in when a blocked caller was queued, or in what only an abort could
//!    see. A run that shows that such a thing can be seen turns the shortcut off
//!    (`Findings`), and the search begins again.
//! 4. **It is past a bound** (`bounds`). A task in it only polls, or it has too many
//!    *early* time-outs. One is early if another step could come sooner, or if it
//!    repeats with nothing changed. By default a run may have two, among all its
//!    tasks. A program that may never end also has a bound on the steps of each
//!    task, its *depth*.
//!
//! The first three lose nothing. The fourth may, so the verdict names it. And where
//! a bound keeps a task from polling or giving up again, a `probe` lets that task go
//! on, in one order only.

mod bounds;
mod branch;
#[cfg(test)]
mod fixtures;
mod history;
mod probe;
mod races;
mod search;
mod sleep_set;
mod tree;
mod vector_clock;

pub use bounds::{Bounds, BoundsMet};
pub use search::{Batch, Played, Search};
