//! Tells the program which step to take, and listens to what comes of it.

use std::collections::HashMap;
use std::process::ExitStatus;
use std::time::Instant;

use super::blame::{Blame, BodyFailure};
use super::capture::MAX_OUTPUT_BYTES;
use super::ending::{Cause, Ending};
use super::limits::Limits;
use super::names::Names;
use super::process::{Heard, Launcher, Process};
use super::program::Unfit;
use super::run::Run;
use crate::explorer::trace::{Recorder, Trace};
use crate::explorer::urgency::is_doubtful;
use crate::rendezvous::control::protocol::*;
use crate::rendezvous::ids::TaskId;

/// To measure the output takes a call of the system, so it is done only so often.
const STEPS_BETWEEN_MEASURES: usize = 16;

const NOT_RETURNED: &str = "
  When the run was cut, `master` still waited for its tasks, and had not returned this.
  If they would end later, and the program would then handle it, raise --max-steps.";

/// A run that goes on.
pub struct Execution<'a> {
    process: Process<'a>,
    pub limits: Limits,
    /// The step at which it is cut: that of the limits, until `cut_at` moves it.
    step_limit: usize,
    pub state: State,
    /// What the last step has touched.
    pub footprint: Vec<Touch>,
    pub names: Names,
    /// The step in which each task last printed something.
    pub last_printed: HashMap<TaskId, usize>,
    running: Option<TaskId>,
    bytes_printed: u64,
    blame: Blame,
    /// Only in a run that is traced.
    recorder: Option<Recorder>,
    run: Run,
}

impl<'a> Execution<'a> {
    /// Runs the program through the prefix, and up to its next stop.
    pub fn start(
        launcher: &'a mut Launcher,
        setup: Setup,
        limits: Limits,
    ) -> Result<Self, Unfit> {
        let mut execution = Self {
            process: launcher.launch(&setup)?,
            limits,
            step_limit: limits.max_steps,
            state: State::default(),
            footprint: vec![],
            names: Names::default(),
            last_printed: HashMap::new(),
            running: None,
            bytes_printed: 0,
            blame: Blame::default(),
            recorder: setup.is_traced.then(Recorder::default),
            run: Run { setup, ..Run::default() },
        };
        execution.listen()?;
        Ok(execution)
    }

    pub fn ending(&self) -> Option<&Ending> {
        self.run.ending.as_ref()
    }

    pub fn is_cut_by_steps(&self) -> bool {
        self.run.is_cut_by(Cause::Steps)
    }

    /// A master's body has failed, and it is not known yet whether that is handled.
    pub fn has_unreturned_failure(&self) -> bool {
        self.blame.unreturned_failure().is_some()
    }

    /// The loop at that place can end by itself after so many repeats.
    pub fn count_loop(&mut self, place: &str, repeats: usize) {
        self.run.findings.count_loop(place, repeats);
    }

    /// It has not come to where an earlier run came by the same steps. If it has
    /// been cut on the way, that is the cause.
    pub fn diverge(&mut self) {
        self.run.has_diverged |= !self.run.is_cut();
    }

    pub fn is_over(&self) -> bool {
        self.run.ending.is_some() || self.run.has_diverged
    }

    /// Its rows so far, if it is traced.
    pub fn trace(&self) -> Option<&Trace> {
        self.recorder.as_ref().map(|recorder| &recorder.trace)
    }

    /// Every step so far, also those that `state.steps` does not count.
    pub fn taken(&self) -> &[Step] {
        &self.run.setup.prefix
    }

    /// The step must be one that is enabled.
    pub fn take(&mut self, step: Step) -> Result<(), Unfit> {
        let offer = self.state.offer(step).expect("the step is enabled");
        self.run.has_doubtful_time_out |=
            self.run.setup.shortcuts.holds_calls_back
                && is_doubtful(offer, &self.state);
        self.blame.begin_step(offer);
        if let Some(recorder) = &mut self.recorder {
            recorder.begin_step(offer, self.state.steps);
        }
        self.running = Some(step.task);
        self.run.setup.prefix.push(step);
        self.process.tell(&Command::Take { step });
        self.listen()
    }

    /// Asks what each task that has not ended is doing.
    pub fn snapshots(&mut self) -> Result<Vec<Snapshot>, Unfit> {
        self.process.tell(&Command::Describe);
        match self.process.hear()? {
            Heard::Report(Report::Snapshots { snapshots }) => Ok(snapshots),
            _ => Ok(vec![]),
        }
    }

    /// Moves the step at which it is cut. If it has been cut by its steps, it goes on.
    pub fn cut_at(&mut self, step: usize) {
        self.step_limit = step;
        if self.is_cut_by_steps() {
            self.run.ending = None;
        }
    }

    pub fn finish(mut self) -> Result<Run, Unfit> {
        self.run.output = self.process.output.text(0, self.bytes_printed)?;
        if let Some(recorder) = self.recorder {
            self.run.trace = recorder.trace;
            // What came after a failure that was never returned explains nothing.
            if let Some(failure) = self.blame.unreturned_failure()
                && let Some(Ending::Failure(verdict)) = &self.run.ending
                && verdict.trim_end_matches(NOT_RETURNED) == failure.description
            {
                self.run.trace.rows.retain(|row| row.step <= failure.step);
            }
        }
        Ok(self.run)
    }

    /// Follows the running task until it stops, or the program ends.
    fn listen(&mut self) -> Result<(), Unfit> {
        let start = Instant::now();
        // A prefix is many steps, and may take as long as it shows signs of life.
        let is_one_step =
            !self.state.offers.is_empty() || self.taken().is_empty();
        loop {
            let mut heard = self.process.hear()?;
            if is_one_step
                && matches!(heard, Heard::Report(Report::Events { .. }))
                && start.elapsed() > self.process.program.wait
            {
                heard = Heard::Silence;
            }
            if self.process.program.input.is_exceeded() {
                return Err(Unfit::LongInput);
            }
            match heard {
                Heard::Report(Report::Events { notes }) => self.see(&notes)?,
                Heard::Report(Report::Stopped { footprint, state }) => {
                    self.run.findings.see_state(&state);
                    self.footprint = footprint;
                    self.state = state;
                    return self.end_if_over();
                }
                Heard::Report(Report::Diverged) => {
                    self.run.has_diverged = true;
                    return Ok(());
                }
                Heard::Report(Report::Stranger) => return Err(Unfit::Stranger),
                Heard::Report(Report::Snapshots { .. }) => {
                    return Err(Unfit::Version);
                }
                Heard::Exit(status) => return self.exit(status),
                Heard::Flood => {
                    self.see(&[])?;
                    self.cut(Cause::Output, &[]);
                    return Ok(());
                }
                Heard::Silence => {
                    let wait = self.process.program.wait;
                    let who = self.blame.whereabouts(self.running, &self.names);
                    return Err(Unfit::Blocks(who, wait));
                }
            }
        }
    }

    fn see(&mut self, notes: &[Note]) -> Result<(), Unfit> {
        let mut printed = self.read_output()?;
        for note in notes {
            self.names.learn(&note.event);
            self.run.findings.see_event(&note.event);
            self.run.used_seed |= matches!(note.event, Event::UsedSeed);
            self.state.has_dependents |=
                matches!(note.event, Event::FirstDependent);
            self.running = note.task.or(self.running);
            // What the kernel does about a deadlock is no part of the run.
            if self.run.ending.is_some() {
                continue;
            }
            self.run.ending = self.blame.see(note, &self.names);
            if let Some(recorder) = &mut self.recorder {
                let place_of = |task, cause: &str| {
                    self.blame.place_of(task, cause).map(Into::into)
                };
                recorder.see(note, &mut printed, &self.names, place_of);
            }
        }
        if let (Some(recorder), Some(task)) = (&mut self.recorder, self.running)
        {
            recorder.print(task, &printed, &self.names);
        }
        Ok(())
    }

    /// Returns what is new, if the run is traced.
    fn read_output(&mut self) -> Result<String, Unfit> {
        let start = self.bytes_printed;
        let end = self.process.output.length()?.min(MAX_OUTPUT_BYTES);
        self.bytes_printed = end;
        if let Some(task) = self.running.filter(|_| start < end) {
            self.last_printed.insert(task, self.state.steps);
        }
        match self.recorder {
            Some(_) => Ok(self.process.output.text(start, end)?),
            None => Ok(String::new()),
        }
    }

    /// The program has stopped, and may have no step left, or have reached a limit.
    fn end_if_over(&mut self) -> Result<(), Unfit> {
        if self.is_over() {
            return Ok(());
        }
        let taken = self.taken().len();
        let limits = Limits { max_steps: self.step_limit, ..self.limits };
        let mut limit = limits.reached(&self.state, taken);
        if taken.is_multiple_of(STEPS_BETWEEN_MEASURES)
            && self.process.is_flooded()?
        {
            limit = Some(Cause::Output);
        }
        if self.state.offers.is_empty() {
            let snapshots = self.snapshots()?;
            self.run.ending = Some(Ending::deadlock(&snapshots, &self.names));
        } else if let Some(cause) = limit {
            let snapshots = self.snapshots()?;
            self.cut(cause, &snapshots);
        }
        Ok(())
    }

    fn cut(&mut self, cause: Cause, snapshots: &[Snapshot]) {
        // Only at a cut that `trace` would make too is it too late to handle a failure.
        let is_final = match cause {
            Cause::Steps => self.step_limit >= self.limits.max_steps,
            Cause::Output => true,
            Cause::Time => false,
        };
        let ending = match self.failure_never_returned(snapshots) {
            Some(failure) if is_final => failure,
            _ => Ending::cut(self.state.steps, cause, snapshots, &self.names),
        };
        self.run.ending.get_or_insert(ending);
    }

    /// A failure that its master has had long enough to return. A task that has
    /// slept meanwhile, or has been kept back, might still let that master end.
    fn failure_never_returned(&self, snapshots: &[Snapshot]) -> Option<Ending> {
        let BodyFailure { step, description, .. } =
            self.blame.unreturned_failure()?;
        let grace = self.limits.steps_to_return_failure();
        let long_ago = self.state.steps.checked_sub(grace)?;
        let is_yet_to_move = |it: &Snapshot| {
            it.last_step < long_ago
                && self.state.enabled().any(|offer| offer.step.task == it.task)
        };
        (*step <= long_ago && !snapshots.iter().any(is_yet_to_move))
            .then(|| Ending::Failure(format!("{description}{NOT_RETURNED}")))
    }

    fn exit(&mut self, status: ExitStatus) -> Result<(), Unfit> {
        self.see(&[])?;
        if self.process.is_flooded()? {
            self.cut(Cause::Output, &[]);
            return Ok(());
        }
        let said = self.process.errors.last_words()?;
        // It has ended in its prefix, before it has offered anything.
        if self.state.offers.is_empty() && !self.taken().is_empty() {
            self.run.has_diverged = true;
            return Ok(());
        }
        if self.running.is_none() && self.taken().is_empty() {
            return Err(Unfit::ended_early(status, &said));
        }
        // An exit stops every other task, so it conflicts with all their steps.
        self.footprint.clear();
        if self.state.has_dependents {
            self.run.findings.may_interrupt = true;
            let access = Access::Write;
            self.footprint.push(Touch { resource: Resource::Program, access });
        }
        self.state.offers.clear();
        let ending =
            self.blame.judge_exit(status, self.running, &said, &self.names);
        self.run.ending.get_or_insert(ending);
        Ok(())
    }
}
