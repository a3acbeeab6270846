//! Any program on the `rendezvous` module: one run of it, or every schedule.
//!
//! Each run is a process, in which one task moves at a time. Its kernel says
//! which steps are possible and what each has touched, and the explorer chooses.
//! All that the two say to each other is in `rendezvous/control/protocol.rs`.
//! There, above `Action`, is the list of what a new kind of step needs.
//!
//! | Path | Job |
//! | --- | --- |
//! | `execution/` | One run: the process, its input and output, and how it ends. |
//! | `strategy/` | Ways to choose who goes next: by default, at random, by a schedule, or past a bound. |
//! | `urgency` | Which steps need time to pass, and when a time-out is due or early. |
//! | `schedule/` | A schedule as a text file, and the words for each step. |
//! | `trace/` | A run's rows: the table, the JSON and the timeline. |
//! | `dpor/` | The search. Its `mod.rs` says which schedules it skips, and why. |
//! | `replayer`, `shrink`, `counterexample` | Shrink a failing schedule, and say who was late. |
//! | `sampling/`, `suspects/` | Who waits or polls for ever, in a run that never ends. |
//! | `workers` | Plays runs side by side. |
//! | `explore`, `exploration`, `report` | Share out the time, gather what the runs show, and give the verdict. |

mod counterexample;
mod dpor;
mod execution;
mod exploration;
mod explore;
mod replayer;
mod report;
mod sampling;
mod schedule;
mod shrink;
pub mod strategy;
mod suspects;
mod trace;
mod urgency;
mod workers;

pub use counterexample::Counterexample;
pub use execution::{
    Ending, Execution, Input, Launcher, Limits, Program, Run, Unfit,
};
pub use exploration::{Exploration, Verdict};
pub use explore::{DEFAULT_MAX_STEPS, DEFAULT_TIME_OUTS, Options, explore};
pub use schedule::Schedule;
pub use suspects::Suspect;
pub use trace::{Extent, Kind, Trace, table, timeline, write_json};

pub use crate::rendezvous::control::protocol;
