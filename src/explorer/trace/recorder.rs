//! Turns the events of a run into the rows of its [`Trace`].

use std::collections::HashMap;
use std::mem::take;
use std::sync::Arc;
use std::time::Duration;

use super::row::{Column, Kind, Row, Trace, rounded};
use crate::explorer::execution::Names;
use crate::rendezvous::control::protocol::*;
use crate::rendezvous::ids::{EntryId, TaskId};
use crate::text::printable;

/// The rest of what one step prints has a single row.
const MOST_PRINTED_ROWS: usize = 100;

#[derive(Default)]
pub struct Recorder {
    pub trace: Trace,
    columns: HashMap<Party, usize>,
    /// What each column is doing.
    doing: Arc<Vec<Option<Doing>>>,
    /// The current step: its number, its task, that task's clock and its line.
    step: usize,
    task: Option<TaskId>,
    time: Duration,
    place: Option<Arc<str>>,
    /// The index of the step's first row.
    first_row: usize,
}

/// Who does what, to whom, and the detail.
struct NewRow(Party, Kind, Option<Party>, String);

impl Recorder {
    /// `steps` have been counted before this one.
    pub fn begin_step(&mut self, offer: &Offer, steps: usize) {
        self.step = steps + usize::from(offer.action.is_counted());
        self.task = Some(offer.step.task);
        self.time = offer.time;
        self.place = offer.place.as_deref().map(|it| printable(it).into());
        if !offer.action.is_rest_of_statement() {
            self.first_row = self.trace.rows.len();
        }
    }

    /// `printed` is what the step has printed and no row has shown yet.
    /// `place_of` says where a task's failure was raised.
    pub fn see(
        &mut self,
        note: &Note,
        printed: &mut String,
        names: &Names,
        place_of: impl Fn(TaskId, &str) -> Option<String>,
    ) {
        let Some(task) = note.task else { return };
        self.task = Some(task);
        self.time = note.time;
        if follows_own_code(&note.event) {
            self.print(task, &take(printed), names);
        }
        match &note.event {
            &Event::Doing { task, doing } => {
                return self.set_doing(task, doing, names);
            }
            &Event::Replied { caller, .. } if self.merge_reply(caller) => {
                return;
            }
            Event::Delays { place, .. } => {
                self.place = Some(printable(place).into())
            }
            Event::Failed { cause }
            | Event::BodyFailed { cause, .. }
            | Event::Handled { cause } => {
                if self.has_shown_failure(task, cause, names) {
                    return;
                }
                self.place =
                    place_of(task, cause).map(|it| printable(&it).into());
            }
            _ => {}
        }
        if let Some(entry) = describe(&note.event, task, note.time, names) {
            self.add(entry, names);
        }
    }

    pub fn print(&mut self, task: TaskId, printed: &str, names: &Names) {
        let mut rest = printed;
        for count in 1.. {
            let end = match rest.find('\n') {
                _ if rest.is_empty() => return,
                Some(end) if count < MOST_PRINTED_ROWS => end + 1,
                _ => rest.len(),
            };
            let (piece, after) = rest.split_at(end);
            let (kind, text) = match piece.strip_suffix('\n') {
                Some(line) => {
                    (Kind::Print, line.strip_suffix('\r').unwrap_or(line))
                }
                None => (Kind::PrintPart, piece),
            };
            self.add(
                NewRow(Party::Task { task }, kind, None, text.into()),
                names,
            );
            rest = after;
        }
    }

    /// With no body, or nothing to show of it, one row says it all. Returns
    /// whether that is so.
    fn merge_reply(&mut self, caller: TaskId) -> bool {
        let caller = self.columns.get(&Party::Task { task: caller }).copied();
        match self.trace.rows[self.first_row..].last_mut() {
            Some(row) if row.kind == Kind::Accept && row.other == caller => {
                row.kind = Kind::Serve;
                true
            }
            _ => false,
        }
    }

    /// A failure is heard of again at each master that it leaves.
    fn has_shown_failure(
        &mut self,
        task: TaskId,
        cause: &str,
        names: &Names,
    ) -> bool {
        let column = self.column(Party::Task { task }, names);
        let last = self
            .trace
            .rows
            .iter()
            .rfind(|it| it.column == column && it.kind != Kind::Leave);
        last.is_some_and(|row| row.kind == Kind::Fail && row.detail == cause)
    }

    fn add(&mut self, NewRow(who, kind, other, detail): NewRow, names: &Names) {
        let is_running =
            self.task.is_some_and(|task| who == Party::Task { task });
        let row = Row {
            step: self.step,
            time: self.time,
            column: self.column(who, names),
            kind,
            other: other.map(|other| self.column(other, names)),
            detail,
            place: self
                .place
                .clone()
                .filter(|_| is_running && kind.has_place()),
            doing: self.doing.clone(),
        };
        self.trace.rows.push(row);
    }

    fn column(&mut self, party: Party, names: &Names) -> usize {
        *self.columns.entry(party).or_insert_with(|| {
            let is_object = matches!(party, Party::Object { .. });
            self.trace
                .columns
                .push(Column { name: names.of(party).into(), is_object });
            Arc::make_mut(&mut self.doing).push(None);
            self.trace.columns.len() - 1
        })
    }

    /// From the latest row on.
    fn set_doing(&mut self, task: TaskId, doing: Doing, names: &Names) {
        let column = self.column(Party::Task { task }, names);
        Arc::make_mut(&mut self.doing)[column] = Some(doing);
        if let Some(last) = self.trace.rows.last_mut() {
            last.doing = self.doing.clone();
        }
    }
}

/// Whether the task's own code, which may have printed, runs before this event.
fn follows_own_code(event: &Event) -> bool {
    use Event::*;
    matches!(
        event,
        Started { .. }
            | Replied { .. }
            | Refused { .. }
            | Requeued { .. }
            | Delays { .. }
            | BeganPart { .. }
            | Failed { .. }
            | BodyFailed { .. }
            | Handled { .. }
    )
}

/// The row for an event in a step of `task`, if it has one.
fn describe(
    event: &Event,
    task: TaskId,
    now: Duration,
    names: &Names,
) -> Option<NewRow> {
    let party = |task| Party::Task { task };
    let me = party(task);
    let alone =
        |who, kind, detail: &str| NewRow(who, kind, None, detail.into());
    let to = |kind, other| NewRow(me, kind, Some(other), String::new());
    let by_caller = |kind, caller, entry| {
        NewRow(
            party(caller),
            kind,
            Some(names.owner(entry)),
            names.entry(entry),
        )
    };
    let by_owner = |kind, caller, entry, detail| {
        NewRow(names.owner(entry), kind, Some(party(caller)), detail)
    };
    Some(match *event {
        Event::Started { task } => to(Kind::Start, party(task)),
        Event::Ended => alone(me, Kind::End, ""),

        Event::Called { caller, entry } => by_caller(Kind::Call, caller, entry),
        Event::Withdrawn { caller, entry } => {
            by_caller(Kind::Withdraw, caller, entry)
        }
        Event::Accepted { caller, entry } => {
            by_owner(Kind::Accept, caller, entry, names.own_entry(entry))
        }
        Event::Replied { caller, entry } => {
            by_owner(Kind::Reply, caller, entry, String::new())
        }
        Event::Refused { caller, entry, ref error } => {
            by_owner(Kind::Refuse, caller, entry, error.clone())
        }
        Event::Requeued { caller, from, to, with_abort } => {
            let how = if with_abort { ", with abort" } else { "" };
            let detail =
                format!("{} on {}{how}", names.task(caller), names.entry(to));
            NewRow(
                names.owner(from),
                Kind::Requeue,
                Some(names.owner(to)),
                detail,
            )
        }

        Event::Awaits { ref open, has_terminate, until: limit } => {
            let limit = limit.map(|time| until(time, now));
            alone(
                me,
                Kind::Await,
                &alternatives(open, has_terminate, limit, names),
            )
        }
        Event::TookElse => alone(me, Kind::Else, ""),
        Event::TimedOut => alone(me, Kind::TimeOut, ""),
        Event::Delays { until: time, .. } => {
            alone(me, Kind::Delay, &until(time, now))
        }
        Event::Woke => alone(me, Kind::Wake, ""),

        Event::RanProcedure { object } => {
            to(Kind::Procedure, Party::Object { object })
        }
        Event::RanFunction { object } => {
            to(Kind::Function, Party::Object { object })
        }
        Event::ReadStatus { task } => to(Kind::Status, party(task)),
        Event::Counted { entry, count } => {
            let detail = format!("{count} queued at {}", names.entry(entry));
            NewRow(me, Kind::Count, Some(names.owner(entry)), detail)
        }

        Event::Aborts { task } => to(Kind::Abort, party(task)),
        Event::Aborted { task } => alone(party(task), Kind::Aborted, ""),
        Event::BeganPart { until: None } => alone(me, Kind::BeginPart, ""),
        Event::BeganPart { until: Some(time) } => {
            alone(me, Kind::BeginPart, &format!(", until {}", rounded(time)))
        }
        Event::LeftPart => alone(me, Kind::LeavePart, ""),
        Event::Triggered { task } => alone(party(task), Kind::Trigger, ""),

        Event::EndedBody => alone(me, Kind::Leave, ""),
        Event::Terminated { task } => alone(party(task), Kind::Terminate, ""),
        Event::Handled { ref cause } => alone(me, Kind::Handled, cause),
        Event::Failed { ref cause } | Event::BodyFailed { ref cause, .. } => {
            alone(me, Kind::Fail, cause)
        }
        _ => return None,
    })
}

fn until(time: Duration, now: Duration) -> String {
    let passed = if time < now { ", which has passed" } else { "" };
    format!("until {}{passed}", rounded(time))
}

fn alternatives(
    open: &[EntryId],
    has_terminate: bool,
    limit: Option<String>,
    names: &Names,
) -> String {
    let mut words =
        Vec::from_iter(open.iter().map(|&entry| names.own_entry(entry)));
    if has_terminate {
        words.push("`terminate`".into());
    }
    words.extend(limit);
    words.join(" or ")
}
