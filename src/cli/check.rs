//! `lamport check`

use std::hash::Hash;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use lamport_rendezvous::lab::{
    Check, Event, Fault, Learner, MAX_SITES, Outcome, Referee, Replay, Report,
    Shown, Steps, fault_named,
};
use serde::Serialize;

use super::bounds::{Bounds, list};
use super::printer::{Format, print_all};
use super::{Out, Status, Stop, print_json, program, progress, save, say};

const TRUST: &str = "It trusts the program's `state` lines: two histories with \
    one line count as one state. A spot check found no difference between such.";

#[derive(clap::Args)]
pub struct Arguments {
    /// How many sites. Each asks once, unless --requests has N numbers
    #[arg(long, value_name = "N", value_parser = super::sites())]
    sites: Option<usize>,
    /// How often each site may ask, a number for each [default: 2,2, or what
    /// the fault needs]
    #[arg(long, value_name = "1,1,1", value_parser = parse_requests)]
    requests: Option<Box<[u8]>>,
    /// Check a wrong version, by its name in `lamport list`
    #[arg(long, value_name = "NAME", value_parser = fault_named)]
    fault: Option<Fault>,
    /// Write the counterexample, if there is one, to this file, replacing it
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Give up past this many distinct states [default: what fits in 2 GiB]
    #[arg(long, value_name = "N")]
    max_states: Option<NonZeroUsize>,
    /// How to show the result
    #[arg(long, default_value = "text", value_parser = Format::text_or_json())]
    format: Format,
    #[command(flatten)]
    program: program::Argument,
}

fn parse_requests(list: &str) -> Result<Box<[u8]>, String> {
    let numbers = list.split(',').map(|number| number.trim().parse());
    let requests: Box<[u8]> = numbers.collect::<Result<_, _>>().or(Err(
        "give each site a number from 0 to 255, with commas between: 1,1,1",
    ))?;
    if requests.len() > MAX_SITES {
        return Err(format!("there are at most {MAX_SITES} sites"));
    }
    Ok(requests)
}

/// The keys come out in this order.
#[derive(Serialize)]
struct Json<'a> {
    verdict: &'static str,
    states: usize,
    counterexample: Option<&'a str>,
}

impl Arguments {
    pub fn execute(self, out: Out) -> Result<Status, Stop> {
        let bounds = self.bounds()?;
        let Some(program) = self.program.with::<Self>(self.fault)? else {
            let report = self.explore(Check::new(&bounds.requests, self.fault));
            let trace = match &report.outcome {
                Outcome::Failed(steps) => {
                    let scenario = bounds.scenario(steps);
                    Replay::new(&scenario).expect("a possible run").collect()
                }
                _ => vec![],
            };
            return self.report(out, &bounds, report, trace);
        };
        let learner = Learner::start(&program, &bounds.requests, self.fault)?;
        let mut check = Check::of(learner.world(|site| site), &bounds.requests);
        check.depth_first = false;
        let report = self.explore(check);
        let trace = learner.vouch_for(&report.outcome)?;
        let status = self.report(out, &bounds, report, trace)?;
        if let Status::Ok = status {
            self.format.conclude(out, TRUST)?;
        }
        Ok(status)
    }

    /// `trace` is that of the counterexample, if there is one.
    fn report(
        &self,
        out: Out,
        bounds: &Bounds,
        report: Report,
        trace: Vec<Event<impl Shown>>,
    ) -> Result<Status, Stop> {
        let mut referee = Referee::new(bounds.requests.len());
        let failure = trace.iter().find_map(|event| referee.see(event));
        let (verdict, status) = match report.outcome {
            Outcome::Ok => ("ok", Status::Ok),
            Outcome::Inconclusive => ("inconclusive", Status::Inconclusive),
            Outcome::Livelock(_) => ("livelock", Status::Failure),
            Outcome::Failed(_) => {
                (failure.expect("it fails").name(), Status::Failure)
            }
        };
        let found = bounds.counterexample(&report.outcome);
        let counterexample = found.as_deref();
        // Saved first and reported last: neither failure loses the other copy.
        let saved = save(self.save.as_deref(), counterexample);
        let print = || {
            let (steps, last_line) = match &report.outcome {
                _ if self.format == Format::Json => {
                    let json =
                        Json { verdict, states: report.states, counterexample };
                    return print_json(out, json);
                }
                Outcome::Failed(steps) => (steps, referee.verdict.to_string()),
                Outcome::Livelock(found) => (&found.steps, found.to_string()),
                _ => return Ok(writeln!(out, "{}", bounds.covered(&report))?),
            };
            writeln!(out, "{}", counterexample.unwrap_or_default())?;
            let scenario = bounds.scenario(steps);
            print_all(out, Format::Text, &scenario, trace, referee.verdict)?;
            Ok(writeln!(out, "{last_line}, {bounds}.")?)
        };
        saved.and(print())?;
        if let Some(fewer) = report.livelock_at.as_deref().map(list) {
            say(format_args!(
                "warning: a site can get in only if another asks anew. Check \
                 with --requests {fewer} to see that livelock."
            ));
        }
        if let (Some(path), None) = (&self.save, counterexample) {
            let path = path.display();
            let note = format!(
                "There is no counterexample, so nothing was saved to {path}."
            );
            self.format.conclude(out, note)?;
        }
        Ok(status)
    }

    fn bounds(&self) -> Result<Bounds, Stop> {
        let requests = match (self.sites, self.requests.as_deref()) {
            (Some(n), Some(requests)) if requests.len() != n => {
                return Err(Stop::Refused(format!(
                    "--requests takes one number for each site: it has {}, and \
                     --sites is {n}",
                    requests.len()
                )));
            }
            (_, Some(requests)) => requests.to_vec(),
            (Some(n), None) => vec![1; n],
            (None, None) => {
                self.fault.map_or(&[2, 2][..], Fault::requests).to_vec()
            }
        };
        Ok(Bounds { requests, fault: self.fault })
    }

    fn explore<R>(&self, mut check: Check<R>) -> Report
    where
        R: Steps + Clone + Eq + Hash + Send + Sync + 'static,
    {
        if let Some(limit) = self.max_states {
            check.max_states = limit.get();
        }
        let template = "{human_pos} states (the limit is {human_len})";
        let mut show = progress::counter(template, check.max_states as u64);
        check.run(|states| show(states as u64))
    }
}
