//! Reads a connection line by line, within limits of length and of time.

use std::io::ErrorKind::{TimedOut, WouldBlock};
use std::io::{self, BufRead, BufReader, Read};
use std::net::TcpStream;
use std::time::Duration;

use super::line::{MAX_LINE, Unread};

pub struct Reader {
    stream: BufReader<TcpStream>,
    silence: Duration,
}

impl Reader {
    pub fn new(stream: TcpStream, silence: Duration) -> io::Result<Self> {
        stream.set_read_timeout(Some(silence))?;
        Ok(Self { stream: BufReader::new(stream), silence })
    }

    /// Half a line is no line: `REQUETE 1` may be the start of `REQUETE 17`.
    pub fn read_line(&mut self) -> Result<String, Unread> {
        let mut bytes = vec![];
        let mut line = self.stream.by_ref().take(MAX_LINE as u64);
        match line.read_until(b'\n', &mut bytes) {
            Ok(_) if bytes.ends_with(b"\n") => {
                Ok(String::from_utf8_lossy(&bytes).trim_end().to_owned())
            }
            Ok(MAX_LINE) => Err(Unread::TooLong),
            // Windows gives the first kind, and Unix the second.
            Err(e) if matches!(e.kind(), TimedOut | WouldBlock) => {
                Err(Unread::Silent(self.silence))
            }
            _ => Err(Unread::Closed),
        }
    }

    pub fn stream(&self) -> &TcpStream {
        self.stream.get_ref()
    }

    pub fn into_stream(self) -> TcpStream {
        self.stream.into_inner()
    }
}
