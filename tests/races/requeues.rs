//! A requeue against a withdrawal. An outcome is how many of the two bodies on
//! the call's way have run.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::Timed::{Served, Withdrawn};
use super::*;

/// Makes a call and withdraws it. Says whether it was served, if it can tell.
type Caller = fn(&Entry) -> Result<Option<bool>, Error>;

const CALLERS: [Caller; 3] = [
    |entry| Ok(Some(entry.call_timeout((), LIMIT)? == Served(()))),
    |entry| {
        select! {
            call(entry, ()) then { Some(true) } then abort { Ok(Some(false)) }
        }
    },
    |entry| {
        let caller = Task::<()>::new("caller");
        master(|m| {
            m.start(&caller, |()| entry.call(()));
            abort(&caller).map(|()| None)
        })
    },
];

/// What the two bodies do. A task and an object take them alike.
#[derive(Clone)]
struct Bodies {
    caller: Caller,
    abort: bool,
    run: Arc<AtomicU32>,
}

impl Bodies {
    fn pass_on(&self, to: &Entry) -> Result<(), Exit<(), ()>> {
        self.run.fetch_add(1, Relaxed);
        if self.abort { to.requeue_with_abort(()) } else { to.requeue(()) }
    }

    fn finish(&self) -> Result<(), Exit<(), ()>> {
        self.run.fetch_add(1, Relaxed);
        Ok(())
    }
}

fn follow(way: fn(Bodies) -> Result<Option<bool>, Error>) {
    for caller in CALLERS {
        for (abort, allowed) in [(false, &[0, 2][..]), (true, &[0, 1, 2])] {
            sample(allowed, move || {
                let run = Arc::new(AtomicU32::new(0));
                let served = way(Bodies { caller, abort, run: run.clone() })?;
                let run = run.load(Relaxed);
                assert_ne!(served, Some(run != 2), "{run} bodies ran");
                Ok(run)
            });
        }
    }
}

fn open<E: Entries>(object: &Protected<E, u32>) -> Result<(), Error> {
    object.procedure(|opened| *opened += 1);
    Ok(())
}

#[test]
fn from_a_task_to_itself() {
    follow(|bodies| {
        let caller = bodies.caller;
        let task = Task::<Two>::new("task");
        master(|m| {
            m.start(&task, |me| {
                loop {
                    select! {
                        accept(me.first) do |()| { bodies.pass_on(&me.second) }
                        or accept(me.second) do |()| { bodies.finish() }
                        or terminate
                    }?;
                }
            });
            caller(&task.first)
        })
    });
}

#[test]
fn from_an_object_to_itself() {
    follow(|bodies| {
        let caller = bodies.caller;
        let object =
            Protected::<Two, u32>::new("object", 0, move |opened, me| {
                me.first.when(*opened >= 1, |()| bodies.pass_on(&me.second));
                me.second.when(*opened >= 2, |()| bodies.finish());
            });
        master(|m| {
            m.spawn("opener", || open(&object).and(open(&object)));
            caller(&object.first)
        })
    });
}

fn last_object(bodies: Bodies) -> Protected<Entry, u32> {
    Protected::<Entry, u32>::new("last", 0, move |opened, me| {
        me.when(*opened > 0, |()| bodies.finish());
    })
}

#[test]
fn from_a_task_to_an_object() {
    follow(|bodies| {
        let caller = bodies.caller;
        let (task, last) =
            (Task::<Entry>::new("task"), last_object(bodies.clone()));
        master(|m| {
            m.start(&task, |me| {
                select! {
                    accept(me) do |()| { bodies.pass_on(&last) } or terminate
                }?;
                open(&last)
            });
            caller(&task)
        })
    });
}

#[test]
fn from_an_object_to_another() {
    follow(|bodies| {
        let caller = bodies.caller;
        let last = last_object(bodies.clone());
        let to = last.clone();
        let object =
            Protected::<Entry, u32>::new("object", 0, move |opened, me| {
                me.when(*opened > 0, |()| bodies.pass_on(&to));
            });
        master(|m| {
            m.spawn("opener", || open(&object).and(open(&last)));
            caller(&object)
        })
    });
}

/// Nobody accepts `second`, so a time-out lost on the way is a hang. While it
/// is pending, there is no deadlock.
#[test]
fn a_time_out_during_the_body_goes_along_with_abort() {
    exhaust(&[(Withdrawn(()), false), (Withdrawn(()), true)], || {
        let (task, mut requeued) = (Task::<Two>::new("task"), false);
        let call = master(|m| {
            m.start(&task, |me| {
                loop {
                    select! {
                        accept(me.first) do |()| {
                            me.second.requeue_with_abort(())
                        } then { requeued = true }
                        or terminate
                    }?;
                }
            });
            task.first.call_timeout((), LIMIT)
        })?;
        Ok((call, requeued))
    });
}

/// A requeue to an object whose action is under way is an error (RM 9.5.1).
#[test]
fn a_requeue_into_an_action_under_way_fails_its_caller() {
    sample(&[false, true], || {
        let outer = Protected::<Entry, ()>::new("outer", (), |(), me| {
            me.when(true, Ok);
        });
        let to = outer.clone();
        let inner =
            Protected::<Entry, u32>::new("inner", 0, move |opened, me| {
                me.when(*opened > 0, |()| to.requeue(()));
            });
        master(|m| {
            m.spawn("opener", || outer.procedure(|()| open(&inner)));
            match inner.call(()) {
                Err(Error::Program(_)) => Ok(false),
                served => served.map(|()| true),
            }
        })
    });
}
