//! Programs for the views.

use std::time::Duration;

use lamport_rendezvous::rendezvous::*;

const MINUTE: Duration = Duration::from_secs(60);

entries! {
    struct Desk { ask: Entry, later: Entry }
}

/// Its default run has every kind of row.
pub fn every_row() -> Result<(), Error> {
    let (desk, sleeper) = (Task::<Desk>::new("desk"), Task::<()>::new("idle"));
    let gate = Protected::<Entry, _>::new("gate", false, |is_open, pass| {
        pass.when(*is_open, |()| Ok(()));
    });
    let start = clock();
    master(|m| {
        m.on_failure(|_, _| {});
        m.start(&desk, |me| {
            select! { accept(me.later) else {} }?;
            select! { accept(me.later) or delay(MINUTE) }?;
            me.ask.accept_do(|()| me.later.requeue_with_abort(()))?;
            print!("{} parked", me.later.count());
            me.later.accept_do(|()| {
                println!(", and served");
                Ok(())
            })?;
            me.ask.accept_do(|()| raise("no")).ok();
            loop {
                select! { accept(me.ask) or terminate }?;
            }
        });
        m.start(&sleeper, |()| delay(MINUTE * 9));
        m.spawn("porter", || {
            delay(MINUTE * 2)?;
            gate.procedure(|is_open| *is_open = true);
            raise("tired")
        });
        let _ = desk.ask.try_call(())?;
        desk.ask.call(())?;
        desk.ask.call(()).ok();
        select! { call(gate, ()) then abort { delay(MINUTE * 5) } }?;
        gate.function(|is_open| println!("open: {is_open}"));
        delay_until(start)?;
        abort(&sleeper)?;
        sleeper.is_callable();
        Ok(())
    })?;
    master(|_| raise("the end"))
}

/// `text` is a name twice over, is printed, and is the cause of a failure.
pub fn echo(text: &str) -> Result<(), Error> {
    master(|m| {
        m.spawn(text, || {
            println!("{text}");
            Ok(())
        });
        m.spawn(text, || raise(text));
        Ok(())
    })
}

/// Twelve tasks, one after another.
pub fn relay() -> Result<(), Error> {
    for runner in 1..=12 {
        master(|m| {
            m.spawn(format!("runner {runner}"), || delay(MINUTE));
            Ok(())
        })?;
    }
    Ok(())
}

/// The first server stops before it answers a trigger, and the second can accept a
/// call meanwhile.
pub fn two_bodies() -> Result<(), Error> {
    let [first, second] = &["first", "second"].map(Task::<Entry>::new);
    master(|m| {
        m.start(first, |me| me.accept_do(|()| Ok(())));
        m.start(second, |me| me.accept_do(|()| Ok(())));
        m.spawn("caller", || second.call(()));
        select! { call(first, ()) then abort { delay(MINUTE) } }
    })
}
