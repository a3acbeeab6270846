//! How a run ends: well, in a failure or a deadlock, or cut.

use std::process::ExitStatus;

use super::event::Event;
use super::footprint::Thing;
use super::run::Run;
use super::story::{Deed, Ending};
use crate::text::printable;

/// A task that looks this often in a row, and does nothing else, polls.
pub const POLLS: usize = 20;

/// The program may handle the failure of a master's body, once the master has
/// returned it. After this many steps, or half of a run, it never will.
const GRACE: usize = 500;

impl Run<'_> {
    /// Whether it goes on. It is cut here if it has had all its steps.
    pub fn goes_on(&mut self) -> bool {
        // The steps that are not counted must not go on for ever either.
        let max = self.setup.max_steps;
        if self.steps >= max || self.taken.len() / 100 > max {
            self.cut();
        }
        self.ending.is_none()
    }

    pub(super) fn cut(&mut self) {
        let grace = GRACE.min(self.setup.max_steps / 2);
        let looks =
            self.signs.looks.iter().map(|(&task, &looks)| (looks, task));
        let poller = looks.max().filter(|&(looks, _)| looks >= POLLS);
        let poller = poller.map(|(_, task)| self.whereabouts(task, "at"));
        let cut = Ending::Cut { steps: self.steps, poller };
        let ending = self.lost_failure(grace).unwrap_or(cut);
        self.ending.get_or_insert(ending);
    }

    fn lost_failure(&self, grace: usize) -> Option<Ending> {
        let (_, step) = self.signs.unreturned?;
        let cause = self.signs.faltered.clone();
        cause.filter(|_| self.steps >= step + grace).map(Ending::Failure)
    }

    pub(super) fn judge(&mut self, event: &Event) {
        match *event {
            Event::Raise(cause) => {
                self.signs.raised =
                    Some((cause.into(), self.stage.place.take()));
            }
            Event::Handled(cause) => drop(self.fail(Deed::Handled, cause)),
            Event::Fail(cause) => {
                let failure = self.fail(Deed::Fail, cause);
                self.end(Ending::Failure(failure));
            }
            Event::Falter(master, cause) => {
                let failure = self.fail(Deed::Fail, cause);
                if self.signs.unreturned.is_none() {
                    self.signs.faltered = Some(failure);
                    self.signs.unreturned = Some((master, self.steps));
                }
            }
            Event::Left(master) => {
                self.signs.unreturned.take_if(|(other, _)| *other == master);
            }
            Event::Deadlock(report) => {
                let lines: Vec<_> = report.lines().map(printable).collect();
                let deadlock = Ending::Deadlock(lines.join("\n"));
                self.end(self.lost_failure(0).unwrap_or(deadlock));
            }
            _ => {}
        }
    }

    pub(super) fn judge_exit(&mut self, status: ExitStatus) {
        let exit = format!("the program ended with {status}");
        let ending =
            match (self.signs.faltered.take(), self.signs.raised.clone()) {
                _ if status.success() => Ending::Well,
                // Rust's status for a panic of the main thread.
                (_, Some((cause, _))) if status.code() == Some(101) => {
                    Ending::Failure(self.fail(Deed::Fail, &cause))
                }
                (Some(cause), _) => {
                    Ending::Failure(format!("{cause}\n  {exit}"))
                }
                _ => Ending::Failure(exit),
            };
        self.end(ending);
    }

    /// No step is possible. A thread with no master gets no report from the
    /// kernel, since any other thread might still free it.
    pub(super) fn stall(&mut self) {
        let who = self.whereabouts(self.stage.me, "at");
        let report = format!("  {who} waits for a task that is not there");
        self.end(Ending::Deadlock(report));
    }

    /// Says that the running task has failed, where and why.
    fn fail(&mut self, deed: Deed, cause: &str) -> String {
        let lane = &self.stage.cast.lanes[self.stage.me];
        let raised = self.signs.raised.clone().filter(|(it, _)| it == cause);
        let place = raised.map_or(lane.place.clone(), |(_, place)| place);
        let at: String =
            place.iter().map(|place| format!(" at {place}")).collect();
        if let Some(teller) = &mut self.teller {
            teller.fail(&self.stage, deed, cause, place);
        }
        format!("{} failed{at}: {}", lane.label, printable(cause))
    }

    fn end(&mut self, ending: Ending) {
        // No other task's step can follow, so this one conflicts with them all.
        let has_others = self.stage.cast.alive.len() > 1;
        self.stage.footprint.touch(Thing::Program, has_others);
        self.ending.get_or_insert(ending);
    }
}
