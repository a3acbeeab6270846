//! Who learns of a failure: a handler, or else standard error and the master.

use super::Kernel;
use super::records::*;
use crate::rendezvous::control::protocol::Resource;
use crate::rendezvous::error::Error;
use crate::rendezvous::ids::*;

impl Kernel {
    /// Returns the handler that it replaces, whose `Drop` is your code.
    pub fn set_handler(
        &mut self,
        master: MasterId,
        handler: Handler,
    ) -> Option<Handler> {
        self.write(Resource::Handlers);
        self.masters[master].handler.replace(handler)
    }

    /// That of the master, or of the nearest one round it.
    pub fn handler(&mut self, master: MasterId) -> Option<Handler> {
        self.read(Resource::Handlers);
        let mut nesting = self.masters[master].nesting.iter().rev();
        nesting.find_map(|&master| self.masters[master].handler.clone())
    }

    /// Keeps the first failure. `Ended` gives way, as it may be a mere effect.
    pub fn record(&mut self, master: MasterId, error: &Error, was_said: bool) {
        let failure = &mut self.masters[master].failure;
        let replaces = match (failure.as_ref().map(|f| &f.error), error) {
            (Some(_), Error::Ended(_)) => false,
            (None | Some(Error::Ended(_)), _) => true,
            _ => false,
        };
        if replaces {
            *failure = Some(Failure { error: error.clone(), was_said });
        }
    }

    /// A deadlock fails many tasks with one report, and only the first says it.
    pub fn name_to_say(&mut self, me: TaskId, error: &Error) -> Option<String> {
        let TaskRecord { name, masters, .. } = &self.tasks[me];
        if matches!(error, Error::Deadlock(_)) {
            let said = &mut self.masters[masters[0]].deadlock_said;
            if said.replace(error.clone()).as_ref() == Some(error) {
                return None;
            }
        }
        Some(name.clone())
    }

    /// Whether its tasks could keep the master from returning its body's
    /// failure, and no handler waits for that of the task that runs the body.
    pub fn would_hide_failure(&self, master: MasterId) -> bool {
        let MasterRecord { body, nesting, busy, .. } = &self.masters[master];
        let all = nesting.iter().map(|&master| &self.masters[master]);
        let mut above = all.take_while(|master| master.body != *body);
        *busy > 0 && above.all(|master| master.handler.is_none())
    }
}
