//! A schedule as a text file, and the run that follows it.

use std::collections::HashMap;
use std::fmt;

use super::offers::Offer;
use super::process::Unfit;
use super::run::Run;
use super::story::Ending;
use crate::lab::scenario::{BadInput, MAX_BYTES, MAX_STEPS, decode};
use crate::text::printable;

#[derive(Clone, Default)]
pub struct Schedule {
    pub seed: u64,
    /// Each step, and the line of the file that it stands on.
    pub steps: Vec<(usize, String)>,
}

impl Schedule {
    pub fn new(seed: u64, steps: impl IntoIterator<Item = String>) -> Self {
        Self { seed, steps: (3..).zip(steps).collect() }
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, BadInput> {
        if bytes.len() > MAX_BYTES {
            let cause = format!("a schedule has at most {MAX_BYTES} bytes");
            return Err(BadInput { line: None, cause });
        }
        let text = decode(bytes);
        let (mut seed, mut steps) = (None, vec![]);
        for (line, text) in (1..).zip(text.lines()) {
            let bad = |cause: &str| BadInput {
                line: Some(line),
                cause: cause.into(),
            };
            let code = text.split('#').next().unwrap_or_default();
            match Vec::from_iter(code.split_whitespace())[..] {
                [] => {}
                _ if code.contains('\u{1b}') => {
                    return Err(bad("this line has a terminal's colour codes"));
                }
                // A task that is named `seed` has a verb after its name.
                [word, number]
                    if word.eq_ignore_ascii_case("seed")
                        && !number.starts_with(char::is_alphabetic) =>
                {
                    if seed.is_some() || !steps.is_empty() {
                        return Err(bad("`seed` comes once, before any step"));
                    }
                    let not_a_number =
                        |_| bad("a seed is a whole number from 0 up");
                    seed = Some(number.parse().map_err(not_a_number)?);
                }
                _ if steps.len() == MAX_STEPS => {
                    return Err(bad(&format!(
                        "a schedule has at most {MAX_STEPS} steps"
                    )));
                }
                ref words => steps.push((line, words.join(" "))),
            }
        }
        Ok(Self { seed: seed.unwrap_or_default(), steps })
    }
}

impl fmt::Display for Schedule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(
            f,
            "# A step a line. After the last, the run goes on by default."
        )?;
        writeln!(f, "seed {}", self.seed)?;
        self.steps.iter().try_for_each(|(_, step)| writeln!(f, "{step}"))
    }
}

/// A line as it is compared. Names keep their case, so only in them can it tell
/// two steps apart.
fn loosely(line: &str) -> String {
    decode(line.as_bytes()).to_lowercase()
}

impl Run<'_> {
    /// Takes the schedule's steps. A task takes a quiet step by itself, unless a
    /// line still to come names it. Returns the index of each step that
    /// does not fit, with the reason.
    pub fn follow(
        &mut self,
        schedule: &Schedule,
        skips_misfits: bool,
    ) -> Result<Vec<(usize, String)>, Unfit> {
        let mut to_come: HashMap<_, usize> = HashMap::new();
        for (_, step) in &schedule.steps {
            *to_come.entry(loosely(step)).or_default() += 1;
        }
        let mut misfits = vec![];
        for (index, (_, step)) in schedule.steps.iter().enumerate() {
            let is_unnamed = |run: &Self, offer: &Offer| {
                let cast = &run.stage.cast;
                run.is_beginning(offer)
                    || cast.is_quiet(offer)
                        && to_come
                            .get(&loosely(&cast.line(offer)))
                            .is_none_or(|&n| n == 0)
            };
            while self.goes_on() && self.take_if(is_unnamed)? {}
            if self
                .ending
                .as_ref()
                .is_some_and(|ending| *ending != Ending::Well)
            {
                break;
            }
            match self.find(step) {
                Ok(offer) => self.take(&offer)?,
                Err(cause) if skips_misfits => misfits.push((index, cause)),
                Err(cause) => return Ok(vec![(index, cause)]),
            }
            to_come.entry(loosely(step)).and_modify(|n| *n -= 1);
        }
        Ok(misfits)
    }

    fn find(&self, step: &str) -> Result<Offer, String> {
        let shown = printable(step);
        if self.ending.is_some() {
            return Err(format!("the program ends before `{shown}`"));
        }
        let cast = &self.stage.cast;
        let offers = Vec::from_iter(
            self.offers().into_iter().map(|it| (cast.line(&it), it)),
        );
        let mut alike = Vec::from_iter(
            offers.iter().filter(|(line, _)| loosely(line) == loosely(step)),
        );
        if alike.len() > 1 {
            alike.retain(|(_, it)| step.starts_with(cast.label(it.step.task)));
        }
        if let [(_, offer)] = alike[..] {
            return Ok(*offer);
        }
        let possible: String = offers
            .iter()
            .take(12)
            .map(|(line, _)| format!("\n  {line}"))
            .collect();
        Err(format!(
            "`{shown}` is not a step that the program can take here. It can take:{possible}"
        ))
    }
}
