//! `lamport explore`

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use lamport_rendezvous::explorer::*;
use serde::Serialize;

use super::printer::Format;
use super::{Out, Status, Stop, counted, print_json, progress, save, tasking};

#[derive(clap::Args)]
pub struct Arguments {
    /// Write the schedule of a failure or a suspect, if there is one, to this file, replacing it
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Stop searching after this long
    #[arg(long, value_name = "S", default_value = "10", value_parser = seconds)]
    seconds: Duration,
    /// How often a run may give up a wait while another task could still move
    /// [default: 2, and more in a row where a loop retries]
    #[arg(long, value_name = "K")]
    time_outs: Option<usize>,
    /// How to show the result
    #[arg(long, default_value = "text", value_parser = Format::text_or_json())]
    format: Format,
    #[command(flatten)]
    command: tasking::Command,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time =
        text.parse().ok().and_then(|s| Duration::try_from_secs_f64(s).ok());
    time.ok_or("give a number of seconds, such as 60 or 0.5")
}

/// The keys come out in this order.
#[derive(Serialize)]
struct Json<'a> {
    verdict: Verdict,
    runs: usize,
    outputs: &'a BTreeSet<String>,
    counterexample: Option<String>,
    suspects: Vec<SuspectJson<'a>>,
    covered: Option<usize>,
}

#[derive(Serialize)]
struct SuspectJson<'a> {
    task: &'a str,
    doing: &'a str,
    schedule: String,
}

impl Arguments {
    pub fn execute(self, out: Out) -> Result<Status, Stop> {
        let program = self.command.program()?;
        let options = Options {
            max_steps: self.command.max_steps(),
            time_outs: self.time_outs,
            time: self.seconds,
        };
        let mut show = progress::message();
        let found = explore(&program, options, move |so_far| {
            show(progress_line(so_far));
            ControlFlow::Continue(())
        })?;
        // Saved first and reported last: neither failure loses the other copy.
        let schedule = found.schedule().map(Schedule::to_string);
        let saved = save(self.save.as_deref(), schedule.as_deref());
        let report = found.report(options);
        match (self.format, &found.failure) {
            (Format::Json, _) => print_json(out, json(&found))?,
            (_, Some(failure)) => self.show_run(out, failure, &report)?,
            (_, None) => {}
        }
        self.format.conclude(out, report)?;
        if found.suspicion.is_some()
            || found.failure.as_ref().is_some_and(|it| it.replayed.is_some())
        {
            self.format.conclude(out, self.hint())?;
        }
        saved?;
        Ok(match found.verdict() {
            Verdict::Ok => Status::Ok,
            Verdict::Deadlock | Verdict::Failure => Status::Failure,
            Verdict::Inconclusive => Status::Inconclusive,
        })
    }

    fn show_run(
        &self,
        out: Out,
        failure: &Counterexample,
        report: &str,
    ) -> Result<(), Stop> {
        let Some(run) = &failure.replayed else { return Ok(()) };
        if run.trace.rows.len() + failure.schedule.steps.len()
            > tasking::LONG_TABLE
        {
            writeln!(out, "{report}\n")?;
        }
        writeln!(out, "{}", failure.schedule)?;
        Ok(writeln!(out, "{}", table(&run.trace, self.command.extent()))?)
    }

    fn hint(&self) -> String {
        let trace = match &self.save {
            Some(path) => {
                format!("`lamport trace --schedule {}", path.display())
            }
            None => "With `--save FILE`, `lamport trace --schedule FILE".into(),
        };
        let limit = match self.command.max_steps() {
            steps if steps > DEFAULT_MAX_STEPS => {
                format!(" --max-steps {steps}")
            }
            _ => String::new(),
        };
        format!("{trace}{limit} -- COMMAND` shows this run again.")
    }
}

fn progress_line(so_far: &Exploration) -> String {
    let runs = counted(so_far.runs, "run");
    match so_far.covered {
        Some(depth) => {
            format!("{runs}, no failure, and complete to depth {depth}")
        }
        None => format!(
            "{runs}, no failure, and at least {} to go",
            so_far.runs_left
        ),
    }
}

fn json(found: &Exploration) -> Json<'_> {
    let mut suspects = vec![];
    if let Some(suspicion) = &found.suspicion {
        for Suspect { task, doing } in &suspicion.suspects {
            let schedule = suspicion.schedule.to_string();
            suspects.push(SuspectJson { task, doing, schedule });
        }
    }
    Json {
        verdict: found.verdict(),
        runs: found.runs,
        outputs: &found.outputs,
        counterexample: found
            .failure
            .as_ref()
            .map(|it| it.schedule.to_string()),
        suspects,
        covered: found.covered,
    }
}
