//! `lamport explore`

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Duration;

use lamport_rendezvous::lab::tasking::{
    Bounds, Counterexample, DEFAULT_BOUNDS, Ending, Explored, MOST_OUTPUTS,
    explore, table,
};
use serde::Serialize;

use super::printer::Format;
use super::{Out, Status, Stop, counted, print_json, progress, save, tasking};

/// How much of a long run that fails is shown.
const LAST_ROWS: usize = 60;

const PROGRESS: &str = "{human_pos} runs in {elapsed}, and no failure so far";

const UNSEEN: &str = "It cannot see a Mutex, an atomic or a thread that no \
    master started, and does not vary the order in which tasks print.";

const NOT_REPEATED: &str = "the program did not repeat itself on the same \
    schedule: take random numbers from `seed()`, and times from `clock()`";

#[derive(clap::Args)]
pub struct Arguments {
    /// Write the schedule that fails, if there is one, to this file, replacing it
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Stop searching after this long
    #[arg(long, value_name = "S", default_value = "10", value_parser = seconds)]
    seconds: Duration,
    /// How often a run may give up a wait while another task could still move
    #[arg(long, value_name = "K", default_value_t = DEFAULT_BOUNDS.time_outs)]
    time_outs: usize,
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
    verdict: &'static str,
    runs: usize,
    outputs: &'a BTreeSet<String>,
    counterexample: Option<&'a str>,
}

impl Arguments {
    pub fn execute(self, out: Out) -> Result<Status, Stop> {
        let program = self.command.program()?;
        let (max_steps, time_outs) = (self.command.max_steps, self.time_outs);
        let mut count = progress::counter(PROGRESS, 0);
        let (bounds, show) =
            (Bounds { max_steps, time_outs }, move |runs| count(runs as u64));
        let explored = explore(&program, bounds, self.seconds, show)?;
        let (verdict, status) = match &explored.failure {
            Some((Ending::Deadlock(_), _)) => ("deadlock", Status::Failure),
            Some(_) => ("failure", Status::Failure),
            None if explored.is_conclusive() => ("ok", Status::Ok),
            None => ("inconclusive", Status::Inconclusive),
        };
        let schedule = explored
            .failure
            .as_ref()
            .map(|(_, found)| found.schedule.to_string());
        // Saved first and reported last: neither failure loses the other copy.
        let saved = save(self.save.as_deref(), schedule.as_deref());
        if self.format == Format::Json {
            let Explored { runs, ref outputs, .. } = explored;
            let counterexample = schedule.as_deref();
            print_json(out, Json { verdict, runs, outputs, counterexample })?;
        }
        match &explored.failure {
            Some((ending, found)) => self.show_failure(out, ending, found)?,
            None => self.format.conclude(out, self.no_failure(&explored))?,
        }
        saved.map(|()| status)
    }

    fn show_failure(
        &self,
        out: Out,
        ending: &Ending,
        found: &Counterexample,
    ) -> Result<(), Stop> {
        let Some(run) = &found.replayed else {
            let text = format!(
                "{ending}\nIt cannot be shown again, since {NOT_REPEATED}."
            );
            return Ok(self.format.conclude(out, text)?);
        };
        if self.format == Format::Text {
            let first = run.story.rows.len().saturating_sub(LAST_ROWS);
            writeln!(out, "{}", found.schedule)?;
            if first > 0 {
                writeln!(out, "The last {LAST_ROWS} rows of that run:")?;
            }
            writeln!(out, "{}", table(&run.story, first))?;
        }
        self.format.conclude(out, run.ending.as_ref().unwrap_or(ending))?;
        let draw = match &self.save {
            Some(path) => {
                format!("`lamport trace --schedule {}", path.display())
            }
            None => "With `--save FILE`, `lamport trace --schedule FILE".into(),
        };
        let limit = match run.steps >= DEFAULT_BOUNDS.max_steps {
            true => format!(" --max-steps {}", self.command.max_steps),
            false => String::new(),
        };
        let hint = format!("{draw}{limit} -- COMMAND` shows this run again.");
        Ok(self.format.conclude(out, hint)?)
    }

    fn no_failure(&self, explored: &Explored) -> String {
        let runs = counted(explored.runs, "run");
        let mut text = match explored.is_conclusive() {
            true => format!(
                "ok: every schedule ends well ({} in {runs})",
                counted(explored.schedules, "schedule")
            ),
            false => format!("inconclusive: no failure in {runs}, but"),
        };
        let reasons = [
            explored.is_overdue.then(|| {
                format!(
                    "time ran out after {:?}; --seconds gives more",
                    self.seconds
                )
            }),
            explored.cut.as_ref().map(|cut| format!("a run was {cut}")),
            explored.used_seed.then(|| {
                "the program uses `seed()`, and only some seeds were tried"
                    .into()
            }),
            explored.has_diverged.then(|| NOT_REPEATED.into()),
        ];
        text.extend(
            reasons.iter().flatten().map(|reason| format!("\n  {reason}")),
        );
        let outputs = match explored.outputs.len() {
            MOST_OUTPUTS => format!("at least {MOST_OUTPUTS} outputs"),
            count => counted(count, "distinct output"),
        };
        text + &format!(
            "\nIt saw {outputs}. Its bounds: {} and {} in a run.\n{UNSEEN}",
            counted(self.command.max_steps, "step"),
            counted(self.time_outs, "early time-out"),
        )
    }
}
