//! Two readers and a writer share a library. With the argument `unfair` or
//! `fair` they go on for ever, as in most labs. With none, the library is fair,
//! and each comes once.

use std::env;
use std::time::Duration;

use lamport_rendezvous::rendezvous::*;

const PAGE: Duration = Duration::from_millis(10);

entries! {
    struct Doors { read: Entry, write: Entry }
}

#[derive(Default)]
struct Inside {
    readers: u32,
    has_writer: bool,
}

type Library = Protected<Doors, Inside>;

fn library(is_fair: bool) -> Library {
    Library::new("library", Inside::default(), move |inside, me| {
        // ANCHOR: unfair
        let mut may_read = !inside.has_writer;
        // ANCHOR_END: unfair
        if is_fair {
            // ANCHOR: fair
            may_read &= me.write.count() == 0;
            // ANCHOR_END: fair
        }
        // ANCHOR: entries
        me.read.when(may_read, |()| {
            inside.readers += 1;
            Ok(())
        });
        me.write.when(!inside.has_writer && inside.readers == 0, |()| {
            inside.has_writer = true;
            Ok(())
        });
        // ANCHOR_END: entries
    })
}

// ANCHOR: visits
fn read(library: &Library, time: Duration) -> Result<(), Error> {
    library.read.call(())?;
    delay(time)?;
    library.procedure(|inside| inside.readers -= 1);
    Ok(())
}

fn write(library: &Library) -> Result<(), Error> {
    library.write.call(())?;
    library.procedure(|inside| {
        assert_eq!(inside.readers, 0);
        inside.has_writer = false;
    });
    Ok(())
}
// ANCHOR_END: visits

// ANCHOR: rounds
fn repeat(
    rounds: Option<usize>,
    visit: impl Fn() -> Result<(), Error>,
) -> Result<(), Error> {
    match rounds {
        Some(rounds) => (0..rounds).try_for_each(|_| visit()),
        None => loop {
            visit()?;
        },
    }
}
// ANCHOR_END: rounds

fn main() -> Result<(), Error> {
    let (is_fair, rounds) = match env::args().nth(1).as_deref() {
        None => (true, Some(1)),
        Some("fair") => (true, None),
        Some("unfair") => (false, None),
        Some(_) => return raise("the argument is `fair` or `unfair`"),
    };
    let library = &library(is_fair);
    master(|m| {
        m.spawn("Ann", || repeat(rounds, || read(library, 2 * PAGE)));
        m.spawn("Bob", || repeat(rounds, || read(library, 3 * PAGE)));
        m.spawn("writer", || repeat(rounds, || write(library)));
        Ok(())
    })?;
    println!("the library closes");
    Ok(())
}
