//! The limit is on the call, and not on the reply.

use std::time::Duration;

use crossbeam_channel::SendTimeoutError::{Disconnected, Timeout};
use crossbeam_channel::{Sender, bounded};
use exercises::timed_call::Call;

pub fn buy(near: &Sender<Call>, far: &Sender<Call>, limit: Duration) -> u32 {
    let (reply, ticket) = bounded(1);
    match near.send_timeout(Call { reply }, limit) {
        Ok(()) => {}
        Err(Timeout(withdrawn)) => far.send(withdrawn).unwrap(),
        Err(Disconnected(_)) => panic!("Near has ended"),
    }
    ticket.recv().unwrap()
}
