//! The scenes in which Ada raises `Tasking_Error`.

use crossbeam_channel::bounded;

use super::{Buy, Office, PROMPT, SHUT, Scene, wrong};
use crate::Rejection;
use crate::waiting::{comes_true, is_offered};
use crate::watchdog::Running;

const MUST_PANIC: &str = "Ada raises `Tasking_Error`, so `buy` must panic.";

/// An office's task ends without accepting, and the other office is no help.
#[derive(Clone, Copy)]
pub struct Ending {
    pub office: Office,
    /// Does it end while the call is waiting, or before the call?
    pub once_called: bool,
}

pub const ENDINGS: [Ending; 4] = [
    Ending { office: Office::Near, once_called: false },
    Ending { office: Office::Near, once_called: true },
    Ending { office: Office::Far, once_called: false },
    Ending { office: Office::Far, once_called: true },
];

impl Ending {
    /// The scene in which the office would have sold the ticket.
    pub fn scene(self) -> Scene {
        match self.office {
            Office::Near => PROMPT,
            Office::Far => SHUT,
        }
    }

    pub(super) fn play(self, buy: Buy) -> Result<(), Rejection> {
        let Self { office, once_called } = self;
        let ((to_near, near), (to_far, far)) = (bounded(0), bounded(0));
        let (ending, other) = match office {
            Office::Near => (near, far),
            Office::Far => (far, near),
        };
        let ending = once_called.then_some(ending);
        let entries = (to_near.clone(), to_far.clone());
        let caller = move || buy(&entries.0, &entries.1, self.scene().limit);
        let caller = Running::start("`buy`", caller);
        if let Some(ending) = ending
            && !comes_true(|| caller.has_ended() || is_offered(&ending))
        {
            return wrong(
                "`buy` never blocks in its call. Does it poll? Ada's call \
                 waits in the entry's queue.",
            );
        }
        let calls_far = || office == Office::Near && is_offered(&other);
        if !comes_true(|| caller.has_ended() || calls_far()) {
            return Err(caller.stuck().after(MUST_PANIC));
        }
        let did = if caller.has_ended() {
            // The rejection of a thread that has ended is its panic.
            let Ok(got) = caller.result() else { return Ok(()) };
            format!("returned {got}")
        } else {
            "calls Far, as if the limit had passed".to_owned()
        };
        wrong(&format!("`buy` {did}.\n{MUST_PANIC}"))
    }

    pub(super) fn describe(self) -> String {
        let when = if self.once_called {
            "while the call waits"
        } else {
            "before the call"
        };
        let (limit, office) = (self.scene().limit, self.office);
        format!("The limit is {limit:?}. {office:?}'s task ends {when}.")
    }
}
