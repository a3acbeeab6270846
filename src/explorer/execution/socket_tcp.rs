//! Where a program finds the explorer, on Windows: at a port of this machine.

pub use std::net::{TcpListener as Listener, TcpStream as Stream};
use std::time::Duration;
use std::{io, thread};

pub struct Address;

impl Address {
    pub fn new() -> Self {
        Self
    }

    /// Also returns what to tell the program.
    pub fn listen(&self) -> io::Result<(Listener, String)> {
        let listener = Listener::bind("127.0.0.1:0")?;
        let address = listener.local_addr()?.to_string();
        Ok((listener, address))
    }

    pub fn close(&self, _: Listener) {}
}

/// std cannot wait for a caller with a time limit, so this only pauses.
pub fn await_caller(_: &Listener, limit: Duration) {
    thread::sleep(limit.min(Duration::from_millis(1)));
}

/// A stream inherits its listener's non-blocking mode, and Nagle's algorithm would
/// delay each short message.
pub fn prepare(stream: Stream) -> io::Result<Stream> {
    stream.set_nonblocking(false)?;
    stream.set_nodelay(true).map(|()| stream)
}
