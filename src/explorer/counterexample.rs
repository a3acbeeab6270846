//! From a run that fails to a short schedule that fails in the same way.

use std::collections::BTreeMap;
use std::time::Duration;

use super::execution::*;
use super::replayer::{Replayer, texts};
use super::schedule::Schedule;
use super::strategy::{Fair, Lateness, Saved, Strategy};
use crate::rendezvous::control::protocol::Setup;

pub struct Counterexample {
    pub ending: Ending,
    pub schedule: Schedule,
    /// The run of that schedule, or `None` if it does not fail again.
    pub replayed: Option<Run>,
    /// Who has to be late for it, and by how much.
    pub late: BTreeMap<String, Duration>,
}

impl Replayer<'_> {
    pub fn counterexample(
        &mut self,
        failed: &Setup,
        how: Ending,
    ) -> Result<Counterexample, Unfit> {
        let mut lines = self.spell_out(failed)?;
        let whole = self.play(&mut lines)?;
        let steps = whole.state.steps;
        let first = whole.finish()?.ending;
        let Some(ending) = first.filter(Ending::is_bad) else {
            return Ok(Counterexample {
                ending: how,
                schedule: Schedule::new(self.seed, texts(&lines)),
                replayed: None,
                late: BTreeMap::new(),
            });
        };
        let mut lines =
            self.shrink(lines, steps, |it| Ok(is_same(it.ending(), &ending)))?;
        let late = self.who_must_be_late(&texts(&lines), &ending)?;
        let run = self.play(&mut lines)?.finish()?;
        let replayed =
            Some(run).filter(|it| is_same(it.ending.as_ref(), &ending));
        Ok(Counterexample {
            ending: replayed
                .as_ref()
                .and_then(|it| it.ending.clone())
                .unwrap_or(ending),
            schedule: Schedule::new(self.seed, texts(&lines)),
            replayed,
            late,
        })
    }

    /// Those who are late in the schedule, but for any who need not be.
    fn who_must_be_late(
        &mut self,
        lines: &[String],
        ending: &Ending,
    ) -> Result<BTreeMap<String, Duration>, Unfit> {
        if lines.is_empty() {
            return Ok(BTreeMap::new());
        }
        let mut play = |punctual: Option<&str>| {
            let mut watch = Lateness {
                saved: Saved::new(lines, true),
                punctual,
                late: BTreeMap::new(),
            };
            let mut execution = self.start()?;
            // After the failure, it is all one who is late.
            watch.drive_while(&mut execution, |it| {
                !it.has_unreturned_failure()
            })?;
            watch.saved.drive(&mut execution)?;
            Fair::default().drive(&mut execution)?;
            Ok::<_, Unfit>((is_same(execution.ending(), ending), watch.late))
        };
        let (_, late) = play(None)?;
        let mut needed = BTreeMap::new();
        for (task, &time) in &late {
            let must_be_late = match play(Some(task)) {
                Ok((fails, still_late)) => {
                    !fails || still_late.contains_key(task)
                }
                Err(unfit) if unfit.depends_on_schedule() => true,
                Err(unfit) => return Err(unfit),
            };
            if must_be_late {
                needed.insert(task.clone(), time);
            }
        }
        // It may need any one of several to be late.
        Ok(if needed.is_empty() { late } else { needed })
    }
}

/// Another deadlock will do, but not another failure.
fn is_same(ending: Option<&Ending>, wanted: &Ending) -> bool {
    match (ending, wanted) {
        (Some(Ending::Deadlock(_)), Ending::Deadlock(_)) => true,
        (Some(Ending::Failure(a)), Ending::Failure(b)) => {
            a.lines().next() == b.lines().next()
        }
        _ => false,
    }
}
