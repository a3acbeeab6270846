//! Runs beside the search, where that cannot finish. Each begins at random, or as
//! a run of the search did, and goes on by default. They find failures that lie
//! deep, and suspects.

mod plan;

pub use plan::Plan;

use super::dpor::Bounds;
use super::execution::*;
use super::strategy::{Fair, Random, Strategy};
use super::suspects;
use crate::rendezvous::control::protocol::Setup;

/// After this many steps a run with nobody stuck is left, unless it is to be long.
const TRIAL_STEPS: usize = 200;

pub struct Sample {
    /// Its prefix is how the run begins.
    pub setup: Setup,
    /// Then it is random, until it has had this many steps.
    pub random_steps: usize,
    pub is_long: bool,
}

/// How samples are played.
#[derive(Clone, Copy)]
pub struct Sampler {
    pub limits: Limits,
    pub bounds: Bounds,
    pub looks_for_suspects: bool,
}

/// What a sample has shown, besides its run.
pub struct Sampled {
    /// How it began, before it went on by default.
    pub start: Setup,
    pub suspects: Vec<String>,
    /// It had all its steps, and nobody in it was stuck for good.
    pub has_kept_moving: bool,
}

impl Sampler {
    pub fn play(
        &self,
        launcher: &mut Launcher,
        sample: Sample,
    ) -> Result<(Run, Sampled), Unfit> {
        let mut start = sample.setup.clone();
        let mut execution =
            Execution::start(launcher, sample.setup, self.limits)?;
        Random::new(start.seed, self.bounds.time_outs, sample.random_steps)
            .drive(&mut execution)?;
        start.prefix = execution.taken().to_vec();

        let mut fair = self.bounds.fair();
        let max_steps = self.limits.max_steps;
        let is_long =
            sample.is_long || self.passes_trial(&mut execution, &mut fair)?;
        if is_long && execution.state.steps < max_steps {
            execution.cut_at(max_steps);
            // That failure counts only in a run that leaves nobody asleep for long.
            Random::new(start.seed, self.bounds.time_outs, max_steps)
                .drive_while(&mut execution, |it| {
                    it.has_unreturned_failure()
                })?;
            fair.drive(&mut execution)?;
        }

        let ending = execution.ending().cloned();
        let is_whole = is_long && execution.is_cut_by_steps();
        let mut stuck = vec![];
        if is_whole && self.looks_for_suspects {
            stuck = suspects::find(&mut execution)?;
            stuck = suspects::confirm(&mut execution, stuck)?;
        }
        let suspects = Vec::from_iter(
            stuck.iter().map(|it| execution.names.task(it.task).to_owned()),
        );
        let has_kept_moving =
            is_whole && suspects.is_empty() && execution.is_cut_by_steps();
        let mut run = execution.finish()?;
        // What happens past `--max-steps` could not be shown again.
        run.ending = ending;
        Ok((run, Sampled { start, suspects, has_kept_moving }))
    }

    /// Plays a short stretch. Returns whether the rest of the run is worth playing.
    fn passes_trial(
        &self,
        execution: &mut Execution,
        fair: &mut Fair,
    ) -> Result<bool, Unfit> {
        let stuck = suspects::stuck_in_stretch(execution, fair, TRIAL_STEPS)?;
        Ok(self.looks_for_suspects && !stuck.is_empty()
            || execution.has_unreturned_failure())
    }
}
