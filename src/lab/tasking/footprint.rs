//! What a step touches. Two steps commute unless one changes what the other
//! touches, and the search tries only one order of steps that commute.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Thing {
    /// Where a task is in its code, and its calls.
    Task(usize),
    /// A task's queues and its open entries, or all of a protected object.
    Door(usize),
    /// Whether a task is callable, and whether it has ended.
    Life(usize),
    /// Which tasks a master has, and which of them offer to terminate.
    Master(usize),
    /// Nothing changes this. It marks a step that waits at the entry, even if
    /// `terminate` ends that wait at once.
    Opening(usize),
    /// Every step needs the program to be still running.
    Program,
}

/// Each thing, and whether the step changes it.
#[derive(Clone, Default)]
pub struct Footprint(pub Vec<(Thing, bool)>);

impl Footprint {
    pub fn touch(&mut self, thing: Thing, changes: bool) {
        match self.0.iter_mut().find(|(other, _)| *other == thing) {
            Some((_, changed)) => *changed |= changes,
            None => self.0.push((thing, changes)),
        }
    }

    pub fn read(&mut self, thing: Thing) {
        self.touch(thing, false);
    }

    pub fn conflicts_with(&self, other: &Self) -> bool {
        self.0.iter().any(|&(thing, changes)| {
            other.0.iter().any(|&(it, too)| it == thing && (changes || too))
        })
    }
}
