//! What wraps the port to teach it: faults, scenarios, traces and the checker.
//!
//! This repository's command, book, exercises and tests share these. They are
//! not part of the library's documented interface.

mod check;
mod faults;
mod free_run;
mod merge;
mod program;
mod replay;
mod scenario;
mod trace;
mod world;

pub use check::{Check, Edge, Graph, Invariant, Node, Report};
pub use faults::{Fault, Faulty};
pub use free_run::{Summary, free_run};
pub use merge::{Log, MAX_LOG_BYTES, Merger, OF_PROGRAMS, Record, merge};
pub use program::{Learned, Learner, Live, Program, Trouble};
pub use replay::Replay;
pub use scenario::{
    BUILT_IN, MAX_SITES, Scenario, built_in, did_you_mean, fault_named,
};
pub use trace::{
    Event, HEADINGS, LEGEND, MAX_DRAWN_STEPS, Observed, Referee, Said, Shown,
    Table, Traced, diagram, short_form, why_not_granted,
};
pub use world::{
    Entry, Failure, Host, Links, Livelock, Outbox, Outcome, Pick, Refusal,
    Step, Steps, Verdict, World,
};

pub use crate::input::{BadInput, MAX_BYTES, MAX_STEPS, decode};
pub use crate::tether::Tethered;
pub use crate::text::{counted, kind_named, printable, quote};
