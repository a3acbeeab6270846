//! A bounded buffer, with two producers and two consumers that
//! all end at different times. On the `rendezvous` module.

// ANCHOR: entries
use lamport_rendezvous::rendezvous::*;
use std::{collections::VecDeque, time::Duration};

const ROOM: usize = 4;

entries! {
    struct Buffer {
        put: Entry<u32>,
        take: Entry<(), u32>,
    }
}

type Outcome = Result<(), Error>;
// ANCHOR_END: entries

// ANCHOR: buffer
fn start_buffer(m: Master, buffer: &Task<Buffer>) {
    m.start(buffer, |me| {
        let mut items = VecDeque::new();
        loop {
            let held = items.len();
            select! {
                when held < ROOM => accept(me.put) do |item| {
                    items.push_back(item);
                    Ok(())
                }
                or when held > 0 => accept(me.take) do |()| {
                    Ok(items.pop_front().unwrap())
                }
                or terminate
            }?;
        }
    });
}
// ANCHOR_END: buffer

// ANCHOR: clients
fn producer(to: &Buffer, first: u32, last: u32) -> Outcome {
    for item in first..=last {
        to.put.call(item)?;
    }
    Ok(())
}

fn consumer(from: &Buffer, wanted: u32, sum: &mut u32) -> Outcome {
    for _turn in 1..=wanted {
        // Slow, so the buffer fills.
        delay(Duration::from_micros(200))?;
        *sum += from.take.call(())?;
    }
    Ok(())
}
// ANCHOR_END: clients

// ANCHOR: masters
fn main() -> Outcome {
    let buffer = Task::<Buffer>::new("buffer");
    master(|m| {
        start_buffer(m, &buffer);
        let (mut a, mut b) = (0, 0);
        master(|m| {
            m.spawn("modest", || consumer(&buffer, 30, &mut a));
            m.spawn("greedy", || consumer(&buffer, 70, &mut b));
            master(|m| {
                m.spawn("short", || producer(&buffer, 1, 20));
                m.spawn("long", || producer(&buffer, 21, 100));
                Ok(())
            })?;
            println!("the producers have ended");
            Ok(())
        })?;
        println!("the consumers have ended");
        println!("sum: {}", a + b);
        Ok(())
    })?;
    println!("the buffer has ended");
    Ok(())
}
// ANCHOR_END: masters
