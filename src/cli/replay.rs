//! `lamport replay`

use std::io::{self, ErrorKind};
use std::path::PathBuf;

use lamport_rendezvous::lab::{
    BUILT_IN, BadInput, MAX_BYTES, OF_PROGRAMS, Program, Replay, Scenario,
    Verdict, built_in, did_you_mean,
};

use super::printer::{Format, print_all};
use super::{Out, Status, Stop, program, read, refuse, say};

const OTHER_RULES: &str = "warning: this run had programs among its sites, and \
    is replayed under the built-in rules. To see what a program did, add \
    --program and its command.";

#[derive(clap::Args)]
pub struct Arguments {
    /// A file, `-` for standard input, or a name from `lamport list`
    scenario: PathBuf,
    /// How to show the trace
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    #[command(flatten)]
    program: program::Argument,
}

impl Arguments {
    pub fn execute(self, out: Out) -> Result<Status, Stop> {
        let scenario =
            self.load().map_err(|bad| refuse(&self.scenario, bad))?;
        let mut caveat = "";
        let verdict = match self.program.with::<Self>(scenario.fault)? {
            Some(program) => self.on_program(out, scenario, &program)?,
            None if scenario.title == OF_PROGRAMS => {
                say(OTHER_RULES);
                caveat = ", under the built-in rules; for the run's own, give --program";
                self.on_threads(out, scenario)?
            }
            None => self.on_threads(out, scenario)?,
        };
        self.format.conclude(out, format!("{verdict}{caveat}"))?;
        Ok(if verdict.0.is_some() { Status::Failure } else { Status::Ok })
    }

    fn on_threads(
        &self,
        out: Out,
        scenario: Scenario,
    ) -> Result<Verdict, Stop> {
        if let Err(bad) = scenario.verdict() {
            // A reader is helped by the steps that led there.
            let possible = scenario.above(bad.line.unwrap_or(0));
            if self.format == Format::Text && !possible.steps.is_empty() {
                play(out, &possible, self.format)?;
            }
            return Err(refuse(&self.scenario, bad));
        }
        play(out, &scenario, self.format)
    }

    /// Played once only, because a program may not do the same twice.
    fn on_program(
        &self,
        out: Out,
        scenario: Scenario,
        program: &Program,
    ) -> Result<Verdict, Stop> {
        let (sites, mut trace) = (program.sites(scenario.sites)?, vec![]);
        let played = scenario.play(sites, |event| trace.push(event));
        let verdict = program
            .behaved()
            .map_err(Stop::from)
            .and(played.map_err(|bad| refuse(&self.scenario, bad)));
        if verdict.is_ok() || self.format == Format::Text && !trace.is_empty() {
            let shown =
                verdict.as_ref().map_or(Verdict(None), |&verdict| verdict);
            print_all(out, self.format, &scenario, trace, shown)?;
        }
        verdict
    }

    /// A file wins over a built-in scenario of the same name.
    fn load(&self) -> Result<Scenario, BadInput> {
        let (path, name) = (&self.scenario, self.scenario.to_string_lossy());
        if let Some(scenario) = built_in(&name).filter(|_| !path.is_file()) {
            return Ok(scenario);
        }
        let explain = |error: io::Error| match error.kind() {
            ErrorKind::NotFound => {
                let names: Vec<_> =
                    BUILT_IN.iter().map(|pair| pair.0).collect();
                let hint = did_you_mean(&name, &names);
                format!("no such file or built-in scenario; {hint}")
            }
            _ => error.to_string(),
        };
        let bad = |error| BadInput { line: None, cause: explain(error) };
        Scenario::parse(&read(path, MAX_BYTES).map_err(bad)?)
    }
}

/// Plays a scenario on threads and prints its trace.
fn play(
    out: Out,
    scenario: &Scenario,
    format: Format,
) -> Result<Verdict, Stop> {
    let replay = Replay::new(scenario).expect("its steps are possible");
    let verdict = replay.verdict;
    print_all(out, format, scenario, replay, verdict).map(|()| verdict)
}
