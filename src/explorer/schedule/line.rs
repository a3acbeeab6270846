//! The words for a step, in a schedule's file.

use crate::explorer::execution::Names;
use crate::rendezvous::control::protocol::{Action, Choice, Offer};

/// A step of a schedule.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub text: String,
    /// See [`is_implicit`].
    pub is_implicit: bool,
}

impl Line {
    pub fn of(offer: &Offer, names: &Names) -> Self {
        let task = names.task(offer.step.task);
        let mut text = format!("{task} {}", verb(offer.action, names));
        if let Choice::Expire { rank } | Choice::Trigger { rank } =
            offer.step.choice
            && rank > 0
        {
            text += &format!(" ({})", rank + 1);
        }
        Self { text, is_implicit: is_implicit(offer.action) }
    }
}

/// Saved schedules have these words, so they stay as they are.
fn verb(action: Action, names: &Names) -> String {
    match action {
        Action::Call { entry } | Action::TryCall { entry } => {
            format!("calls {}", names.entry(entry))
        }
        Action::Requeue { entry } => {
            format!("requeues to {}", names.entry(entry))
        }
        Action::Count { entry } => format!("counts {}", names.entry(entry)),
        Action::Close { entry } => format!("closes {}", names.entry(entry)),
        Action::Procedure { object } => {
            format!("changes {}", names.object(object))
        }
        Action::Function { object } => {
            format!("reads {}", names.object(object))
        }
        Action::Enter { object } => format!("enters {}", names.object(object)),
        Action::Status { task } => format!("looks at {}", names.task(task)),
        Action::Abort { task } => format!("aborts {}", names.task(task)),
        Action::Wake => "wakes".into(),
        Action::GiveUp => "gives up".into(),
        Action::Interrupt => "is interrupted".into(),
        Action::EndPart => "ends its abortable part".into(),
        Action::Begin => "begins".into(),
        Action::Resume => "goes on".into(),
        Action::Continue => "continues".into(),
        Action::Spawn => "spawns".into(),
        Action::ServeNext => "serves its queues".into(),
        Action::DropHandle => "drops a handle".into(),
        Action::Accept => "accepts".into(),
        Action::Leave => "leaves its master".into(),
        Action::End => "ends".into(),
    }
}

/// Whether a schedule may leave the step out, for the task to take by itself.
/// A stop that is added to an existing statement must be implicit, or the schedules
/// that people have saved would no longer fit.
pub fn is_implicit(action: Action) -> bool {
    use Action::*;
    !action.is_counted()
        || matches!(action, Enter { .. } | Accept | Leave | End)
}
