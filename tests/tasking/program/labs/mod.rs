//! Ten labs of the kinds that courses set. None ends, and each can be played with
//! one bug planted.

mod with_objects;
mod with_tasks;

use lamport_rendezvous::rendezvous::*;

use crate::known::{Outcome, ms};

/// Starts a task that does one round after another, with a pause before each.
fn repeat<'scope>(
    m: Master<'scope, '_>,
    name: impl ToString,
    pause: u64,
    mut round: impl FnMut() -> Outcome + Send + 'scope,
) {
    m.spawn(name, move || {
        loop {
            delay(ms(pause))?;
            round()?;
        }
    });
}

pub fn play(name: &str, has_bug: bool) -> Outcome {
    let lab = match name {
        "philosophers" => with_tasks::philosophers,
        "barber" => with_tasks::barber,
        "smokers" => with_tasks::smokers,
        "token-ring" => with_tasks::token_ring,
        "library" => with_objects::library,
        "bridge" => with_objects::bridge,
        "car-park" => with_objects::car_park,
        "semaphores" => with_objects::semaphores,
        "crossing" => with_objects::crossing,
        "barrier" => with_objects::barrier,
        _ => panic!("no lab {name}"),
    };
    lab(has_bug)
}
