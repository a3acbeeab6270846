//! Plays the caller against the student's task, and the task against the
//! student's caller. The judge holds the other end of every channel, so it sees
//! the order of events with no timing.

use std::thread;
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, bounded, never};

use crate::Rejection::Wrong;
use crate::caller::Caller;
use crate::waiting::*;
use crate::watchdog::{Running, TICK};
use crate::{Rejection, Verdict};

// ANCHOR: given
pub struct Call {
    pub wanted: u32,
    pub reply: Sender<u32>,
}

pub trait Shop {
    fn pick(&mut self, wanted: u32) -> u32;
    fn log(&mut self, given: u32);
    fn tidy(&mut self);
}
// ANCHOR_END: given

pub type Take = fn(&Sender<Call>, u32) -> u32;
pub type AcceptTake = fn(&Receiver<Call>, &mut dyn Shop);

/// The stock, and the number wanted.
pub const SALES: [(u32, u32); 3] = [(3, 5), (9, 4), (0, 2)];

/// What happens in Ada, in order.
pub fn events(stock: u32, wanted: u32) -> Vec<String> {
    let given = wanted.min(stock);
    let log = format!("log {given}");
    vec![format!("pick {wanted}"), log, goes_on(given), "tidy".into()]
}

fn goes_on(given: u32) -> String {
    format!("the caller goes on with {given}")
}

pub fn judge(take: Take, accept_take: AcceptTake) -> Verdict {
    let mut replies: Vec<Sender<u32>> = vec![];
    for (stock, wanted) in SALES {
        let story = format!("A caller wants {wanted}; the stock is {stock}.");
        let reply = try_task(accept_take, (stock, wanted), NOW)
            .and_then(|()| try_caller(take, (stock, wanted), NOW, 100 * TICK))
            .map_err(|why| why.after(&story))?;
        if replies.iter().any(|earlier| earlier.same_channel(&reply)) {
            return Err(Wrong(format!(
                "{story}\nIts reply channel is the one that an earlier caller \
                 used.\nIf that caller is slow to collect, this one takes its \
                 answer."
            )));
        }
        replies.push(reply);
    }
    // Each moment at which the answer has to wait.
    let caller = |late, body| try_caller(take, SALES[0], late, body).map(drop);
    let task = || try_task(accept_take, SALES[0], LATE);
    let scenes: [(_, &(dyn Fn() -> _ + Sync)); 4] = [
        ("The caller comes after", &task),
        ("The task accepts after", &|| caller(LATE, NOW)),
        ("The body takes", &|| caller(NOW, LATE)),
        ("The caller gets to its `recv` after", &|| collect_late(accept_take)),
    ];
    // A reply that has a buffer to go to does not need its caller to be there.
    let unbuffered = replies.iter().any(|reply| reply.capacity() == Some(0));
    side_by_side(&scenes[..3 + usize::from(unbuffered)], |(story, play)| {
        play().map_err(|why| why.after(&format!("{story} {LATE:?}.")))
    })?;
    Ok(format!(
        "In {} sales each half does what Ada does, in the same order, and \
         waits {LATE:?} for a slow partner.\n{}",
        SALES.len(),
        not_judged()
    ))
}

/// Notes each thing that the task does, and first whether it has replied.
struct Spy {
    stock: u32,
    replies: Receiver<u32>,
    events: Vec<String>,
}

impl Spy {
    fn note(&mut self, event: Option<String>) {
        self.events.extend(self.replies.try_iter().map(goes_on).chain(event));
        assert!(self.events.len() < 100, "it calls the shop without end");
    }
}

impl Shop for Spy {
    fn pick(&mut self, wanted: u32) -> u32 {
        self.note(Some(format!("pick {wanted}")));
        wanted.min(self.stock)
    }

    fn log(&mut self, given: u32) {
        self.note(Some(format!("log {given}")));
    }

    fn tidy(&mut self) {
        self.note(Some("tidy".into()));
    }
}

/// Its result is what the spy has noted.
fn start(
    accept_take: AcceptTake,
    calls: Receiver<Call>,
    mut spy: Spy,
) -> Running<Vec<String>> {
    Running::start("`accept_take`", move || {
        accept_take(&calls, &mut spy);
        spy.note(None);
        spy.events
    })
}

/// The call comes after `delay`.
fn try_task(
    accept_take: AcceptTake,
    (stock, wanted): (u32, u32),
    delay: Duration,
) -> Result<(), Rejection> {
    // With room to spare, so that a second reply is seen and does not block.
    let ((entry, calls), (reply, replies)) = (bounded(0), bounded(8));
    let task =
        start(accept_take, calls, Spy { stock, replies, events: vec![] });
    task.pause(delay);
    if !task.ends_or(|| is_awaited(&entry)) {
        return Err(polls(task.name, "`recv`"));
    }
    // The task may never accept, so the call has a thread of its own.
    let caller = entry.clone();
    thread::spawn(move || caller.send(Call { wanted, reply }).ok());
    let yours = task.result()?.join("; ");
    let adas = events(stock, wanted).join("; ");
    let yours = if yours.is_empty() { "nothing" } else { &yours };
    let difference = format!("  Ada:   {adas}\n  Yours: {yours}");
    if yours == adas { Ok(()) } else { Err(Wrong(difference)) }
}

/// Plays a caller whose reply channel has no buffer, and who reads it late.
fn collect_late(accept_take: AcceptTake) -> Result<(), Rejection> {
    let ((entry, calls), (reply, answer)) = (bounded(0), bounded(0));
    let spy = Spy { stock: 1, replies: never(), events: vec![] };
    let (task, caller) = (start(accept_take, calls, spy), entry.clone());
    thread::spawn(move || caller.send(Call { wanted: 1, reply }).ok());
    task.pause(LATE);
    if !task.ends_or(|| is_offered(&answer)) {
        return Err(polls(task.name, "`send`"));
    }
    let collected = answer.recv_timeout(LATE);
    task.result()?;
    let lost = "Your reply channel has capacity zero. `accept_take` did not \
                wait, and the reply is lost.";
    collected.map(drop).or(Err(Wrong(lost.into())))
}

/// The task accepts after `delay`, and its body lasts for `body`. Returns the
/// call's reply channel.
fn try_caller(
    take: Take,
    (stock, wanted): (u32, u32),
    delay: Duration,
    body: Duration,
) -> Result<Sender<u32>, Rejection> {
    let (entry, calls) = bounded(0);
    let theirs = entry.clone();
    let running = Running::start("`take`", move || take(&theirs, wanted));
    let caller = Caller { running, tasks: vec![("the shop", calls)] };
    caller.await_call(0)?;
    let call = caller.accept(0, delay)?;
    let call = call.ok_or(Wrong("`take` withdrew its call.".into()))?;
    if call.wanted != wanted {
        return Err(Wrong(format!("`take` asked for {}.", call.wanted)));
    }
    caller.serve(body, call.reply.clone(), wanted.min(stock))?;
    Ok(call.reply)
}
