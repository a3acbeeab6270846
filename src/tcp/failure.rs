//! Why a site stops before every user is done.

use std::io::{self, ErrorKind};

use super::line::Line;
use crate::protocol::SiteId;

/// Each `String` says why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    #[error("{0}")]
    BadPlan(String),
    #[error("{1}")]
    CannotListen(ErrorKind, String),
    #[error("site {0} has not come{1}")]
    Absent(SiteId, String),
    #[error("lost site {0}: {1}")]
    Lost(SiteId, String),
    #[error("this site has stopped")]
    Stopped,
}

impl Failure {
    /// Our last line to the others. Without it they would see our link end,
    /// and blame us.
    pub(super) fn farewell(&self) -> Option<Line> {
        match *self {
            Self::Absent(k, _) => Some(Line::Absent(k)),
            Self::Lost(k, _) => Some(Line::Lost(k)),
            _ => None,
        }
    }

    /// Fails if `line` is site `j`'s farewell to site `me`.
    pub(super) fn heed(line: Line, j: SiteId, me: SiteId) -> Result<(), Self> {
        Err(match line {
            Line::Absent(k) => {
                Self::Absent(k, format!(", and site {j} has stopped waiting"))
            }
            Line::Lost(k) if k == me => Self::Lost(
                k,
                format!("that is this site, and site {j} has given up on it"),
            ),
            Line::Lost(k) => Self::Lost(k, format!("site {j} reports it")),
            _ => return Ok(()),
        })
    }
}

impl From<Failure> for io::Error {
    fn from(failure: Failure) -> Self {
        let kind = match failure {
            Failure::BadPlan(_) => ErrorKind::InvalidInput,
            Failure::CannotListen(kind, _) => kind,
            Failure::Absent(..) => ErrorKind::TimedOut,
            Failure::Lost(..) => ErrorKind::ConnectionAborted,
            Failure::Stopped => ErrorKind::Other,
        };
        Self::new(kind, failure)
    }
}
