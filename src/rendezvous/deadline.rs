//! Time limits, and the virtual clocks by which the explorer judges them.
//!
//! A virtual clock gives only the earliest time that it could be. So a task
//! whose clock shows 20 ms has not always outlived a limit of 10 ms that it set
//! at 0: it may have set that limit late. A [`Clock`] therefore also says how
//! much time has surely passed since each [`Reading`] that lies in its past.
//!
//! An instant comes from some call of `clock()`, but nothing says from which. So
//! it has passed if it has by any call that it could have come from.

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
    /// The readings that it may be counted from.
    origins: Vec<Arc<Purpose>>,
    is_instant: bool,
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
    /// The latest time that `clock()` has shown the program.
    shown: Duration,
    /// For a reading, what `time` would be if only what came after it counted.
    /// It is forgotten with the last copy of that reading.
    after_readings: Vec<(Weak<Purpose>, Duration)>,
}

/// A moment at which a task looked at its clock.
#[derive(Clone)]
pub struct Reading {
    /// The allocation tells it from every other reading.
    identity: Arc<Purpose>,
    clock: Clock,
}

#[derive(PartialEq)]
pub enum Purpose {
    /// The program has called `clock()`.
    Show,
    /// A relative time limit begins, or the run.
    Start,
}

impl Clock {
    pub fn read(&mut self, purpose: Purpose) -> Reading {
        if purpose == Purpose::Show {
            self.shown = self.time;
        }
        let identity = Arc::new(purpose);
        self.after_readings.retain(|(reading, _)| reading.strong_count() > 0);
        self.after_readings.push((Arc::downgrade(&identity), self.time));
        Reading { identity, clock: self.clone() }
    }

    /// A deadline that is an instant, for a task whose last reading was `last`.
    pub fn deadline_at(
        &self,
        time: Duration,
        last: &Reading,
    ) -> VirtualDeadline {
        let mut deadline = last.plus(time.saturating_sub(last.clock.time));
        if time < last.clock.time {
            deadline.clock = Self { time, shown: time, ..Self::default() };
        }
        let known = self.after_readings.iter().filter_map(|it| it.0.upgrade());
        deadline.origins.extend(known.filter(|it| **it == Purpose::Show));
        VirtualDeadline { is_instant: true, ..deadline }
    }

    pub fn advance(&mut self, delay: Duration) {
        self.time += delay;
        self.after_readings.iter_mut().for_each(|(_, time)| *time += delay);
    }

    /// Whoever has this clock has learnt of something that happened at `other`.
    pub fn raise_to(&mut self, other: &Self) {
        self.time = self.time.max(other.time);
        self.shown = self.shown.max(other.shown);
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
        let is_origin = |reading: &Weak<Purpose>| {
            deadline
                .origins
                .iter()
                .any(|it| Arc::as_ptr(it) == reading.as_ptr())
        };
        let mut known = self.after_readings.iter();
        known.any(|(reading, time)| *time >= end && is_origin(reading))
            || deadline.is_instant && self.shown >= end
    }
}

impl Reading {
    pub fn plus(&self, delay: Duration) -> VirtualDeadline {
        let mut clock = self.clock.clone();
        clock.advance(delay);
        let origins = vec![self.identity.clone()];
        VirtualDeadline { clock, origins, is_instant: false }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn only_a_delay_that_follows_a_reading_counts_against_its_limit() {
        let (mut mine, mut unrelated) = (Clock::default(), Clock::default());
        let limit = mine.read(Purpose::Start).plus(SECOND);
        let mut partner = mine.clone();

        unrelated.advance(2 * SECOND);
        mine.raise_to(&unrelated);
        assert_eq!(mine.time, 2 * SECOND);
        assert!(!mine.has_surely_passed(&limit));

        partner.advance(SECOND);
        mine.raise_to(&partner);
        assert!(mine.has_surely_passed(&limit));
    }
}
