//! The lines that travel on a link.

use std::fmt;
use std::io::ErrorKind::{TimedOut, WouldBlock};
use std::io::{BufRead, Read};
use std::time::Duration;

use crate::protocol::{MsgType, SiteId, Stamp};
use crate::text::{MAX_STAMP, kind_named, quote};

/// The most bytes in a line, with its end.
pub const MAX_LINE: usize = 4096;

/// A link that has been idle for so long carries [`Line::Alive`].
pub const HEARTBEAT: Duration = Duration::from_secs(1);

/// A link that has been silent for so long has ended.
pub const SILENCE: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    /// It names no sender: the link does, so none can be false.
    Message(MsgType, Stamp),
    Alive,
    /// The sender's user will not ask again.
    Done,
    /// The sender stops, because it has lost this site.
    Lost(SiteId),
    /// The sender stops, because this site has not come.
    Absent(SiteId),
}

/// Why there is no next line.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unread {
    #[error("its connection closed")]
    Closed,
    #[error("it has been silent for {} s", SILENCE.as_secs())]
    Silent,
    #[error("it sent a line of more than {MAX_LINE} bytes")]
    TooLong,
    #[error("it sent the stamp {0}, and the largest is {MAX_STAMP}")]
    Stamp(Stamp),
    #[error("it sent {}, which is not a line of this network", quote(.0))]
    Nonsense(String),
}

impl Line {
    /// Reads the next line of a link in a network of `n` sites.
    pub fn read(link: &mut impl BufRead, n: usize) -> Result<Self, Unread> {
        let text = read_text(link)?;
        match Self::parse(&text, n) {
            Some(Self::Message(_, stamp)) if stamp > MAX_STAMP => {
                Err(Unread::Stamp(stamp))
            }
            line => line.ok_or(Unread::Nonsense(text)),
        }
    }

    fn parse(text: &str, n: usize) -> Option<Self> {
        let site = |k: &str| k.parse().ok().filter(|k| (1..=n).contains(k));
        Some(match text.split_whitespace().collect::<Vec<_>>()[..] {
            ["alive"] => Self::Alive,
            ["done"] => Self::Done,
            ["lost", k] => Self::Lost(site(k)?),
            ["absent", k] => Self::Absent(site(k)?),
            [kind, t] => Self::Message(kind_named(kind)?, t.parse().ok()?),
            _ => return None,
        })
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Message(kind, stamp) => write!(f, "{kind} {stamp}"),
            Self::Alive => write!(f, "alive"),
            Self::Done => write!(f, "done"),
            Self::Lost(k) => write!(f, "lost {k}"),
            Self::Absent(k) => write!(f, "absent {k}"),
        }
    }
}

/// Half a line is no line: `REQUETE 1` may be the start of `REQUETE 17`.
pub fn read_text(link: &mut impl BufRead) -> Result<String, Unread> {
    let mut bytes = vec![];
    match link.take(MAX_LINE as u64).read_until(b'\n', &mut bytes) {
        Ok(_) if bytes.ends_with(b"\n") => {
            Ok(String::from_utf8_lossy(&bytes).trim_end().to_owned())
        }
        Ok(MAX_LINE) => Err(Unread::TooLong),
        // Windows gives the first kind, and Unix the second.
        Err(e) if matches!(e.kind(), TimedOut | WouldBlock) => {
            Err(Unread::Silent)
        }
        _ => Err(Unread::Closed),
    }
}
