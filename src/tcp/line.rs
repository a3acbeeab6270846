//! The lines that travel on a link.

use std::fmt;
use std::time::Duration;

use crate::protocol::{MsgType, SiteId, Stamp};
use crate::text::{MAX_STAMP, kind_named, quote};

/// The most bytes in a line, with its end.
pub const MAX_LINE: usize = 4096;

/// A link that has been idle for so long carries [`Line::Alive`].
pub const HEARTBEAT: Duration = Duration::from_secs(1);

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
    #[error("it has been silent for {} s", .0.as_secs_f64())]
    Silent(Duration),
    #[error("it sent a line of more than {MAX_LINE} bytes")]
    TooLong,
    #[error("it sent the stamp {0}, and the largest is {MAX_STAMP}")]
    Stamp(Stamp),
    #[error("it sent {}, which is not a line of this network", quote(.0))]
    Nonsense(String),
}

impl Line {
    /// What `text` says, in a network of `n` sites.
    pub fn from_text(text: String, n: usize) -> Result<Self, Unread> {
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
