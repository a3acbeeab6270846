//! An entry without its types.

use std::fmt;
use std::sync::Arc;

use super::control::client;
use super::control::protocol::Action;
use super::current::{stop_before, stop_optionally};
use super::ids::EntryId;
use super::kernel::{Call, with_kernel};

/// An entry's place in the kernel, which it loses when this is dropped.
pub struct Queue(pub(super) EntryId);

impl Queue {
    pub(super) fn new(name: &str) -> Arc<Self> {
        Arc::new(Self(with_kernel(|k| k.declare_entry(name))))
    }

    pub(super) fn ids(queues: &[Arc<Self>]) -> Vec<EntryId> {
        queues.iter().map(|queue| queue.0).collect()
    }

    /// Brings a call that a body has requeued.
    pub(super) fn receive(&self, call: Call) {
        stop_before(Action::Requeue { entry: self.0 }, None);
        if let Some((object, call)) = with_kernel(|k| k.deliver(call, self.0)) {
            object.receive(Some((call, self.0)));
        }
    }

    /// Its task has come to its end.
    pub(super) fn close(&self) {
        self.close_by(|entry| with_kernel(|k| k.close(entry)));
    }

    /// Makes a step of `close`, which may take an object's lock first.
    pub(super) fn close_by(&self, close: impl FnOnce(EntryId)) {
        let is_a_step = client::is_on() && with_kernel(|k| k.is_open(self.0));
        if is_a_step {
            stop_before(Action::Close { entry: self.0 }, None);
        }
        close(self.0);
        if is_a_step {
            stop_optionally(Action::Continue);
        }
    }
}

impl Drop for Queue {
    fn drop(&mut self) {
        with_kernel(|k| k.forget_entry(self.0));
    }
}

impl fmt::Debug for Queue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        with_kernel(|k| k.entry_name(self.0).to_owned()).fmt(f)
    }
}
