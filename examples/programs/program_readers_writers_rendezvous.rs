//! Readers share a value, a writer has it alone, and a count of
//! the queue keeps new readers out while a writer waits. On the
//! `rendezvous` module.

// ANCHOR: state
use lamport_rendezvous::rendezvous::*;
use std::time::Duration;

type Value = Protected<(), u32>;
type Outcome = Result<(), Error>;

entries! {
    struct Starts { start_read: Entry, start_write: Entry }
}

#[derive(Default)]
struct State {
    readers: u32,
    writing: bool,
}

type Lock = Protected<Starts, State>;
// ANCHOR_END: state

// ANCHOR: entries
fn new_lock() -> Lock {
    Lock::new("lock", State::default(), |s, me| {
        let open = !s.writing && me.start_write.count() == 0;
        me.start_read.when(open, |()| {
            s.readers += 1;
            Ok(())
        });
        let open = !s.writing && s.readers == 0;
        me.start_write.when(open, |()| {
            s.writing = true;
            Ok(())
        });
    })
}
// ANCHOR_END: entries

// ANCHOR: procedures
fn end_read(lock: &Lock) {
    lock.procedure(|s| s.readers -= 1);
}

fn end_write(lock: &Lock) {
    lock.procedure(|s| s.writing = false);
}

fn waiting(lock: &Lock) -> usize {
    let (reads, writes) = (&lock.start_read, &lock.start_write);
    lock.function(|_| reads.count() + writes.count())
}
// ANCHOR_END: procedures

// ANCHOR: clients
const WORK: Duration = Duration::from_micros(100);

fn reader(lock: &Lock, value: &Value, rounds: u32) -> Outcome {
    for _round in 1..=rounds {
        lock.start_read.call(())?;
        let seen = value.function(|v| *v);
        delay(WORK)?;
        if value.function(|v| *v) != seen {
            println!("a writer got in");
        } else if rounds == 1 {
            println!("a reader sees {seen}");
        }
        end_read(lock);
        delay(WORK)?;
    }
    Ok(())
}

fn writer(lock: &Lock, value: &Value, rounds: u32) -> Outcome {
    for _round in 1..=rounds {
        lock.start_write.call(())?;
        let seen = value.function(|v| *v);
        delay(WORK)?;
        value.procedure(|v| *v = seen + 1);
        end_write(lock);
        delay(4 * WORK)?;
    }
    Ok(())
}
// ANCHOR_END: clients

// ANCHOR: scene
fn await_callers(lock: &Lock, callers: usize) -> Outcome {
    while waiting(lock) < callers {
        delay(Duration::from_millis(1))?;
    }
    println!("waiting: {callers}");
    Ok(())
}

fn one_by_one(lock: &Lock, value: &Value) -> Outcome {
    lock.start_read.call(())?;
    master(|m| {
        m.spawn("early", || reader(lock, value, 1));
        Ok(())
    })?;
    master(|m| {
        m.spawn("author", || writer(lock, value, 1));
        await_callers(lock, 1)?;
        m.spawn("late", || reader(lock, value, 1));
        await_callers(lock, 2)?;
        end_read(lock);
        Ok(())
    })
}
// ANCHOR_END: scene

// ANCHOR: crowd
fn main() -> Outcome {
    let lock = new_lock();
    let value = Value::new("value", 0, |_, _| {});
    one_by_one(&lock, &value)?;
    master(|m| {
        m.spawn("reader", || reader(&lock, &value, 2));
        for _writer in 1..=2 {
            m.spawn("writer", || writer(&lock, &value, 1));
        }
        Ok(())
    })?;
    println!("after the crowd: {}", value.function(|v| *v));
    Ok(())
}
// ANCHOR_END: crowd
