//! Time limits, and the virtual clocks by which the explorer judges them.
//!
//! A virtual clock gives only the earliest time that it could be. So a task
//! whose clock shows 20 ms has not always outlived a limit of 10 ms that it set
//! at 0: it may have set that limit late. A [`Clock`] therefore also says how
//! much time has surely passed since each [`Reading`] that lies in its past.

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
    /// What the clock will show then, counted from a reading.
    Virtual(Reading),
}

impl Deadline {
    pub fn real(&self) -> Option<Instant> {
        match self {
            Self::Real(instant) => Some(*instant),
            Self::Virtual(_) => None,
        }
    }

    pub fn reading(&self) -> Option<&Reading> {
        match self {
            Self::Real(_) => None,
            Self::Virtual(reading) => Some(reading),
        }
    }
}

#[derive(Clone, Default)]
pub struct Clock {
    pub time: Duration,
    /// For a reading, what `time` would be if only what came after it counted.
    /// It is forgotten with the last copy of that reading.
    after_readings: Vec<(Weak<()>, Duration)>,
}

/// A moment at which a task looked at its clock, or some time after that.
#[derive(Clone)]
pub struct Reading {
    identity: Arc<()>,
    pub clock: Clock,
}

impl Clock {
    pub fn read(&mut self) -> Reading {
        let identity = Arc::new(());
        self.after_readings.retain(|(reading, _)| reading.strong_count() > 0);
        self.after_readings.push((Arc::downgrade(&identity), self.time));
        Reading { identity, clock: self.clone() }
    }

    pub fn advance(&mut self, delay: Duration) {
        self.time += delay;
        self.after_readings.iter_mut().for_each(|(_, time)| *time += delay);
    }

    /// Whoever has this clock has learnt of something that happened at `other`.
    pub fn raise_to(&mut self, other: &Self) {
        self.time = self.time.max(other.time);
        for (reading, time) in &other.after_readings {
            let mut known = self.after_readings.iter_mut();
            match known.find(|(it, _)| it.ptr_eq(reading)) {
                Some((_, own)) => *own = (*own).max(*time),
                None if reading.strong_count() == 0 => {}
                None => self.after_readings.push((reading.clone(), *time)),
            }
        }
    }

    pub fn has_surely_passed(&self, deadline: &Reading) -> bool {
        let reading = Arc::downgrade(&deadline.identity);
        let mut known = self.after_readings.iter();
        known.any(|(it, time)| {
            it.ptr_eq(&reading) && *time >= deadline.clock.time
        })
    }
}

impl Reading {
    pub fn plus(&self, delay: Duration) -> Self {
        let mut later = self.clone();
        later.clock.advance(delay);
        later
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
}
