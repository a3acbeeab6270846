//! `lamport check`

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::{fmt, fs};

use clap::ValueEnum;
use lamport_rendezvous::lab::{
    Check, Fault, MAX_SITES, Outcome, Report, Scenario, Step, fault_named,
};
use serde::Serialize;

use super::{Out, Status, Stop, counted, printer, progress, replay};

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
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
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
struct Json {
    verdict: &'static str,
    states: usize,
    counterexample: Option<String>,
}

impl Arguments {
    pub fn execute(self, out: Out) -> Result<Status, Stop> {
        let bounds = self.bounds()?;
        let Report { outcome, states } = self.explore(&bounds);
        let (verdict, status, counterexample) = match outcome {
            Outcome::Ok => ("ok", Status::Ok, None),
            Outcome::Inconclusive => {
                ("inconclusive", Status::Inconclusive, None)
            }
            Outcome::Failed(steps) => {
                let found = bounds.scenario(steps);
                let failed = found.verdict().ok().and_then(|verdict| verdict.0);
                let (_, failure) = failed.expect("a counterexample fails");
                (failure.name(), Status::Failure, Some(found))
            }
        };
        // Saved first and reported last: neither failure loses the other copy.
        let saved = self.save(counterexample.as_ref());
        let printed = match (self.format, &counterexample) {
            (Format::Json, _) => {
                let counterexample = counterexample.map(|c| c.to_string());
                let json = Json { verdict, states, counterexample };
                let json = serde_json::to_string(&json).expect("plain data");
                writeln!(out, "{json}").map_err(Stop::from)
            }
            (Format::Text, Some(found)) => print_failure(out, found, &bounds),
            (Format::Text, None) => print_bounds(out, status, states, &bounds),
        };
        saved.and(printed)?;
        if let (Some(path), Status::Ok | Status::Inconclusive) =
            (&self.save, status)
        {
            let path = path.display();
            let note = format!(
                "There is no counterexample, so nothing was saved to {path}."
            );
            printer::Format::from(self.format).conclude(out, note)?;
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

    fn explore(&self, bounds: &Bounds) -> Report {
        let mut check = Check::new(&bounds.requests, bounds.fault);
        if let Some(limit) = self.max_states {
            check.max_states = limit.get();
        }
        let template = "{human_pos} states (the limit is {human_len})";
        let mut show = progress::counter(template, check.max_states as u64);
        check.run(|states| show(states as u64))
    }

    fn save(&self, counterexample: Option<&Scenario>) -> Result<(), Stop> {
        let (Some(path), Some(scenario)) = (&self.save, counterexample) else {
            return Ok(());
        };
        fs::write(path, scenario.to_string()).map_err(|error| {
            Stop::Refused(format!("cannot save {}: {error}", path.display()))
        })
    }
}

impl From<Format> for printer::Format {
    fn from(format: Format) -> Self {
        match format {
            Format::Text => Self::Text,
            Format::Json => Self::Json,
        }
    }
}

/// What a verdict covers.
struct Bounds {
    requests: Vec<u8>,
    fault: Option<Fault>,
}

impl Bounds {
    fn requests_and_fault(&self) -> String {
        let each: Vec<_> = self.requests.iter().map(u8::to_string).collect();
        let fault = self.fault.map(|fault| format!(" and fault {fault}"));
        format!("with requests {}{}", each.join(","), fault.unwrap_or_default())
    }

    fn scenario(&self, steps: Vec<Step>) -> Scenario {
        let title =
            format!("A shortest failure, {}", self.requests_and_fault());
        Scenario::new(&title, self.requests.len(), self.fault, steps)
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let sites = counted(self.requests.len(), "site");
        write!(f, "for {sites} {}", self.requests_and_fault())
    }
}

fn print_bounds(
    out: Out,
    status: Status,
    states: usize,
    bounds: &Bounds,
) -> Result<(), Stop> {
    let states = counted(states, "state");
    match status {
        Status::Ok => writeln!(
            out,
            "ok: no violation and no deadlock in {states}, {bounds}.\nThat \
             covers every schedule within these bounds. It is no proof for \
             more sites or more requests."
        )?,
        _ => writeln!(
            out,
            "inconclusive: stopped at the limit of {states}, {bounds}.\nAsk \
             for fewer requests, or raise --max-states."
        )?,
    }
    if let [n @ 2..=64] = bounds.requests[..] {
        writeln!(
            out,
            "A lone site has no rival. For {n} sites, write --sites {n}."
        )?;
    }
    Ok(())
}

fn print_failure(
    out: Out,
    scenario: &Scenario,
    bounds: &Bounds,
) -> Result<(), Stop> {
    writeln!(out, "{scenario}")?;
    let verdict = replay::play(out, scenario, printer::Format::Text)?;
    Ok(writeln!(out, "{verdict}, {bounds}.")?)
}
