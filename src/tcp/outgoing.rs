//! The link to another site. That site calls us, and we write. Nothing that a
//! caller says after its hello is ever read.

use std::io::{self, BufWriter, Write};
use std::net::{TcpListener, TcpStream};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crossbeam_channel::RecvTimeoutError::{Disconnected, Timeout};
use crossbeam_channel::{Receiver, Sender, bounded, unbounded};

use super::News;
use super::hello::Hello;
use super::line::{HEARTBEAT, Line};
use super::reader::Reader;

/// Nothing in `std` can interrupt an `accept`, so the door looks this often.
const POLL: Duration = Duration::from_millis(20);

/// A queue, which a thread empties into one connection: so the link is FIFO.
#[derive(Clone, Debug)]
pub struct Outgoing {
    /// `None` marks the end.
    queue: Sender<Option<Line>>,
    /// Disconnects when the thread ends.
    writing: Receiver<()>,
}

impl Outgoing {
    /// Never blocks. If the peer is gone, the link from it will tell.
    pub fn send(&self, line: Line) {
        self.queue.send(Some(line)).ok();
    }

    pub fn close(&self) {
        self.queue.send(None).ok();
    }
}

/// Closes the links, and gives their last lines `time` to leave.
pub fn close_all<'a>(
    links: impl Iterator<Item = &'a Outgoing> + Clone,
    last: Option<Line>,
    time: Duration,
) {
    for link in links.clone() {
        last.inspect(|&line| link.send(line));
        link.close();
    }
    let start = Instant::now();
    for link in links {
        link.writing.recv_timeout(time.saturating_sub(start.elapsed())).ok();
    }
}

/// Takes calls until it is dropped. Each has a thread, so a mute caller holds
/// up nobody.
pub struct Door(Option<(Sender<()>, JoinHandle<()>)>);

impl Door {
    pub fn open(
        listener: TcpListener,
        ours: Hello,
        silence: Duration,
        news: Sender<News>,
    ) -> io::Result<Self> {
        listener.set_nonblocking(true)?;
        let (open, closed) = bounded(0);
        let thread = thread::spawn(move || {
            while closed.recv_timeout(POLL) == Err(Timeout) {
                for stream in listener.incoming().map_while(Result::ok) {
                    let (ours, news) = (ours.clone(), news.clone());
                    let serve = move || answer(stream, &ours, silence, &news);
                    // With no thread to be had, the caller must try again.
                    thread::Builder::new().spawn(serve).ok();
                }
            }
        });
        Ok(Self(Some((open, thread))))
    }
}

impl Drop for Door {
    fn drop(&mut self) {
        if let Some((open, thread)) = self.0.take() {
            drop(open);
            thread.join().ok(); // The port is free after this.
        }
    }
}

fn answer(
    stream: TcpStream,
    ours: &Hello,
    silence: Duration,
    news: &Sender<News>,
) -> io::Result<()> {
    stream.set_nonblocking(false)?; // Some systems copy the listener's.
    stream.set_nodelay(true)?;
    stream.set_write_timeout(Some(silence))?;
    let host = stream.peer_addr()?.ip();
    let mut reader = Reader::new(stream, silence)?;
    let greeting = ours.read(&mut reader);
    let mut out = BufWriter::new(reader.into_stream());
    let (reply, why) = match greeting {
        Err(why) => (Hello::refusal(), why),
        Ok(theirs) => match ours.agrees(&theirs) {
            // Our hello lets it see the disagreement for itself.
            Err(why) => (ours.to_string(), why),
            Ok(()) => {
                let (queue, lines) = unbounded();
                let (_until_return, writing) = bounded(0);
                let called = News::Called(theirs, Outgoing { queue, writing });
                news.send(called).or(Err(io::ErrorKind::NotConnected))?;
                writeln!(out, "{ours}")?;
                return write(out, &lines);
            }
        },
    };
    news.send(News::TurnedAway(format!("a caller from {host}: {why}"))).ok();
    writeln!(out, "{reply}")?;
    out.flush()
}

/// Owns the connection, so that it is closed before `close_all` returns. Windows
/// resets one that is open at exit, and the peer loses what it has not read.
fn write(
    mut out: BufWriter<TcpStream>,
    lines: &Receiver<Option<Line>>,
) -> io::Result<()> {
    loop {
        if lines.is_empty() {
            out.flush()?;
        }
        match lines.recv_timeout(HEARTBEAT) {
            Ok(Some(line)) => writeln!(out, "{line}")?,
            Err(Timeout) => writeln!(out, "{}", Line::Alive)?,
            Ok(None) | Err(Disconnected) => return out.flush(),
        }
    }
}
