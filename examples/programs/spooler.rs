//! Two printers share a spool of jobs, and very rarely deadlock.
//! With the argument `mended`, they never do.

use std::env;
use std::time::Duration;

use lamport_rendezvous::rendezvous::*;

const PAGE: Duration = Duration::from_millis(100);

entries! {
    struct Jobs { take: Entry<(), u32> }
}
type Spool = Protected<Jobs, Vec<u32>>;

fn faulty(spool: &Spool, printed: &mut u32) -> Result<(), Error> {
    // ANCHOR: faulty
    while !spool.function(Vec::is_empty) {
        let pages = spool.take.call(())?;
        delay(pages * PAGE)?;
        *printed += pages;
    }
    // ANCHOR_END: faulty
    Ok(())
}

fn mended(spool: &Spool, printed: &mut u32) -> Result<(), Error> {
    // ANCHOR: mended
    while let Timed::Served(pages) = spool.take.try_call(())? {
        delay(pages * PAGE)?;
        *printed += pages;
    }
    // ANCHOR_END: mended
    Ok(())
}

fn main() -> Result<(), Error> {
    let printer = if env::args().len() > 1 { mended } else { faulty };
    let spool = &Spool::new("spool", vec![1, 4, 1], |jobs, me| {
        me.take.when(!jobs.is_empty(), |()| Ok(jobs.remove(0)));
    });
    let (mut left, mut right) = (0, 0);
    master(|m| {
        m.spawn("left", || printer(spool, &mut left));
        m.spawn("right", || printer(spool, &mut right));
        Ok(())
    })?;
    println!("printed {} pages", left + right);
    Ok(())
}
