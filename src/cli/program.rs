//! `--program`, which several commands take.

use std::ffi::OsString;

use lamport_rendezvous::lab::{Fault, Program};

use super::Stop;

#[derive(clap::Args)]
#[group(id = "site_program")]
pub struct Argument {
    /// Let this command play each site, in place of the built-in rules. It
    /// takes the rest of the line, so write it last
    #[arg(long, value_name = "COMMAND", num_args = 1.., allow_hyphen_values = true)]
    pub program: Vec<OsString>,
}

impl Argument {
    /// Refuses a fault of the built-in rules beside a program.
    pub fn with(&self, fault: Option<Fault>) -> Result<Option<Program>, Stop> {
        match fault {
            _ if self.program.is_empty() => Ok(None),
            None | Some(Fault::Reordering) => {
                Ok(Some(Program::new(self.program.clone())))
            }
            Some(fault) => Err(Stop::Refused(format!(
                "the fault {fault} changes the built-in rules, which --program \
                 replaces; only reordering goes with a program"
            ))),
        }
    }
}
