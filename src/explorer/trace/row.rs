//! The rows of a trace, and their words.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;

use crate::rendezvous::control::protocol::Doing;
use crate::text::printable;

/// A row shows no more than this many characters of what a program has printed.
const LONGEST_PRINT: usize = 1000;

#[derive(Default)]
pub struct Trace {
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
    pub kind: Kind,
    /// To whom.
    pub other: Option<usize>,
    /// What each [`Kind`] says. It is the program's own text if it is printed
    /// or is a failure, and is otherwise safe for a terminal.
    pub detail: String,
    pub place: Option<Arc<str>>,
    /// What each column that has appeared is doing after this row. An object
    /// does nothing, and nor does a task before its start.
    pub doing: Arc<Vec<Option<Doing>>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    /// Starts the other.
    Start,
    /// Calls an entry of the other. The detail is that entry's full name.
    Call,
    /// Waits at an accept. The detail lists what is open.
    Await,
    /// Accepts the other's call, at the entry in the detail. An object does it too.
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
    /// Runs a protected procedure or function of the other.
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
    /// Aborts the other.
    Abort,
    Aborted,
    /// Begins an abortable part, leaves it, and has it aborted.
    #[serde(rename = "part")]
    BeginPart,
    #[serde(rename = "parted")]
    LeavePart,
    Trigger,
    /// Fails, with the cause in the detail. A handler takes the second kind.
    Fail,
    Handled,
    End,
    /// A line or the rest of one, and a piece with no line end. Where one step
    /// prints very many lines, its last row has all that are left.
    Print,
    PrintPart,
}

impl Kind {
    /// Whether it happens at the line that its task had stopped at.
    pub fn has_place(self) -> bool {
        use Kind::*;
        !matches!(
            self,
            Start
                | Reply
                | Requeue
                | Refuse
                | BeginPart
                | Trigger
                | End
                | Print
                | PrintPart
        )
    }
}

impl Trace {
    /// What the row's column does, in words that are safe for a terminal.
    pub fn sentence(&self, row: &Row) -> String {
        let other = row.other.map_or("", |other| &self.columns[other].name);
        let detail = &row.detail;
        let doing = row.doing[row.column];
        let said = shortened(detail);
        let accepts = if self.columns[row.column].is_object {
            "serves"
        } else {
            "accepts"
        };
        match row.kind {
            Kind::Start => format!("starts {other}"),
            Kind::Call => format!("calls {detail}"),
            Kind::Await if detail.starts_with("until ") => {
                format!("waits {detail}")
            }
            Kind::Await => format!("waits for {detail}"),
            Kind::Accept => format!("{accepts} {detail} from {other}"),
            Kind::Serve => format!("{accepts} {detail}, replies to {other}"),
            Kind::Reply => format!("replies to {other}"),
            Kind::Requeue => format!("requeues {detail}"),
            Kind::Withdraw => format!("withdraws its call of {detail}"),
            Kind::Refuse => format!("gives {other} an error: {said}"),
            Kind::Procedure => format!("runs a procedure of {other}"),
            Kind::Function => format!("runs a function of {other}"),
            Kind::Count => format!("counts {detail}"),
            Kind::Status => format!("reads the status of {other}"),
            Kind::Delay => format!("delays {detail}"),
            Kind::Wake => "wakes".into(),
            Kind::TimeOut => "takes its delay alternative".into(),
            Kind::Else => "takes `else`".into(),
            Kind::Leave if doing == Some(Doing::Leaving) => {
                "waits for its tasks".into()
            }
            Kind::Leave => "finds its tasks ended".into(),
            Kind::Terminate => "takes `terminate`".into(),
            Kind::Abort => format!("aborts {other}"),
            Kind::Aborted => "is aborted".into(),
            Kind::BeginPart => format!("begins an abortable part{detail}"),
            Kind::LeavePart => "leaves its abortable part".into(),
            Kind::Trigger => "is interrupted by its trigger".into(),
            Kind::Fail => format!("FAILS: {said}"),
            Kind::Handled => format!("fails, to a handler: {said}"),
            Kind::End => "ends".into(),
            Kind::Print if said.is_empty() => "prints a line end".into(),
            Kind::Print => format!("prints: {said}"),
            Kind::PrintPart => format!("prints, with no line end: {said}"),
        }
    }

    /// The same for a picture, where Ada's words stand in no backticks.
    pub fn bare_sentence(&self, row: &Row) -> String {
        let sentence = self.sentence(row);
        match row.kind {
            Kind::Await | Kind::Else | Kind::Terminate => {
                sentence.replace('`', "")
            }
            _ => sentence,
        }
    }
}

/// A program's own text, safe for a terminal, and cut if it is very long.
fn shortened(text: &str) -> String {
    match text.char_indices().nth(LONGEST_PRINT) {
        Some((end, _)) => {
            format!(
                "{}… and {} more bytes",
                printable(&text[..end]),
                text.len() - end
            )
        }
        None => printable(text),
    }
}

/// A time for people to read, with three decimals at most.
pub fn rounded(time: Duration) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs"), (1.0, "ns")];
    let nanos = time.as_nanos() as f64;
    let Some((size, unit)) = units.into_iter().find(|(size, _)| nanos >= *size)
    else {
        return "0".into();
    };
    let decimals = if unit == "s" { 3 } else { 1 };
    let number = format!("{:.decimals$}", nanos / size);
    format!("{}{unit}", number.trim_end_matches('0').trim_end_matches('.'))
}
