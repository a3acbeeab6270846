//! Plays the caller against the student's task, then the task against the
//! student's caller, then runs the two together. While the judge holds the
//! other end of every channel, it sees the order of events with no timing.

mod together;

use std::thread;
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, bounded};

use self::together::{CALLERS, CALLS_EACH, collect_late, try_together};
use crate::Rejection::Wrong;
use crate::waiting::{
    LATE, comes_true, ends_within, is_awaited, not_judged, side_by_side,
};
use crate::watchdog::{Running, TICK, patiently};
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

const NOW: Duration = Duration::ZERO;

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
    for (stock, wanted) in SALES {
        let story = format!("A caller wants {wanted}; the stock is {stock}.");
        try_task(accept_take, stock, wanted, NOW)
            .map_err(|e| e.after(&story))?;
    }
    let (entry, delays) = (bounded(0), [NOW, 100 * TICK]);
    let mut replies: Vec<Sender<u32>> = vec![];
    for (stock, wanted) in SALES {
        let given = wanted.min(stock);
        let story = format!("A caller wants {wanted}; the task gives {given}.");
        let reply = try_caller(take, &entry, wanted, given, delays)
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
    // A reply that has a buffer to go to does not need its caller to be there.
    let unbuffered = replies.iter().any(|reply| reply.capacity() == Some(0));
    keep_waiting(take, accept_take, unbuffered)?;
    let story = format!(
        "{CALLERS} callers run your `take` against your `accept_take`."
    );
    try_together(take, accept_take).map_err(|why| why.after(&story))?;
    Ok(format!(
        "Each half does what Ada does, in the same order, and waits {LATE:?} \
         for a slow partner.\nTogether they serve {CALLERS} callers of 1 task, \
         with {CALLS_EACH} calls each.\n{}",
        not_judged()
    ))
}

/// Is late at each moment at which the answer has to wait.
fn keep_waiting(
    take: Take,
    accept_take: AcceptTake,
    unbuffered: bool,
) -> Result<(), Rejection> {
    let (stock, wanted) = SALES[0];
    let caller =
        |delays| try_caller(take, &bounded(0), wanted, stock, delays).map(drop);
    let collects = "Your reply channel has capacity zero, and the caller gets \
                    to its `recv` after";
    let scenes: [(_, &(dyn Fn() -> _ + Sync)); 4] = [
        ("The caller comes after", &|| {
            try_task(accept_take, stock, wanted, LATE)
        }),
        ("The task accepts after", &|| caller([LATE, NOW])),
        ("The body takes", &|| caller([NOW, LATE])),
        (collects, &|| collect_late(accept_take)),
    ];
    side_by_side(&scenes[..3 + usize::from(unbuffered)], |(story, play)| {
        play().map_err(|why| why.after(&format!("{story} {LATE:?}.")))
    })
}

fn polls(half: &str, operation: &str) -> String {
    format!(
        "{half} never blocks in {operation}. Does it poll? Ada's task and \
         caller sleep until their partner comes."
    )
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

/// The call comes after `delay`.
fn try_task(
    accept_take: AcceptTake,
    stock: u32,
    wanted: u32,
    delay: Duration,
) -> Result<(), Rejection> {
    let (entry, calls) = bounded(0);
    // With room to spare, so that a second reply is seen and does not block.
    let (reply, replies) = bounded(8);
    let task = Running::start("`accept_take`", move || {
        let mut spy = Spy { stock, replies, events: vec![] };
        accept_take(&calls, &mut spy);
        spy.note(None);
        spy.events
    });
    ends_within(delay, || task.has_ended());
    let waits = comes_true(|| task.has_ended() || is_awaited(&entry));
    // The task may never accept, so the call has a thread of its own.
    let caller = entry.clone();
    thread::spawn(move || caller.send(Call { wanted, reply }).ok());
    let (yours, adas) = (task.result()?, events(stock, wanted));
    if !waits {
        return Err(Wrong(polls("`accept_take`", "`recv`")));
    }
    if yours == adas {
        return Ok(());
    }
    let yours =
        if yours.is_empty() { "nothing".into() } else { yours.join("; ") };
    Err(Wrong(format!("  Ada:   {}\n  Yours: {yours}", adas.join("; "))))
}

/// The task is late by `to_accept`, and its body lasts for `body`. Returns the
/// call's reply channel.
fn try_caller(
    take: Take,
    (entry, calls): &(Sender<Call>, Receiver<Call>),
    wanted: u32,
    given: u32,
    [to_accept, body]: [Duration; 2],
) -> Result<Sender<u32>, Rejection> {
    let entry = entry.clone();
    let caller = Running::start("`take`", move || take(&entry, wanted));
    ends_within(to_accept, || caller.has_ended());
    let call = patiently(|| match calls.try_recv() {
        Ok(call) => Some(Some(call)),
        Err(_) => caller.has_ended().then_some(None),
    });
    // Only a receiver that blocks can meet a caller that polls.
    if call.is_none() && calls.recv_timeout(1000 * TICK).is_ok() {
        return Err(Wrong(polls("`take`", "`send`")));
    }
    let Some(call) = call.ok_or_else(|| caller.stuck())? else {
        let got = caller.result()?;
        return Err(Wrong(format!("`take` returned {got} without calling.")));
    };
    if call.wanted != wanted {
        return Err(Wrong(format!("`take` asked for {}.", call.wanted)));
    }
    if ends_within(body, || caller.has_ended()) {
        let got = caller.result()?;
        return Err(Wrong(format!("`take` returned {got} before the reply.")));
    }
    if calls.try_recv().is_ok() {
        return Err(Wrong("`take` called a second time.".into()));
    }
    let reply = call.reply.clone();
    thread::spawn(move || reply.send(given).ok());
    match caller.result()? {
        got if got == given => Ok(call.reply),
        got => Err(Wrong(format!("`take` returned {got}."))),
    }
}
