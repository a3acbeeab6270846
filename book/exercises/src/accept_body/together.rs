//! The faults that lie between two halves, each of which is right alone.

use std::thread;

use crossbeam_channel::{bounded, unbounded};

use super::{AcceptTake, Call, Shop, Take, polls};
use crate::Rejection::{self, Wrong};
use crate::waiting::{LATE, comes_true, ends_within, is_offered};
use crate::watchdog::Running;

/// How many callers meet the student's task at once, and how often each calls.
pub const CALLERS: u32 = 4;
pub const CALLS_EACH: u32 = 50;

/// A shop that has all that anyone wants.
struct Plenty;

impl Shop for Plenty {
    fn pick(&mut self, wanted: u32) -> u32 {
        wanted
    }

    fn log(&mut self, _: u32) {}

    fn tidy(&mut self) {}
}

/// Plays a caller whose reply channel has no buffer, and who reads it late.
pub fn collect_late(accept_take: AcceptTake) -> Result<(), Rejection> {
    let ((entry, calls), (reply, answer)) = (bounded(0), bounded(0));
    let task = Running::start("`accept_take`", move || {
        accept_take(&calls, &mut Plenty)
    });
    let caller = entry.clone();
    thread::spawn(move || caller.send(Call { wanted: 1, reply }).ok());
    ends_within(LATE, || task.has_ended());
    let collected = comes_true(|| task.has_ended() || is_offered(&answer))
        && answer.recv_timeout(LATE).is_ok();
    if !collected && !task.has_ended() {
        return Err(Wrong(polls("`accept_take`", "`send`")));
    }
    task.result()?;
    let lost = "`accept_take` did not wait for it, and the reply is lost.";
    collected.then_some(()).ok_or(Wrong(lost.into()))
}

pub fn try_together(
    take: Take,
    accept_take: AcceptTake,
) -> Result<(), Rejection> {
    let (entry, calls) = bounded(0);
    let task = Running::start("`accept_take`", move || {
        (0..CALLERS * CALLS_EACH)
            .for_each(|_| accept_take(&calls, &mut Plenty));
    });
    let (served, progress) = unbounded();
    let start = |caller| {
        let (entry, served) = (entry.clone(), served.clone());
        Running::start("`take`", move || {
            let numbers = (1..=CALLS_EACH).map(|call| 100 * caller + call);
            let sales = numbers.map(|wanted| (wanted, take(&entry, wanted)));
            let mut sales = sales.inspect(|_| served.send(()).unwrap_or(()));
            sales.find(|(wanted, got)| wanted != got)
        })
    };
    for caller in Vec::from_iter((0..CALLERS).map(start)) {
        if let Some((given, got)) = caller.result_while(|| progress.len())? {
            return Err(Wrong(format!(
                "The task gave {given}, and `take` returned {got}."
            )));
        }
    }
    task.result()
}
