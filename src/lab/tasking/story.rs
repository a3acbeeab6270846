//! A run as it is shown: who did what, in order, and how it ended.

use std::fmt;
use std::time::Duration;

use serde::Serialize;

use super::cast::Place;
use crate::text::printable;

#[derive(Default)]
pub struct Story {
    /// The tasks and protected objects that take part, as they first do.
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
}

pub struct Column {
    pub name: String,
    pub is_object: bool,
}

/// One thing that happened. A step has a row for each of its effects.
pub struct Row {
    /// From 1. Step 0 is all that comes before the first choice.
    pub step: usize,
    /// By the clock of the task that runs.
    pub time: Duration,
    /// Who does it.
    pub column: usize,
    pub deed: Deed,
    /// To whom.
    pub other: Option<usize>,
    /// What each [`Deed`] says. It is the program's own text if it is printed
    /// or is a failure, and is otherwise safe for a terminal.
    pub detail: String,
    pub place: Option<Place>,
    /// What each column that has appeared is doing after this row.
    pub doing: Vec<Doing>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Deed {
    /// The other task.
    Start,
    /// An entry of the other. The detail is that entry's full name.
    Call,
    /// Waits at an accept. The detail lists what is open.
    Await,
    /// The other's call, at the entry in the detail. An object does it too.
    Accept,
    /// Lets the other, the caller, go on.
    Reply,
    /// Passes a call on to the other. The detail says whose, and to which entry.
    Requeue,
    /// Takes its call back from the other. The detail is the entry.
    Withdraw,
    /// Answers the other with the error in the detail.
    Refuse,
    /// A protected procedure or function of the other.
    Procedure,
    Function,
    /// The other's count or status, as the detail says.
    Read,
    /// Until the time in the detail.
    Delay,
    Wake,
    /// Its select's delay alternative is taken.
    TimeOut,
    Else,
    /// Comes to the end of a master's body.
    Leave,
    Terminate,
    /// The other task.
    Abort,
    /// Its abortable part is aborted.
    Trigger,
    /// With the cause in the detail. A handler takes the second kind.
    Fail,
    Handled,
    End,
    /// One line.
    Print,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Doing {
    /// A task that is not started, or an object.
    Nothing,
    Running,
    /// Waits at an accept.
    Accepting,
    Queued,
    /// Held in a rendezvous.
    Held,
    Delayed,
    /// Waits for the tasks of its master.
    Leaving,
    Ended,
}

impl Story {
    /// What the row's column does, in words that are safe for a terminal.
    pub fn sentence(&self, row: &Row) -> String {
        let other = row.other.map_or("", |other| &self.columns[other].name);
        let detail = &row.detail;
        match row.deed {
            Deed::Start => format!("starts {other}"),
            Deed::Call => format!("calls {detail}"),
            Deed::Await => format!("waits for {detail}"),
            Deed::Accept => format!("accepts {detail} from {other}"),
            Deed::Reply => format!("lets {other} go on"),
            Deed::Requeue => format!("requeues {detail}"),
            Deed::Withdraw => format!("withdraws its call of {detail}"),
            Deed::Refuse => format!("refuses {other}: {}", printable(detail)),
            Deed::Procedure => format!("runs a procedure of {other}"),
            Deed::Function => format!("runs a function of {other}"),
            Deed::Read => format!("reads {detail}"),
            Deed::Delay => format!("delays until {detail}"),
            Deed::Wake => "wakes".into(),
            Deed::TimeOut => "takes its delay alternative".into(),
            Deed::Else => "takes `else`".into(),
            Deed::Leave => "waits for its tasks".into(),
            Deed::Terminate => "takes `terminate`".into(),
            Deed::Abort => format!("aborts {other}"),
            Deed::Trigger => "has its abortable part aborted".into(),
            Deed::Fail => format!("FAILS: {}", printable(detail)),
            Deed::Handled => {
                format!("fails, to a handler: {}", printable(detail))
            }
            Deed::End => "ends".into(),
            Deed::Print => format!("prints: {}", printable(detail)),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    Well,
    /// After so many steps, and perhaps with a task that polls, and where.
    Cut {
        steps: usize,
        poller: Option<String>,
    },
    /// With a line for each task that waits.
    Deadlock(String),
    /// Who failed, where and why.
    Failure(String),
}

impl Ending {
    pub fn is_bad(&self) -> bool {
        matches!(self, Self::Deadlock(_) | Self::Failure(_))
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Well => write!(f, "this run ends well"),
            Self::Cut { steps, poller } => {
                write!(f, "cut after {steps} steps, by --max-steps")?;
                poller.iter().try_for_each(|who| write!(f, "; {who} polls"))
            }
            Self::Deadlock(report) => write!(f, "deadlock:\n{report}"),
            Self::Failure(cause) => write!(f, "failure: {cause}"),
        }
    }
}
