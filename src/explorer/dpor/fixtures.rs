//! What the unit tests of the search build their runs from.

use std::time::Duration;

use super::bounds::Allowed;
use crate::rendezvous::control::protocol::{Action, Choice, Offer, Step};
use crate::rendezvous::ids::TaskId;

pub fn step(task: usize) -> Step {
    Step { task: TaskId(task), choice: Choice::Go }
}

pub fn offer(task: usize) -> Offer {
    Offer {
        step: step(task),
        action: Action::Resume,
        gate: None,
        clock: Duration::ZERO,
        time: Duration::ZERO,
        serial: 0,
        repeats: 0,
        is_optional: false,
        place: None,
    }
}

pub fn allowed(task: usize) -> Allowed {
    Allowed {
        step: step(task),
        is_due_time_out: false,
        is_early: false,
        adds_depth: true,
        is_unavoidable: true,
    }
}
