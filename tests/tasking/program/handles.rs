//! Programs that can tell what the module does inside: when a handle is dropped, or
//! how far an object has served its queue.

use lamport_rendezvous::rendezvous::*;

use crate::known::{Outcome, gate, variable};

pub fn play(name: &str) -> Outcome {
    let seen = match name {
        "last-handle" => last_handle(),
        "last-handle-of-variables" => last_handle_of_variables(),
        "unstarted" => unstarted(),
        "count-in-mid-action" => count_in_mid_action(),
        "drop-in-mid-action" => drop_in_mid_action(),
        "drop-waits" => drop_waits(),
        "drop-in-a-circle" => drop_in_a_circle(),
        _ => panic!("no program {name}"),
    };
    println!("{}", seen?);
    Ok(())
}

type Seen = Result<usize, Error>;

/// Sets its variable to 1 when it is dropped.
struct Farewell(Protected<(), usize>);

impl Drop for Farewell {
    fn drop(&mut self) {
        self.0.procedure(|it| *it = 1);
    }
}

/// Drops a clone in another task, and then this handle, and then looks. The other
/// task is about to drop its own by then, but it may still be the last.
fn drop_both<T: Clone + Send>(handle: T, look: impl FnOnce() -> usize) -> Seen {
    let (clone, is_leaving) = (handle.clone(), &variable("is leaving", false));
    master(|m| {
        m.spawn("other", move || {
            is_leaving.procedure(|it| *it = true);
            drop(clone);
            Ok(())
        });
        while !is_leaving.function(|it| *it) {}
        drop(handle);
        Ok(look())
    })
}

fn last_handle() -> Seen {
    let door = gate("door");
    let entry = (*door).clone();
    drop_both(door, || entry.try_call(()).is_err().into())
}

fn last_handle_of_variables() -> Seen {
    let is_gone = variable("is gone", 0);
    let object = variable("object", Farewell(is_gone.clone()));
    drop_both(object, || is_gone.function(|it| *it))
}

fn unstarted() -> Seen {
    let spare = Task::<Entry>::new("spare");
    let entry = (*spare).clone();
    drop_both(spare, || entry.try_call(()).is_err().into())
}

/// From inside another object, a count takes no lock.
fn count_in_mid_action() -> Seen {
    let (door, desk) = (&gate("door"), &variable("desk", ()));
    master(|m| {
        (0..2).for_each(|_| m.spawn("guest", || door.call(())));
        while door.count() < 2 {}
        m.spawn("porter", || {
            door.procedure(|is_open| *is_open = true);
            Ok(())
        });
        Ok(desk.function(|()| door.count()))
    })
}

/// The action that opens the door serves both guests, or neither.
fn drop_in_mid_action() -> Seen {
    let served = &variable("served", 0);
    let door = Protected::<[Entry; 2], _>::new(
        "door",
        false,
        |is_open, [pass, open]| {
            pass.when(*is_open, |()| Ok(()));
            open.when(true, |()| {
                *is_open = true;
                Ok(())
            });
        },
    );
    let [pass, open] = &(*door).clone();
    master(|m| {
        for _ in 0..2 {
            m.spawn("guest", || {
                let count = usize::from(pass.call(()).is_ok());
                served.procedure(|it| *it += count);
                Ok(())
            });
        }
        while pass.count() < 2 {}
        m.spawn("porter", || open.call(()).or(Ok(())));
        drop(door);
        Ok(())
    })?;
    Ok(served.function(|it| *it))
}

/// The variables are gone when `drop` returns, even if a caller was inside.
fn drop_waits() -> Seen {
    let is_gone = variable("is gone", 0);
    let farewell = Farewell(is_gone.clone());
    let object = Protected::<Entry, _>::new("object", farewell, |it, entry| {
        entry.when(true, |()| {
            it.0.function(|_| ());
            Ok(())
        })
    });
    let entry = &(*object).clone();
    master(|m| {
        m.spawn("caller", || entry.call(()).or(Ok(())));
        drop(object);
        Ok(is_gone.function(|it| *it))
    })
}

/// `drop` wants the object's lock, and the caller inside wants the other.
fn drop_in_a_circle() -> Seen {
    let outer = variable("outer", ());
    let object =
        Protected::<Entry, _>::new("object", outer.clone(), |it, entry| {
            entry.when(true, |()| {
                it.function(|()| ());
                Ok(())
            })
        });
    let entry = &(*object).clone();
    master(|m| {
        m.spawn("caller", || entry.call(()).or(Ok(())));
        outer.procedure(|()| drop(object));
        Ok(0)
    })
}
