//! The link from another site. We call that site's address and read, so only
//! the process that listens there can speak as that site.

use std::io::{self, ErrorKind, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{SendError, Sender};

use super::News;
use super::hello::Hello;
use super::line::Line;
use super::reader::Reader;
use crate::protocol::SiteId;

const RETRY: Duration = Duration::from_millis(100);
const POLL: Duration = Duration::from_millis(20);
const CONNECT: Duration = Duration::from_secs(3);

/// Calls site `j` until it answers, then passes on all that it says. Returns
/// when the link ends, or when nobody takes the news.
pub fn follow(
    j: SiteId,
    ours: &Hello,
    silence: Duration,
    news: &Sender<News>,
) -> Result<(), SendError<News>> {
    let mut link = reach(j, ours, silence, news)?;
    let n = ours.peers.len();
    loop {
        match link.read_line().and_then(|text| Line::from_text(text, n)) {
            Ok(line) => news.send(News::Said(j, line))?,
            Err(why) => return news.send(News::Ended(j, why)),
        }
    }
}

fn reach(
    j: SiteId,
    ours: &Hello,
    silence: Duration,
    news: &Sender<News>,
) -> Result<Reader, SendError<News>> {
    loop {
        match connect(&ours.peers[j - 1], ours, silence) {
            Err(error) => news.send(News::Unreachable(j, error.to_string()))?,
            Ok(mut link) => {
                await_answer(link.stream(), j, silence, news)?;
                match greeting(&mut link, j, ours) {
                    Err(why) => news.send(News::Disagrees(j, why))?,
                    Ok(token) => {
                        news.send(News::Answered(j, token))?;
                        return Ok(link);
                    }
                }
            }
        }
        thread::sleep(RETRY);
    }
}

/// A site that is only suspended would later take this call for our link, so
/// we must not hang up and call again. And on Windows a socket is of no use
/// once a read has timed out. So this polls.
fn await_answer(
    stream: &TcpStream,
    j: SiteId,
    silence: Duration,
    news: &Sender<News>,
) -> Result<(), SendError<News>> {
    let mut since = Instant::now();
    stream.set_nonblocking(true).ok();
    while stream
        .peek(&mut [0])
        .is_err_and(|e| e.kind() == ErrorKind::WouldBlock)
    {
        thread::sleep(POLL);
        if since.elapsed() > silence {
            let why = "it takes our call, and says nothing";
            news.send(News::Disagrees(j, why.to_owned()))?;
            since = Instant::now();
        }
    }
    stream.set_nonblocking(false).ok();
    Ok(())
}

fn connect(
    address: &str,
    ours: &Hello,
    silence: Duration,
) -> io::Result<Reader> {
    let mut stream = Err(io::Error::other("the name has no address"));
    for address in address.to_socket_addrs()? {
        stream =
            stream.or_else(|_| TcpStream::connect_timeout(&address, CONNECT));
    }
    let mut stream = stream?;
    stream.write_all(format!("{ours}\n").as_bytes())?;
    Reader::new(stream, silence)
}

fn greeting(link: &mut Reader, j: SiteId, ours: &Hello) -> Result<u64, String> {
    let theirs = ours.read(link)?;
    ours.agrees(&theirs)?;
    if theirs.site != j {
        return Err(format!("it says that it is site {}", theirs.site));
    }
    Ok(theirs.token)
}
