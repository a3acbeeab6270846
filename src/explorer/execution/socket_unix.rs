//! Where a program finds the explorer, on Linux and macOS: at a Unix socket.

use std::os::fd::AsFd;
pub use std::os::unix::net::{UnixListener as Listener, UnixStream as Stream};
use std::time::Duration;
use std::{fs, io};

use nix::poll::{PollFd, PollFlags, poll};

use crate::tether::Tethered;

pub struct Address(String);

impl Address {
    pub fn new() -> Self {
        // A socket's path has 104 bytes at most, which `TMPDIR` could use up.
        let path = format!("/tmp/lamport-{:x}", fastrand::u64(..));
        Tethered::remove_on_exit(path.clone().into());
        Self(path)
    }

    /// Also returns what to tell the program.
    pub fn listen(&self) -> io::Result<(Listener, String)> {
        Ok((Listener::bind(&self.0)?, self.0.clone()))
    }

    pub fn close(&self, _: Listener) {
        fs::remove_file(&self.0).ok();
    }
}

/// Returns when somebody connects, or after `limit`.
pub fn await_caller(listener: &Listener, limit: Duration) {
    let mut waits = [PollFd::new(listener.as_fd(), PollFlags::POLLIN)];
    poll(&mut waits, limit.as_millis() as u16).ok();
}

/// On macOS a stream does not block if its listener does not.
pub fn prepare(stream: Stream) -> io::Result<Stream> {
    stream.set_nonblocking(false).map(|()| stream)
}
