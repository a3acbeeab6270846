//! The prime sieve as a pipeline that grows: each filter spawns the
//! next in the same scope, and owns the only sender to it.

// ANCHOR: declarations
use crossbeam_channel::{Receiver, Sender, bounded};
use std::thread::{self, Scope};

const LAST: u32 = 30;

type Calls = Receiver<u32>;
// ANCHOR_END: declarations

// ANCHOR: new
type Link = Sender<u32>;

fn new_filter<'s>(s: &'s Scope<'s, '_>, prime: u32) -> Link {
    let (pass, calls) = bounded(0);
    s.spawn(move || filter(s, prime, calls));
    pass
}
// ANCHOR_END: new

// ANCHOR: filter
fn filter<'s>(s: &'s Scope<'s, '_>, prime: u32, calls: Calls) {
    let mut next: Option<Link> = None;
    println!("prime {prime}");
    // The loop ends when the only sender is dropped.
    for number in calls {
        if number % prime != 0 {
            match &next {
                None => next = Some(new_filter(s, number)),
                Some(next) => next.send(number).unwrap(),
            }
        }
    }
} // Drops `next`, which ends the next filter.
// ANCHOR_END: filter

// ANCHOR: master
fn main() {
    thread::scope(|s| {
        let first = new_filter(s, 2);
        for n in 3..=LAST {
            first.send(n).unwrap();
        }
    }); // Drops `first`, and waits for every filter.
    println!("the sieve has ended");
}
// ANCHOR_END: master
