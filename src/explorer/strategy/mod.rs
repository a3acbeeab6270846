//! Who goes next. A run may follow one strategy, and then another.

mod fair;
mod lateness;
mod random;
mod retrying;
mod saved;
mod transcriber;

pub use fair::Fair;
pub use lateness::Lateness;
pub use random::Random;
pub use retrying::{Retry, Retrying};
pub use saved::Saved;
pub use transcriber::Transcriber;

use super::execution::{Execution, Names, Unfit};
use crate::rendezvous::control::protocol::{State, Step};

pub trait Strategy {
    /// One of the enabled steps, or `None` once it has no more to say.
    fn choose(&mut self, state: &State, names: &Names) -> Option<Step>;

    /// Takes the steps that it chooses, until it has none or the run is over.
    fn drive(&mut self, execution: &mut Execution) -> Result<(), Unfit> {
        self.drive_while(execution, |_| true)
    }

    /// The same, for only as long as the condition holds.
    fn drive_while(
        &mut self,
        execution: &mut Execution,
        goes_on: impl Fn(&Execution) -> bool,
    ) -> Result<(), Unfit> {
        while !execution.is_over()
            && goes_on(execution)
            && let Some(step) = self.choose(&execution.state, &execution.names)
        {
            execution.take(step)?;
        }
        Ok(())
    }
}
