//! Time limits, and the virtual clocks by which the explorer judges them.
//!
//! A virtual clock gives only the earliest time that it could be. So a task
//! whose clock shows 20 ms has not always outlived a limit of 10 ms that it set
//! at 0: it may have set that limit late. A [`Clock`] therefore also says how
//! much time has surely passed since each [`Reading`] that lies in its past.
//!
//! An instant is worked out from some call of `clock()`, which may have been late
//! too. But if there have been several, nothing says from which. Then, and wherever
//! the program could compare two of them, the calls are taken to have been on time.

use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

/// A time limit as the program gives it.
#[derive(Clone, Copy, PartialEq)]
pub enum Limit {
    After(Duration),
    At(Instant),
}

impl Limit {
    /// `Instant` overflows where a `Duration` does not, so ten years is the most.
    pub fn after(delay: Duration) -> Self {
        Self::After(delay.min(Duration::from_secs(10 * 365 * 24 * 3600)))
    }
}

/// A time limit that has begun to run.
#[derive(Clone)]
pub enum Deadline {
    Real(Instant),
    Virtual(VirtualDeadline),
}

#[derive(Clone)]
pub struct VirtualDeadline {
    /// What the clock will show then.
    pub clock: Clock,
    origin: Origin,
}

/// What a deadline is counted from.
#[derive(Clone)]
enum Origin {
    /// The start of its statement.
    Statement(Arc<()>),
    /// The only call of `clock()` that it can have come from.
    Call(Arc<()>),
    /// The start of the run.
    Epoch,
}

impl Deadline {
    pub fn real(&self) -> Option<Instant> {
        match self {
            Self::Real(instant) => Some(*instant),
            Self::Virtual(_) => None,
        }
    }

    pub fn as_virtual(&self) -> Option<&VirtualDeadline> {
        match self {
            Self::Real(_) => None,
            Self::Virtual(deadline) => Some(deadline),
        }
    }
}

#[derive(Clone, Default)]
pub struct Clock {
    pub time: Duration,
    /// For a reading, what `time` would be if only what came after it counted.
    /// It is forgotten with the last copy of that reading.
    after_readings: Vec<(Weak<()>, Duration)>,
    calls: Calls,
    /// The latest instant that the program knows to have passed.
    last_instant: Duration,
}

/// The calls of `clock()` that lie in a clock's past.
#[derive(Clone, Default)]
enum Calls {
    #[default]
    None,
    One(Weak<()>),
    Several,
}

/// A moment at which a task looked at its clock.
#[derive(Clone)]
pub struct Reading {
    identity: Arc<()>,
    clock: Clock,
}

impl Clock {
    pub fn read(&mut self) -> Reading {
        let identity = Arc::new(());
        self.after_readings.retain(|(reading, _)| reading.strong_count() > 0);
        self.after_readings.push((Arc::downgrade(&identity), self.time));
        Reading { identity, clock: self.clone() }
    }

    /// The program calls `clock()`. `last` is the task's call before this one.
    pub fn show(&mut self, last: Option<&Reading>) -> Reading {
        if let Some(last) = last {
            self.raise_to(&last.clock.advanced_to(self.time));
        }
        self.last_instant = self.time;
        let reading = self.read();
        self.calls.join(&Calls::One(Arc::downgrade(&reading.identity)));
        reading
    }

    /// The deadline for an instant, in a task whose last call of `clock()` was `last`.
    pub fn deadline_at(
        &self,
        time: Duration,
        last: Option<&Reading>,
    ) -> VirtualDeadline {
        let last = last.filter(|it| it.clock.time <= time);
        let start = last.map(|it| it.clock.clone()).unwrap_or_default();
        let mut clock = start.advanced_to(time);
        let origin = match (last, &self.calls) {
            (Some(last), Calls::One(_)) => Origin::Call(last.identity.clone()),
            _ => {
                clock.last_instant = time;
                Origin::Epoch
            }
        };
        VirtualDeadline { clock, origin }
    }

    fn advanced_to(&self, time: Duration) -> Self {
        let mut later = self.clone();
        later.advance(time.saturating_sub(self.time));
        later
    }

    pub fn advance(&mut self, delay: Duration) {
        self.time += delay;
        self.after_readings.iter_mut().for_each(|(_, time)| *time += delay);
    }

    /// Whoever has this clock has learnt of something that happened at `other`.
    pub fn raise_to(&mut self, other: &Self) {
        self.time = self.time.max(other.time);
        self.last_instant = self.last_instant.max(other.last_instant);
        self.calls.join(&other.calls);
        for (reading, time) in &other.after_readings {
            let mut known = self.after_readings.iter_mut();
            match known.find(|(it, _)| it.ptr_eq(reading)) {
                Some((_, own)) => *own = (*own).max(*time),
                None if reading.strong_count() == 0 => {}
                None => self.after_readings.push((reading.clone(), *time)),
            }
        }
    }

    pub fn has_surely_passed(&self, deadline: &VirtualDeadline) -> bool {
        let end = deadline.clock.time;
        let has_passed_since = |origin: &Arc<()>| {
            let mut known = self.after_readings.iter();
            known.any(|(it, time)| {
                it.as_ptr() == Arc::as_ptr(origin) && *time >= end
            })
        };
        match &deadline.origin {
            Origin::Statement(start) => has_passed_since(start),
            Origin::Call(call) => {
                has_passed_since(call) || self.last_instant >= end
            }
            Origin::Epoch => self.time >= end,
        }
    }
}

impl Calls {
    fn join(&mut self, other: &Self) {
        match (&*self, other) {
            (_, Self::None) => {}
            (Self::One(own), Self::One(other)) if own.ptr_eq(other) => {}
            (Self::None, _) => *self = other.clone(),
            _ => *self = Self::Several,
        }
    }
}

impl Reading {
    /// The deadline for a relative limit that begins at this moment.
    pub fn plus(&self, delay: Duration) -> VirtualDeadline {
        let clock = self.clock.advanced_to(self.clock.time + delay);
        VirtualDeadline {
            clock,
            origin: Origin::Statement(self.identity.clone()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn only_a_delay_that_follows_a_reading_counts_against_its_limit() {
        let (mut mine, mut unrelated) = (Clock::default(), Clock::default());
        let limit = mine.read().plus(SECOND);
        let mut partner = mine.clone();

        unrelated.advance(2 * SECOND);
        mine.raise_to(&unrelated);
        assert_eq!(mine.time, 2 * SECOND);
        assert!(!mine.has_surely_passed(&limit));

        partner.advance(SECOND);
        mine.raise_to(&partner);
        assert!(mine.has_surely_passed(&limit));
    }

    #[test]
    fn an_instant_may_be_late_only_if_it_can_come_from_just_one_call() {
        let mut unrelated = Clock::default();
        unrelated.advance(2 * SECOND);
        for (calls, has_passed) in [(1, false), (2, true)] {
            let (mut mine, mut last) = (Clock::default(), None);
            for _ in 0..calls {
                last = Some(mine.show(last.as_ref()));
            }
            let deadline = mine.deadline_at(SECOND, last.as_ref());
            mine.raise_to(&unrelated);
            assert_eq!(mine.has_surely_passed(&deadline), has_passed);
        }
    }
}
