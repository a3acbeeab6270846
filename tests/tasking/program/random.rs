//! Plays a script, and prints what each task saw.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::sync::Mutex;
use std::time::{Duration, Instant};
use std::{slice, thread};

use fastrand::Rng;
use lamport_rendezvous::rendezvous::*;

use crate::known::ms;
use crate::script::{Act, Body, Or, Script, Target};

/// Takes the caller's number, and returns the server's.
type Door = Entry<usize, usize>;

entries! {
    struct Doors { with_body: [Door; 2], plain: Entry }
}

struct World {
    tasks: Vec<Task<Doors>>,
    object: Protected<[Door; 2], usize>,
    other: Protected<(), usize>,
    /// A list for each task, so the order in which they write is not seen.
    seen: Mutex<BTreeMap<usize, Vec<String>>>,
    start: Instant,
    /// Says how long tasks sleep between their steps, if they do.
    stalls: Option<Mutex<Rng>>,
}

/// Runs its closure when it is dropped.
struct Finally<F: Fn()>(F);

impl<F: Fn()> Drop for Finally<F> {
    fn drop(&mut self) {
        self.0();
    }
}

fn requeue(
    door: &Door,
    who: usize,
    with_abort: bool,
) -> Result<usize, Exit<usize, usize>> {
    if with_abort { door.requeue_with_abort(who) } else { door.requeue(who) }
}

/// Returns what each task saw, or `deadlock`.
pub fn play(script: &Script, stalls: Option<Rng>) -> String {
    let tasks = Vec::from_iter(
        (0..script.tasks.len()).map(|n| Task::<Doors>::new(format!("t{n}"))),
    );
    let relay = script.relay.map(|((task, entry), with_abort)| {
        (tasks[task.unwrap()].with_body[entry].clone(), with_abort)
    });
    let object =
        Protected::<[Door; 2], _>::new("o", 0, move |stock, [take, pass]| {
            take.when(*stock > 0, |_| Ok(std::mem::replace(stock, *stock - 1)));
            pass.when(
                relay.is_some() || take.count() > 0,
                |who| match &relay {
                    Some((door, with_abort)) => requeue(door, who, *with_abort),
                    None => take.requeue_with_abort(who),
                },
            );
        });
    let main = tasks.len();
    let world = &World {
        tasks,
        object,
        other: Protected::new("p", 0, |_, _| {}),
        seen: Mutex::default(),
        start: clock(),
        stalls: stalls.map(Mutex::new),
    };
    let outcome = master(|outer| {
        let body = |n: usize| {
            move |me| {
                let outcome = world.all(n, Some(&me), &script.tasks[n]);
                world.stall();
                // Its end closes its entries in one step, and not in three.
                std::mem::forget(me);
                outcome
            }
        };
        let last = main - 1;
        for n in 0..last {
            outer.start(&world.tasks[n], body(n));
            world.stall();
        }
        if script.is_nested {
            master(|inner| {
                inner.start(&world.tasks[last], body(last));
                world.all(main, None, &script.main[0])
            })?;
        } else {
            outer.start(&world.tasks[last], body(last));
            world.all(main, None, &script.main[0])?;
        }
        world.all(main, None, &script.main[1])
    });
    let seen = format!("{:?}", world.seen.lock().unwrap());
    match outcome {
        Err(Error::Deadlock(_)) => "deadlock".into(),
        _ if seen.contains("deadlock") => "deadlock".into(),
        Err(error) => panic!("{error}"),
        Ok(()) => seen,
    }
}

impl World {
    fn see(&self, n: usize, what: impl Debug) {
        self.seen
            .lock()
            .unwrap()
            .entry(n)
            .or_default()
            .push(format!("{what:?}"));
    }

    /// Mostly not at all, sometimes for a moment, and sometimes past a time limit.
    fn stall(&self) {
        if let Some(stalls) = &self.stalls {
            let micros =
                stalls.lock().unwrap().choice([0, 0, 0, 50, 300, 1500, 4000]);
            thread::sleep(Duration::from_micros(micros.unwrap()));
        }
    }

    fn door(&self, (task, entry): Target) -> &Door {
        task.map_or(&self.object[entry], |task| {
            &self.tasks[task].with_body[entry]
        })
    }

    fn all(
        &self,
        n: usize,
        me: Option<&Me<Doors>>,
        acts: &[Act],
    ) -> Result<(), Error> {
        for act in acts {
            if let Err(error) = self.act(n, me, act) {
                self.see(n, &error);
                if let Error::Terminated | Error::Aborted = error {
                    return Err(error);
                }
            }
        }
        Ok(())
    }

    fn act(
        &self,
        n: usize,
        me: Option<&Me<Doors>>,
        act: &Act,
    ) -> Result<(), Error> {
        let see = |what: &dyn Debug| self.see(n, what);
        let inner = |act| self.act(n, me, act);
        self.stall();
        match act {
            Act::Call((Some(task), 1), None) => {
                see(&self.tasks[*task].plain.call(())?)
            }
            Act::Call(to, None) => see(&self.door(*to).call(n)?),
            Act::Call(to, Some(limit)) => {
                see(&self.door(*to).call_timeout(n, ms(*limit))?)
            }
            Act::Select { open, body, or } => {
                self.select(n, me.unwrap(), *open, body, *or)?
            }
            Act::Delay(time) => delay(ms(*time))?,
            Act::Add => see(&self
                .object
                .procedure(|stock| std::mem::replace(stock, *stock + 1))),
            Act::Look => see(&self.object.function(|stock| *stock)),
            Act::Count(to @ (None, _)) if n.is_multiple_of(2) => {
                see(&self.other.function(|_| self.door(*to).count()))
            }
            Act::Count(to @ (None, _)) => {
                see(&self.object.function(|_| self.door(*to).count()))
            }
            Act::Count(to) => see(&self.door(*to).count()),
            Act::Status(task) if n.is_multiple_of(2) => {
                see(&self.tasks[*task].is_callable())
            }
            Act::Status(task) => see(&self.tasks[*task].is_terminated()),
            Act::Abort(task) => abort(&self.tasks[*task])?,
            Act::DelayThenAbort(time, work) => select! {
                delay(ms(*time)) then { see(&"late") } then abort { inner(work) }
            }?,
            Act::CallThenAbort(to, work) => select! {
                call(self.door(*to), n) then |by| { see(&("by", by)) } then abort { inner(work) }
            }?,
            Act::Spawn(child, body) => master(|m| {
                self.stall();
                m.spawn("child", || {
                    self.all(10 * n + 10, None, slice::from_ref(child))
                });
                body.as_deref()
                    .map_or(Ok(()), |act| self.all(n, me, slice::from_ref(act)))
            })?,
            Act::Nest(true) => {
                self.object.procedure(|_| see(&self.add_slowly(&self.other)))
            }
            Act::Nest(false) => {
                self.other.procedure(|_| see(&self.add_slowly(&self.object)))
            }
            Act::Poll(most) => see(&(0..*most).position(|_| {
                self.stall();
                self.object.function(|stock| *stock > 0)
            })),
            Act::Borrow(from, act) => {
                let _loan = Finally(|| see(&self.door(*from).call(n)));
                inner(act)?
            }
        }
        self.stall();
        Ok(())
    }

    /// Another task can come between the read and the write.
    fn add_slowly<E: Entries>(&self, object: &Protected<E, usize>) -> usize {
        self.stall();
        let before = object.function(|value| *value);
        self.stall();
        object.procedure(|value| *value = before + 1);
        before
    }

    fn select(
        &self,
        n: usize,
        me: &Me<Doors>,
        open: [bool; 2],
        body: &Body,
        or: Or,
    ) -> Result<(), Error> {
        let serve = |who| {
            self.see(n, ("from", who));
            self.stall();
            match body {
                Body::Does(Some(act)) => self.act(n, Some(me), act)?,
                Body::Fails => return raise("no"),
                Body::Requeues(to, with_abort) => {
                    return requeue(self.door(*to), who, *with_abort);
                }
                _ => {}
            }
            Ok(n)
        };
        macro_rules! select_with {
            ($($last:tt)+) => {
                select! {
                    when open[0] => accept(me.with_body[0]) do |who| { serve(who) }
                    or when open[1] => accept(me.with_body[1]) do |who| { serve(who) }
                    or when open[1] || matches!(body, Body::None) =>
                        accept(me.plain) then { self.see(n, "plain") }
                    $($last)+
                }
            };
        }
        match or {
            Or::Else => select_with!(else { self.see(n, "else") }),
            Or::Delay(time) => {
                select_with!(or delay(ms(time)) then { self.see(n, "delay") })
            }
            Or::TwoDelays(after, at) => select_with!(
                or delay(ms(after)) then { self.see(n, "after") }
                or delay_until(self.start + ms(at)) then { self.see(n, "at") }
            ),
            _ => select_with!(or when or == Or::Terminate => terminate),
        }
    }
}
