//! A schedule as a text file.

mod line;

use std::fmt;

pub use line::{Line, is_implicit};

use crate::input::{BadInput, MAX_BYTES, MAX_STEPS, decode};

#[derive(Clone, Default)]
pub struct Schedule {
    pub seed: u64,
    pub steps: Vec<String>,
    /// Where each step stands, in a schedule that was read from a file.
    pub line_numbers: Vec<usize>,
}

impl Schedule {
    pub fn new(seed: u64, steps: Vec<String>) -> Self {
        Self { seed, steps, line_numbers: vec![] }
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, BadInput> {
        if bytes.len() > MAX_BYTES {
            let cause = format!("a schedule has at most {MAX_BYTES} bytes");
            return Err(BadInput { line: None, cause });
        }
        let text = decode(bytes);
        let mut seed = None;
        let mut steps = vec![];
        let mut line_numbers = vec![];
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
                ref words => {
                    steps.push(words.join(" "));
                    line_numbers.push(line);
                }
            }
        }
        Ok(Self { seed: seed.unwrap_or_default(), steps, line_numbers })
    }
}

impl fmt::Display for Schedule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(
            f,
            "# A step a line. After the last, the run goes on by default."
        )?;
        writeln!(f, "seed {}", self.seed)?;
        self.steps.iter().try_for_each(|step| writeln!(f, "{step}"))
    }
}
