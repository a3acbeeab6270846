//! Plays schedules, as text, to see which of their lines matter.

use super::execution::*;
use super::schedule::Line;
use super::shrink::shrink;
use super::strategy::{Fair, Saved, Strategy, Transcriber};
use super::workers::Workers;
use crate::rendezvous::control::protocol::Setup;

/// A long run could take for ever to cut down fully.
const MOST_RUNS: usize = 300;

/// Fewer lines may take a little longer to show the same.
const SPARE_STEPS: usize = 200;

/// Plays schedules as `lamport trace --schedule` does.
pub struct Replayer<'a> {
    pub workers: &'a mut Workers,
    pub seed: u64,
    /// The deadline ends the shrinking, and cuts no run.
    pub limits: Limits,
}

impl Replayer<'_> {
    pub fn start(&mut self) -> Result<Execution<'_>, Unfit> {
        let setup =
            Setup { seed: self.seed, is_traced: true, ..Setup::default() };
        let limits = Limits { deadline: None, ..self.limits };
        Execution::start(self.workers.launcher(), setup, limits)
    }

    /// Plays a run again, for the words of its steps.
    pub fn spell_out(&mut self, run: &Setup) -> Result<Vec<Line>, Unfit> {
        let mut execution = self.start()?;
        let mut transcriber = Transcriber::new(run);
        transcriber.drive(&mut execution)?;
        Ok(transcriber.finish(&execution.state, &execution.names))
    }

    /// Follows the lines, and then the default. Takes out those that do not fit.
    pub fn play(
        &mut self,
        lines: &mut Vec<Line>,
    ) -> Result<Execution<'_>, Unfit> {
        let texts = texts(lines);
        let mut saved = Saved::new(&texts, true);
        let mut execution = self.start()?;
        saved.drive(&mut execution)?;
        for (index, _) in saved.misfits.iter().rev() {
            lines.remove(*index);
        }
        Fair::default().drive(&mut execution)?;
        Ok(execution)
    }

    /// `steps` is how many the whole of the lines needs to show it.
    pub fn shrink(
        &mut self,
        lines: Vec<Line>,
        steps: usize,
        shows_it: impl Fn(&mut Execution) -> Result<bool, Unfit>,
    ) -> Result<Vec<Line>, Unfit> {
        let last_run = self.workers.runs + MOST_RUNS;
        // A run that shows nothing may never end, so these are cut sooner.
        let max_steps = self.limits.max_steps;
        self.limits.max_steps = max_steps.min(2 * steps + SPARE_STEPS);
        let shrunk = shrink(lines, |mut fewer| {
            let has_time = self.limits.has_time();
            if !fewer.is_empty() && (!has_time || self.workers.runs >= last_run)
            {
                return Ok(None);
            }
            // A line that did not fit may have held an implicit step back.
            loop {
                let length = fewer.len();
                match self.play(&mut fewer).and_then(|mut it| shows_it(&mut it))
                {
                    Ok(true) => {}
                    Ok(false) => return Ok(None),
                    // Fewer lines may lead the program somewhere else altogether.
                    Err(it) if it.depends_on_schedule() => return Ok(None),
                    Err(unfit) => return Err(unfit),
                }
                if fewer.len() == length {
                    return Ok(Some(fewer));
                }
            }
        });
        self.limits.max_steps = max_steps;
        shrunk
    }
}

pub fn texts(lines: &[Line]) -> Vec<String> {
    lines.iter().map(|line| line.text.clone()).collect()
}
