//! `--program`, which several commands take.

use std::ffi::OsString;
use std::time::Duration;

use clap::{Args, Command, value_parser};
use lamport_rendezvous::lab::{Fault, Program};

use super::{Stop, say};

#[derive(Args)]
#[group(id = "site_program")]
pub struct Argument {
    /// How long a --program may take over one answer
    #[arg(long, value_name = "SECONDS", value_parser = value_parser!(u64).range(1..))]
    #[arg(default_value_t = Program::DEFAULT_WAIT.as_secs())]
    pub program_wait: u64,
    /// Let this command play each site, in place of the built-in rules. It
    /// takes the rest of the line, so write it last
    #[arg(long, value_name = "COMMAND", num_args = 1.., allow_hyphen_values = true)]
    pub program: Vec<OsString>,
}

impl Argument {
    /// Refuses a fault of the built-in rules beside a program. `A` has the
    /// command's own options, which are easily put after the program's name.
    pub fn with<A: Args>(
        &self,
        fault: Option<Fault>,
    ) -> Result<Option<Program>, Stop> {
        let command = A::augment_args(Command::new(""));
        let words = self.program.iter().filter_map(|word| word.to_str());
        for name in
            words.filter_map(|w| w.strip_prefix("--")?.split('=').next())
        {
            if command.get_arguments().any(|own| own.get_long() == Some(name)) {
                say(format_args!(
                    "warning: --{name} stands after --program, so it goes to \
                     your program. If it is for `lamport`, write it before."
                ));
            }
        }
        match fault {
            _ if self.program.is_empty() => Ok(None),
            None | Some(Fault::Reordering) => {
                let wait = Duration::from_secs(self.program_wait);
                Ok(Some(Program::new(self.program.clone(), wait)))
            }
            Some(fault) => Err(Stop::Refused(format!(
                "the fault {fault} changes the built-in rules, which --program \
                 replaces; only reordering goes with a program"
            ))),
        }
    }
}
