//! Threads that hold each other's senders never see a disconnection.
//! One owner must keep the senders, and know when to drop them.

use crossbeam_channel::{Receiver, Sender, bounded};
use std::{sync::Arc, thread, time::Duration};

// ANCHOR: right
struct Token {
    left: u32,
    /// Never sent on. It goes when the token does.
    _busy: Sender<()>,
}

fn channels<T>() -> (Vec<Sender<T>>, Vec<Receiver<T>>) {
    (0..3).map(|_| bounded(0)).unzip()
}

fn one_owner() {
    let (ring, entries) = channels::<Token>();
    let ring = Arc::new(ring);
    thread::scope(|s| {
        for (me, calls) in entries.into_iter().enumerate() {
            // A weak pointer keeps no sender alive.
            let ring = Arc::downgrade(&ring);
            s.spawn(move || {
                for mut token in calls {
                    println!("token at node {me}");
                    if token.left > 0 {
                        token.left -= 1;
                        let ring = ring.upgrade().unwrap();
                        let next = &ring[(me + 1) % 3];
                        next.send(token).unwrap();
                    }
                }
            });
        }
        let (_busy, idle) = bounded(0);
        ring[0].send(Token { left: 3, _busy }).unwrap();
        idle.recv().unwrap_err(); // The token has gone.
        drop(ring);
    }); // Waits here for all three.
    println!("the ring has ended");
}
// ANCHOR_END: right

// ANCHOR: trap
fn each_holds_the_next() {
    let (ring, entries) = channels::<u32>();
    let mut nodes = Vec::new();
    for (me, calls) in entries.into_iter().enumerate() {
        let next = ring[(me + 1) % 3].clone();
        nodes.push(thread::spawn(move || {
            for left in calls.iter().filter(|&n| n > 0) {
                next.send(left - 1).unwrap();
            }
        }));
    }
    ring[0].send(3).unwrap();
    drop(ring);
    thread::sleep(Duration::from_millis(100));
    nodes.retain(|node| !node.is_finished());
    println!("naive: {} nodes still wait", nodes.len());
}
// ANCHOR_END: trap

fn main() {
    each_holds_the_next();
    one_owner();
}
