//! Prints a trace in the format asked for, as its steps arrive.

use std::fmt::Display;
use std::io::{self, Write};

use clap::ValueEnum;
use clap::builder::styling::{AnsiColor, Style};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use lamport_rendezvous::lab::{
    Entry, Event, LEGEND, MAX_DRAWN_STEPS, Scenario, Shown, Table, Verdict,
    diagram,
};

use super::{Out, Stop};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    /// An aligned line for each step
    Text,
    /// A JSON object for each step
    Json,
    /// A diagram, with time running down
    Svg,
}

impl Format {
    /// Reads the format of a command that draws no diagram.
    pub fn text_or_json() -> impl TypedValueParser<Value = Self> {
        PossibleValuesParser::new(["text", "json"])
            .map(|name| if name == "json" { Self::Json } else { Self::Text })
    }

    /// Prints a closing line where it cannot spoil JSON or SVG.
    pub fn conclude(self, out: Out, line: impl Display) -> io::Result<()> {
        if self == Self::Text {
            return writeln!(out, "{line}");
        }
        out.flush()?;
        writeln!(io::stderr(), "{line}")
    }
}

pub struct Printer<'a, S> {
    out: Out<'a>,
    format: Format,
    sites: usize,
    table: Table,
    step: usize,
    /// Only a diagram needs the whole trace.
    kept: Vec<Event<S>>,
}

impl<'a, S: Shown> Printer<'a, S> {
    pub fn start(
        out: Out<'a>,
        format: Format,
        sites: usize,
        steps: u64,
    ) -> Result<Self, Stop> {
        if format == Format::Svg && steps > MAX_DRAWN_STEPS as u64 {
            return Err(Stop::Refused(too_long(steps)));
        }
        let table = Table::of::<S>(sites, steps);
        if format == Format::Text {
            let bold = Style::new().bold();
            writeln!(out, "{bold}{}{bold:#}", table.heading())?;
        }
        Ok(Self { out, format, sites, table, step: 0, kept: vec![] })
    }

    pub fn print(&mut self, event: Event<S>) -> io::Result<()> {
        self.step += 1;
        match self.format {
            Format::Text => {
                let style = match event.entry {
                    Entry::Attente => AnsiColor::Green.on_default().bold(),
                    Entry::Fin => AnsiColor::Yellow.on_default().bold(),
                    _ => Style::new(),
                };
                let row = self.table.row(self.step, &event);
                writeln!(self.out, "{style}{row}{style:#}")?;
            }
            Format::Json => writeln!(self.out, "{}", event.json(self.step))?,
            // A program may send more than its caller reckoned with.
            Format::Svg if self.step > MAX_DRAWN_STEPS => {
                return Err(io::Error::other(too_long("more")));
            }
            Format::Svg => self.kept.push(event),
        }
        Ok(())
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    pub fn finish(self, title: &str, verdict: Verdict) -> io::Result<()> {
        match self.format {
            Format::Text if S::IS_PROGRAM => writeln!(self.out),
            Format::Text => writeln!(self.out, "\n{LEGEND}"),
            Format::Json => Ok(()),
            Format::Svg => {
                let svg = diagram(title, self.sites, &self.kept, verdict);
                self.out.write_all(svg.as_bytes())
            }
        }
    }
}

fn too_long(steps: impl Display) -> String {
    format!(
        "a diagram shows at most {MAX_DRAWN_STEPS} steps and this trace has \
         {steps}; use --format text or json"
    )
}

/// Prints a trace that is already known.
pub fn print_all(
    out: Out,
    format: Format,
    scenario: &Scenario,
    events: impl IntoIterator<Item = Event<impl Shown>>,
    verdict: Verdict,
) -> Result<(), Stop> {
    let steps = scenario.steps.len() as u64;
    let mut printer = Printer::start(out, format, scenario.sites, steps)?;
    events.into_iter().try_for_each(|event| printer.print(event))?;
    Ok(printer.finish(&scenario.title, verdict)?)
}
