//! The standard input that every run is given.
//!
//! Its source may never end, as an open pipe does not. So it is read on a thread
//! of its own, and each run is fed what has come so far, and then the rest.

use std::io::{Read, Write};
use std::process::ChildStdin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread;

use parking_lot::{Condvar, Mutex};

pub const MAX_INPUT_BYTES: usize = 16 << 20;

#[derive(Clone, Default)]
pub struct Input(Arc<Shared>);

#[derive(Default)]
struct Shared {
    received: Mutex<Received>,
    has_changed: Condvar,
    /// A run has read past the limit.
    is_exceeded: AtomicBool,
}

#[derive(Default)]
struct Received {
    bytes: Vec<u8>,
    is_whole: bool,
}

/// Feeds one run, until this is dropped.
pub struct Feeder {
    input: Input,
    is_stopped: Arc<AtomicBool>,
}

impl Input {
    pub fn none() -> Self {
        let input = Self::default();
        input.0.received.lock().is_whole = true;
        input
    }

    pub fn from(source: impl Read + Send + 'static) -> Self {
        let input = Self::default();
        let shared = input.0.clone();
        let mut source = source.take(MAX_INPUT_BYTES as u64 + 1);
        thread::spawn(move || {
            let mut piece = [0; 8192];
            while let Ok(length @ 1..) = source.read(&mut piece) {
                shared.received.lock().bytes.extend(&piece[..length]);
                shared.has_changed.notify_all();
            }
            shared.received.lock().is_whole = true;
            shared.has_changed.notify_all();
        });
        input
    }

    pub(super) fn is_empty(&self) -> bool {
        let received = self.0.received.lock();
        received.is_whole && received.bytes.is_empty()
    }

    pub(super) fn is_exceeded(&self) -> bool {
        self.0.is_exceeded.load(SeqCst)
    }

    pub(super) fn feed(&self, mut pipe: ChildStdin) -> Feeder {
        let is_stopped = Arc::new(AtomicBool::new(false));
        let feeder =
            Feeder { input: self.clone(), is_stopped: is_stopped.clone() };
        let input = self.clone();
        thread::spawn(move || {
            let mut fed = 0;
            while let Some(piece) = input.piece_after(fed, &is_stopped) {
                if pipe.write_all(&piece).is_err() {
                    return;
                }
                fed += piece.len();
            }
            input.0.is_exceeded.fetch_or(fed > MAX_INPUT_BYTES, SeqCst);
        });
        feeder
    }

    /// Waits for more than `fed` bytes. Returns `None` if there will be no more.
    fn piece_after(
        &self,
        fed: usize,
        is_stopped: &AtomicBool,
    ) -> Option<Vec<u8>> {
        let mut received = self.0.received.lock();
        while received.bytes.len() == fed {
            if received.is_whole || is_stopped.load(SeqCst) {
                return None;
            }
            self.0.has_changed.wait(&mut received);
        }
        let end = received.bytes.len().min(fed + 65536);
        Some(received.bytes[fed..end].to_vec())
    }
}

impl Drop for Feeder {
    fn drop(&mut self) {
        let _received = self.input.0.received.lock();
        self.is_stopped.store(true, SeqCst);
        self.input.0.has_changed.notify_all();
    }
}
