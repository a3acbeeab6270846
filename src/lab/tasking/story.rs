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
    /// Accepts and replies at once.
    Serve,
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
    /// Reads the other's count, which the detail gives, or its status.
    Count,
    Status,
    /// The detail says until when.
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
    Aborted,
    /// Begins an abortable part, leaves it, and has it aborted.
    Part,
    Parted,
    Trigger,
    /// With the cause in the detail. A handler takes the second kind.
    Fail,
    Handled,
    End,
    /// A line or the rest of one, and a piece with no line end.
    Print,
    PrintPart,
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
        let (doing, said) = (row.doing[row.column], printable(detail));
        let accepts = if self.columns[row.column].is_object {
            "serves"
        } else {
            "accepts"
        };
        match row.deed {
            Deed::Start => format!("starts {other}"),
            Deed::Call => format!("calls {detail}"),
            Deed::Await if detail.starts_with("until ") => {
                format!("waits {detail}")
            }
            Deed::Await => format!("waits for {detail}"),
            Deed::Accept => format!("{accepts} {detail} from {other}"),
            Deed::Serve => format!("{accepts} {detail}, replies to {other}"),
            Deed::Reply => format!("replies to {other}"),
            Deed::Requeue => format!("requeues {detail}"),
            Deed::Withdraw => format!("withdraws its call of {detail}"),
            Deed::Refuse => format!("gives {other} an error: {said}"),
            Deed::Procedure => format!("runs a procedure of {other}"),
            Deed::Function => format!("runs a function of {other}"),
            Deed::Count => format!("counts {detail}"),
            Deed::Status => format!("reads the status of {other}"),
            Deed::Delay => format!("delays {detail}"),
            Deed::Wake => "wakes".into(),
            Deed::TimeOut => "takes its delay alternative".into(),
            Deed::Else => "takes `else`".into(),
            Deed::Leave if doing == Doing::Leaving => {
                "waits for its tasks".into()
            }
            Deed::Leave => "finds its tasks ended".into(),
            Deed::Terminate => "takes `terminate`".into(),
            Deed::Abort => format!("aborts {other}"),
            Deed::Aborted => "is aborted".into(),
            Deed::Part => format!("begins an abortable part{detail}"),
            Deed::Parted => "leaves its abortable part".into(),
            Deed::Trigger => "has its abortable part aborted".into(),
            Deed::Fail => format!("FAILS: {said}"),
            Deed::Handled => format!("fails, to a handler: {said}"),
            Deed::End => "ends".into(),
            Deed::Print if said.is_empty() => "prints a line end".into(),
            Deed::Print => format!("prints: {said}"),
            Deed::PrintPart => format!("prints, with no line end: {said}"),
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
