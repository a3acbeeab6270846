//! Any program on the `rendezvous` module: one run of it, or every schedule.
//!
//! Each run is a process, in which the module lets one task go at a time and asks
//! here whose turn it is. From the bottom up:
//!
//! | Files | Job |
//! | --- | --- |
//! | `process`, `event` | Start the program, and read its journal. |
//! | `cast`, `stage`, `offers` | Keep notes of its tasks and clocks, and say who could go next. |
//! | `run`, `endings`, `walk`, `schedule` | Take steps: by default, at random, or from a file. |
//! | `teller`, `story`, `views` | Show a run. |
//! | `plan`, `lessons`, `moves`, `search` | Try each order that can differ. |
//! | `shrink`, `explore` | Cut a failure down, and give the verdict. |

mod cast;
mod endings;
mod event;
mod explore;
mod footprint;
mod lessons;
mod moves;
mod offers;
mod plan;
mod process;
mod run;
mod schedule;
mod search;
mod shrink;
mod stage;
mod story;
mod teller;
mod views;
mod walk;

pub use explore::{Explored, MOST_OUTPUTS, explore};
pub use offers::{Kind, Offer};
pub use plan::Plan;
pub use process::{Launcher, Tasking, Unfit};
pub use run::{Finished, Keeps, Run, Setup};
pub use schedule::Schedule;
pub use search::{BATCH, Bounds, Search};
pub use shrink::Counterexample;
pub use story::{Ending, Story};
pub use views::{json_lines, table, timeline};

pub const DEFAULT_BOUNDS: Bounds = Bounds { max_steps: 2000, time_outs: 2 };
