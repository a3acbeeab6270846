//! What runs have shown of a program that the search had assumed away. It begins
//! again after each new finding, with a shortcut turned off or a bound raised.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use crate::rendezvous::control::protocol::{
    Action, Event, Offer, Shortcuts, State,
};

#[derive(Clone, Default, PartialEq)]
pub struct Findings {
    /// The tasks whose queues can be seen: by a count, an `else`, a requeue or
    /// a trigger.
    visible_queues: BTreeSet<String>,
    /// A call that was held back has made the count of early time-outs unsure. Only
    /// the search sets this, since it matters only under an explicit bound.
    pub must_queue_calls: bool,
    /// An abort or an exit can stop a task between two of its actions.
    pub may_interrupt: bool,
    /// The internal steps of which the program can tell when they happen.
    seen_internals: HashSet<Action>,
    /// Some task can give up.
    pub may_give_up: bool,
    /// For each loop that has ended by itself, the most repeats that it took.
    counted_loops: BTreeMap<String, usize>,
}

impl Findings {
    pub fn see_event(&mut self, event: &Event) {
        match event {
            Event::QueueSeen { name } => {
                _ = self.visible_queues.insert(name.clone())
            }
            Event::MayInterrupt => self.may_interrupt = true,
            Event::InternalSeen { action } => {
                _ = self.seen_internals.insert(*action)
            }
            Event::LoopEnded { place, repeats } => {
                self.count_loop(place, *repeats)
            }
            _ => {}
        }
    }

    pub fn see_state(&mut self, state: &State) {
        self.may_give_up |= state.offers.iter().any(|it| it.gives_up());
    }

    /// Returns whether there was anything new.
    pub fn add(&mut self, other: &Self) -> bool {
        let before = self.clone();
        self.visible_queues.extend(other.visible_queues.iter().cloned());
        self.may_interrupt |= other.may_interrupt;
        self.seen_internals.extend(&other.seen_internals);
        self.may_give_up |= other.may_give_up;
        for (place, &repeats) in &other.counted_loops {
            self.count_loop(place, repeats);
        }
        *self != before
    }

    pub fn count_loop(&mut self, place: &str, repeats: usize) {
        let most = self.counted_loops.entry(place.to_owned()).or_default();
        *most = repeats.max(*most);
    }

    /// Every shortcut that is safe, as far as is known.
    pub fn shortcuts(&self) -> Shortcuts {
        let is_unseen = |it: &Action| !self.seen_internals.contains(it);
        Shortcuts {
            holds_calls_back: !self.must_queue_calls,
            visible_queues: self.visible_queues.clone(),
            skips_optional_stops: !self.may_interrupt
                && self.seen_internals.is_empty(),
            skipped_actions: Action::INTERNAL
                .into_iter()
                .filter(is_unseen)
                .collect(),
        }
    }

    /// Whether the step repeats a look more often than any loop there has been
    /// seen to count.
    pub fn is_polling(&self, offer: &Offer) -> bool {
        let counted =
            offer.place.as_ref().and_then(|it| self.counted_loops.get(it));
        offer.repeats > counted.copied().unwrap_or(0)
    }
}
