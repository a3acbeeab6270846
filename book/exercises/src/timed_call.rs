//! Plays both ticket offices against the student's caller.
//!
//! A scene that load can upset is played again with more time.

mod ending;

use std::cell::Cell;
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Sender, bounded, never, select};

pub use self::ending::{ENDINGS, Ending};
use crate::Rejection::{NoAnswer, Wrong};
use crate::waiting::{LATE, is_offered, not_judged, side_by_side};
use crate::watchdog::{Running, TICK, patiently};
use crate::{Rejection, Verdict};

// ANCHOR: given
/// A call of `Sell`. The ticket comes back on `reply`.
pub struct Call {
    pub reply: Sender<u32>,
}
// ANCHOR_END: given

/// Takes `near`, `far` and `limit`.
pub type Buy = fn(&Sender<Call>, &Sender<Call>, Duration) -> u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Office {
    Near,
    Far,
}

#[derive(Clone, Copy)]
pub struct Scene {
    pub limit: Duration,
    pub near_opens: Duration,
    /// How long the body of `Sell` lasts.
    pub sale: Duration,
    pub far_opens: Duration,
    /// Who sells the ticket in Ada.
    pub seller: Office,
}

const NOW: Duration = Duration::ZERO;
const SHORT: Duration = Duration::from_millis(100);
const LONG: Duration = Duration::from_secs(1);
const HOUR: Duration = Duration::from_secs(3600);

const PROMPT: Scene = Scene {
    limit: HOUR,
    near_opens: NOW,
    sale: NOW,
    far_opens: NOW,
    seller: Office::Near,
};
const SHUT: Scene =
    Scene { limit: SHORT, near_opens: HOUR, seller: Office::Far, ..PROMPT };

/// The first `QUICK` take no time, so most mistakes are reported at once.
pub const SCENES: [Scene; 8] = [
    PROMPT,
    SHUT,
    Scene { limit: NOW, ..SHUT },
    Scene { near_opens: LATE, ..PROMPT },
    Scene { limit: SHORT, sale: LATE, ..PROMPT },
    Scene { sale: LATE, ..SHUT },
    Scene { near_opens: LONG, far_opens: LATE, ..SHUT },
    // For a limit that is stretched.
    Scene {
        limit: Duration::from_millis(400),
        near_opens: Duration::from_millis(600),
        far_opens: Duration::from_millis(700),
        ..SHUT
    },
];
const QUICK: usize = 3;

impl Scene {
    /// Plays the scene until its seller sells. On a busy machine a call can
    /// miss an open Near, or be withdrawn late, which is nobody's mistake: then
    /// time is doubled.
    pub fn until_as_planned<E>(
        mut self,
        mut play: impl FnMut(Self) -> Result<Office, E>,
    ) -> Result<bool, E> {
        let tries = if self.seller == Office::Near { 8 } else { 4 };
        for _ in 0..tries {
            if play(self)? == self.seller {
                return Ok(true);
            }
            self.limit *= 2;
            self.far_opens += self.near_opens;
            self.near_opens *= 2;
        }
        Ok(false)
    }

    fn describe(self) -> String {
        let opens = |after| match after {
            NOW => "is open".to_owned(),
            HOUR => "stays shut".to_owned(),
            after => format!("opens after {after:?}"),
        };
        let (near, far) = (opens(self.near_opens), opens(self.far_opens));
        let sale = match self.sale {
            NOW => String::new(),
            sale => format!(", and a sale takes {sale:?}"),
        };
        format!("The limit is {:?}. Near {near}{sale}. Far {far}.", self.limit)
    }
}

pub fn judge(buy: Buy) -> Verdict {
    let (quick, slow) = SCENES.split_at(QUICK);
    quick.iter().try_for_each(|&scene| try_scene(buy, scene))?;
    side_by_side(slow, |&scene| try_scene(buy, scene))?;
    for ending in ENDINGS {
        ending.play(buy).map_err(|why| why.after(&ending.describe()))?;
    }
    Ok(format!(
        "`buy` does what Ada does in all {} scenes, each with 1 caller, 1 \
         purchase and 2 offices.\nIt waits {LATE:?} for a slow office, and \
         panics at one that has ended.\n{}",
        SCENES.len() + ENDINGS.len(),
        not_judged()
    ))
}

fn try_scene(buy: Buy, scene: Scene) -> Result<(), Rejection> {
    let as_planned = scene.until_as_planned(|scene| {
        let mut story = scene.describe();
        play(buy, scene, &mut story).map_err(|why| why.after(&story))
    })?;
    let why = match scene.seller {
        _ if as_planned => return Ok(()),
        Office::Near => NoAnswer("`buy` never reached Near in time.".into()),
        Office::Far => {
            Wrong(format!("  Near accepts a call.\n{NOT_WITHDRAWN}"))
        }
    };
    Err(why.after(&scene.describe()))
}

const NOT_WITHDRAWN: &str =
    "Ada withdraws the call of Near at the limit, and never makes it again.";

/// Returns the office that sold the ticket.
fn play(
    buy: Buy,
    scene: Scene,
    story: &mut String,
) -> Result<Office, Rejection> {
    let ((to_near, near), (to_far, far)) = (bounded(0), bounded(0));
    let entries = (to_near.clone(), to_far.clone());
    let start = Instant::now();
    let caller = move || buy(&entries.0, &entries.1, scene.limit);
    let caller = Running::start("`buy`", caller);
    let far_was_called = Cell::new(false);
    let next_call = || {
        far_was_called.set(far_was_called.get() || is_offered(&far));
        let shut = &never();
        let when =
            |opens, entry| if start.elapsed() >= opens { entry } else { shut };
        select! {
            recv(when(scene.near_opens, &near)) -> call => {
                Some((Office::Near, call.ok()?))
            }
            recv(when(scene.far_opens, &far)) -> call => {
                Some((Office::Far, call.ok()?))
            }
            default(TICK) => None,
        }
    };
    // `None` inside means that `buy` has returned.
    let next_event =
        || next_call().map(Some).or_else(|| caller.has_ended().then_some(None));

    let until = |time| {
        let mut event = None;
        while event.is_none() && Instant::now() < time {
            event = next_event();
        }
        event
    };

    let opens = match scene.seller {
        Office::Near => scene.near_opens,
        Office::Far => scene.far_opens,
    };
    let first = until(start + opens).or_else(|| patiently(next_event));
    let first = first.ok_or_else(|| caller.stuck())?;
    let Some((office, call)) = first else {
        let got = caller.result()?;
        return wrong(&format!("`buy` returned {got}, and bought no ticket."));
    };
    *story += &format!("\n  {office:?} accepts a call.");
    if office == Office::Far && start.elapsed() < scene.limit {
        return wrong("Ada waits for Near until the limit has passed.");
    }
    if office == Office::Near && far_was_called.get() {
        return wrong(&format!(
            "`buy` had already called Far.\n{NOT_WITHDRAWN}"
        ));
    }

    let mut next = until(Instant::now() + scene.sale);
    let ticket = 101 + office as u32;
    if next.is_none() {
        *story += &format!("\n  {office:?} replies with ticket {ticket}.");
        thread::spawn(move || call.reply.send(ticket).ok());
        next = patiently(next_event);
    }
    if let Some((again, _call)) = next.ok_or_else(|| caller.stuck())? {
        *story += &format!("\n  {again:?} accepts a call.");
        return wrong(
            "Two tickets are sold. Ada sees an accepted call through.",
        );
    }
    match caller.result()? {
        got if got != ticket => wrong(&format!(
            "`buy` returned {got}, so ticket {ticket} is sold to nobody."
        )),
        _ if near.try_recv().is_ok() => {
            wrong("`buy` returned, and its call of Near is still on offer.")
        }
        _ => Ok(office),
    }
}

fn wrong<T>(why: &str) -> Result<T, Rejection> {
    Err(Wrong(why.to_owned()))
}
