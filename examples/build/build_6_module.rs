//! Version 6 is the `rendezvous` module, which reports the crossed calls.

use lamport_rendezvous::rendezvous::*;

// ANCHOR: crossed
entries! {
    struct Peer { greet: Entry }
}

fn main() {
    let [a, b] = ["a", "b"].map(Task::<Peer>::new);
    let outcome = master(|m| {
        for (task, other) in [(&a, &b), (&b, &a)] {
            m.start(task, move |me| {
                other.greet.call(())?;
                me.greet.accept()
            });
        }
        Ok(())
    });
    println!("{}", outcome.unwrap_err());
}
// ANCHOR_END: crossed
