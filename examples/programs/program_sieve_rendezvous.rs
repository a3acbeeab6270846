//! The prime sieve as a pipeline that grows, on the `rendezvous`
//! module: each filter starts the next under the same master.

// ANCHOR: declarations
use lamport_rendezvous::rendezvous::*;

const LAST: u32 = 30;

type Pass = Entry<u32>;
type Outcome = Result<(), Error>;
// ANCHOR_END: declarations

// ANCHOR: new
type Link = Task<Pass>;

fn new_filter(m: Master, prime: u32) -> Link {
    let task = Link::new(format!("filter {prime}"));
    m.start(&task, move |calls| filter(m, prime, calls));
    task
}
// ANCHOR_END: new

// ANCHOR: filter
fn filter(m: Master, prime: u32, calls: Me<Pass>) -> Outcome {
    let mut next: Option<Link> = None;
    let mut number = 0;
    println!("prime {prime}");
    loop {
        select! {
            accept(calls) do |n| {
                number = n;
                Ok(())
            }
            or terminate
        }?;

        if number % prime != 0 {
            match &next {
                None => next = Some(new_filter(m, number)),
                Some(next) => next.call(number)?,
            }
        }
    }
}
// ANCHOR_END: filter

// ANCHOR: master
fn main() -> Outcome {
    master(|m| {
        let first = new_filter(m, 2);
        for n in 3..=LAST {
            first.call(n)?;
        }
        Ok(())
    })?; // Waits here for every filter.
    println!("the sieve has ended");
    Ok(())
}
// ANCHOR_END: master
