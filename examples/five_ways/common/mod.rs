//! What the examples that take `SITES ROUNDS` share.

use std::{env, process};

use lamport_rendezvous::Resource;

/// Runs a whole network, and fails if two users were ever inside at once.
pub fn run_as_asked(run: impl FnOnce(usize, usize, &'static Resource)) {
    let numbers: Result<Vec<usize>, _> =
        env::args().skip(1).map(|word| word.parse()).collect();
    let (n, rounds) = match numbers.as_deref() {
        Ok([]) => (3, 100),
        Ok(&[n]) => (n, 100),
        Ok(&[n, rounds]) => (n, rounds),
        _ => {
            eprintln!("usage: give two numbers, SITES and ROUNDS, or fewer");
            process::exit(2);
        }
    };
    // tokio's tasks can borrow only what is never freed.
    let resource: &Resource = Box::leak(Box::default());
    run(n, rounds, resource);
    println!("{n} sites entered {rounds} times each");
    println!("most sites inside at once: {}", resource.most_inside());
    if resource.most_inside() > 1 {
        process::exit(1);
    }
}
