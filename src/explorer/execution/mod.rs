//! One run of a program, a step at a time. Begin with `driver`.

mod blame;
mod capture;
mod driver;
mod ending;
mod findings;
mod input;
mod limits;
mod names;
mod process;
mod program;
mod run;
#[cfg_attr(unix, path = "socket_unix.rs")]
#[cfg_attr(not(unix), path = "socket_tcp.rs")]
mod socket;

pub use driver::Execution;
pub use ending::{Cause, Ending, activity};
pub use findings::Findings;
pub use input::Input;
pub use limits::Limits;
pub use names::Names;
pub use process::Launcher;
pub use program::{Program, Unfit};
pub use run::Run;
