//! The `rendezvous` module against the Ada 2012 Reference Manual. A comment
//! such as `RM 9.5.3(21)` names the clause and paragraph that a test checks.

#[path = "../common/mod.rs"]
mod common;
mod stage;

mod abortable;
mod aborts;
mod accepts;
mod deadlocks;
mod ended;
mod entries;
mod failures;
mod lamport;
mod masters;
mod misuse;
mod protected;
mod requeues;
mod scripts;
mod selects;
