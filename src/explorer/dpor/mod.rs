//! The search: dynamic partial-order reduction (Flanagan and Godefroid, 2005),
//! with source sets and sleep sets (Abdulla, Aronis, Jonsson and Sagonas, 2014).
//!
//! It plays one run, and finds the *races* in it: pairs of steps that conflict,
//! and could have come in the other order. For each it notes a step to try at
//! the point before the first of the two. A later run goes back to that point,
//! takes that step, and goes on to an end. The search is complete when no such
//! step is left.
//!
//! It skips a schedule for one of four reasons.
//!
//! | The schedule | See |
//! | --- | --- |
//! | Only swaps steps that do not conflict, so no race asks for it. | `races` |
//! | Takes a step that an earlier run has tried, with no conflict since. | `sleep_set` |
//! | Differs only in when a call was queued, or in what only an abort could see, so the program does not offer it. | `is_held_back` and `is_optional` in `rendezvous/kernel/stepping`, and `Findings` |
//! | Gives up early too often, polls, or is too deep. | `bounds` |
//!
//! The first three lose nothing. The fourth may, so the verdict names it, and a
//! `probe` goes on where it has cut a run off.

mod bounds;
mod branch;
mod history;
mod probe;
mod races;
mod search;
mod sleep_set;
mod tree;
mod vector_clock;

pub use bounds::{Bounds, Cuts};
pub use search::{Batch, Search};
