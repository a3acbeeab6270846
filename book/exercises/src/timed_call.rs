//! Plays both ticket offices against the student's caller.

use std::time::{Duration, Instant};

use crossbeam_channel::{Sender, bounded, never};

use self::Act::{Ends, HasEnded, Sells};
use crate::Rejection::{NoAnswer, Wrong};
use crate::caller::Caller;
use crate::waiting::{LATE, NOW, not_judged, side_by_side};
use crate::watchdog::Running;
use crate::{Rejection, Verdict};

// ANCHOR: given
/// A call of `Sell`. The ticket comes back on `reply`.
pub struct Call {
    pub reply: Sender<u32>,
}
// ANCHOR_END: given

/// Takes `near`, `far` and `limit`.
pub type Buy = fn(&Sender<Call>, &Sender<Call>, Duration) -> u32;

pub const OFFICES: [&str; 2] = ["Near", "Far"];
const NEAR: usize = 0;
const FAR: usize = 1;

#[derive(Clone, Copy, PartialEq)]
pub enum Act {
    /// It opens after the first time, and the sale takes the second.
    Sells(Duration, Duration),
    Ends,
    HasEnded,
}

const SHORT: Duration = Duration::from_millis(100);
const HOUR: Duration = Duration::from_secs(3600);

/// The limit of the scenes that race it. On a busy machine a call can miss an
/// open Near, or be withdrawn late, so each try has twice the time of the last.
const RACED: Duration = Duration::from_millis(400);

/// The limit, the office that Ada's call ends at, and what that office does.
pub const SCENES: [(Duration, usize, Act); 11] = [
    (HOUR, NEAR, Sells(NOW, NOW)),
    (NOW, FAR, Sells(NOW, NOW)),
    (RACED, FAR, Sells(NOW, NOW)),
    (HOUR, NEAR, Sells(LATE, NOW)),
    (RACED, NEAR, Sells(NOW, LATE)),
    (SHORT, FAR, Sells(LATE, NOW)),
    (SHORT, FAR, Sells(NOW, LATE)),
    (HOUR, NEAR, HasEnded),
    (HOUR, NEAR, Ends),
    (SHORT, FAR, HasEnded),
    (SHORT, FAR, Ends),
];

pub fn judge(buy: Buy) -> Verdict {
    // The quick ones first, so that most mistakes are reported at once.
    let (quick, others) = SCENES.split_at(3);
    quick.iter().try_for_each(|&scene| try_scene(buy, scene))?;
    side_by_side(others, |&scene| try_scene(buy, scene))?;
    Ok(format!(
        "`buy` does what Ada does in all {} scenes, each with 1 caller, 1 \
         purchase and 2 offices.\nIt waits {LATE:?} for a slow office, and \
         panics at one that has ended.\n{}",
        SCENES.len(),
        not_judged()
    ))
}

fn try_scene(
    buy: Buy,
    (limit, office, act): (Duration, usize, Act),
) -> Result<(), Rejection> {
    let does = match act {
        Sells(NOW, NOW) => "is open".into(),
        Sells(NOW, sale) => format!("is open, and a sale takes {sale:?}"),
        Sells(opens, _) => format!("opens after {opens:?}"),
        Ends => "ends while the call waits".into(),
        HasEnded => "has ended before the call".into(),
    };
    let who = ["Near", "Near is shut until the limit has passed. Far"][office];
    let story = |limit| format!("The limit is {limit:?}. {who} {does}.");
    for limit in [1, 2, 4, 8].map(|times| times * limit) {
        if play(buy, limit, office, act).map_err(|e| e.after(&story(limit)))? {
            return Ok(());
        }
    }
    let why = match office {
        NEAR => NoAnswer("`buy` never reached Near in time.".into()),
        _ => Wrong("`buy` comes late. Ada withdraws at the limit.".into()),
    };
    Err(why.after(&story(limit)))
}

/// Did the call come in time?
fn play(
    buy: Buy,
    limit: Duration,
    office: usize,
    act: Act,
) -> Result<bool, Rejection> {
    let ((to_near, near), (to_far, far)) = (bounded(0), bounded(0));
    let mut tasks = vec![(OFFICES[NEAR], near), (OFFICES[FAR], far)];
    if act == HasEnded {
        tasks[office].1 = never();
    }
    // We keep a sender of each, since a closed channel would look like a call.
    let (start, to) = (Instant::now(), (to_near.clone(), to_far.clone()));
    let running = Running::start("`buy`", move || buy(&to.0, &to.1, limit));
    let mut caller = Caller { running, tasks };
    if act != HasEnded {
        caller.await_call(office)?;
    }
    let (calls_far, elapsed) = (caller.is_calling(FAR), start.elapsed());
    let Sells(opens, sale) = act else {
        caller.tasks[office].1 = never();
        return must_panic(&caller).map(|()| true);
    };
    if calls_far && elapsed < limit {
        let why = "`buy` calls Far. Ada waits for Near until the limit.";
        return Err(Wrong(why.into()));
    }
    if office == FAR && limit >= RACED && elapsed > limit * 3 / 2 {
        return Ok(false);
    }
    let Some(call) = caller.accept(office, opens)? else { return Ok(false) };
    caller.serve(sale, call.reply, 101 + office as u32).map(|()| true)
}

fn must_panic(caller: &Caller<Call>) -> Result<(), Rejection> {
    const WHY: &str = "Ada raises `Tasking_Error`, so `buy` must panic.";
    let running = &caller.running;
    if !running.ends_or(|| caller.is_calling(FAR)) {
        return Err(running.stuck().after(WHY));
    }
    match running.has_ended().then(|| running.result()) {
        Some(Err(_panic)) => Ok(()),
        Some(Ok(got)) => Err(Wrong(format!("`buy` returned {got}.\n{WHY}"))),
        None => Err(Wrong(format!("`buy` calls Far.\n{WHY}"))),
    }
}
