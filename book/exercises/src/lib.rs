//! A judge for each exercise of the book. No answer is compiled in here.

pub mod accept_body;
pub mod break_it;
pub mod bridge;
mod caller;
pub mod catalogue;
mod compiled;
pub mod guarded_select;
pub mod lift;
mod paths;
pub mod permission;
pub mod predict;
pub mod rare_bug;
pub mod rules;
pub mod scene;
pub mod scheduled;
pub mod timed_call;
mod verdict;
mod waiting;
mod watchdog;

pub use compiled::build_and_run;
pub use verdict::{Rejection, Verdict, announce};
