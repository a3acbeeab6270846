//! One saved log: what a site or a free run printed with `--format json`.

use std::fmt::Display;

use anstream::adapter::strip_str;
use serde_json::Deserializer;

use super::Record;
use crate::input::MAX_STEPS;
use crate::text::printable;

/// Room for the longest scenario of the most sites, in UTF-16.
pub const MAX_LOG_BYTES: usize = 512 << 20;

const STEP: &str = "\"step\"";

pub struct Log {
    pub(super) name: String,
    /// Each step, with the number of its line.
    pub(super) steps: Vec<(usize, Record)>,
    /// The last line, if it stops halfway.
    pub(super) cut_line: Option<usize>,
}

impl Log {
    /// The logs read `earlier` count towards the limit on steps.
    pub fn parse(
        name: &str,
        bytes: &[u8],
        earlier: &[Self],
    ) -> Result<Self, String> {
        if bytes.len() > MAX_LOG_BYTES {
            let limit = MAX_LOG_BYTES >> 20;
            return Err(format!("{name}: a log is at most {limit} MiB"));
        }
        // A scenario's `decode` also replaces look-alike characters, and so
        // could put a bare quote in a program's `state`.
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        // A kill may cut the last character in two.
        let text = text.trim_end_matches(char::REPLACEMENT_CHARACTER);
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let text = strip_str(&text).to_string(); // Takes out colours.

        let mut log = Self { name: name.into(), steps: vec![], cut_line: None };
        log.read(&text, earlier.iter().map(|log| log.steps.len()).sum())?;
        if log.steps.is_empty()
            && log.cut_line.is_none()
            && !text.trim().is_empty()
        {
            let cause = if text.contains(STEP) {
                "the steps here are spread over lines that have a prefix; take \
                 the prefix out, or give each step one line"
            } else {
                "this is not a JSON log, and a text trace cannot be merged; save \
                 what `lamport site` or `lamport run` prints with `--format json`"
            };
            return Err(log.at(1, cause));
        }
        Ok(log)
    }

    /// Passes over whatever stands between the objects: a prefix, an array's
    /// commas, the remarks that `2>&1` saves. Steps are numbered, so this
    /// cannot lose one unnoticed.
    fn read(&mut self, mut text: &str, taken: usize) -> Result<(), String> {
        let mut line = 1;
        while let Some(start) = text.find('{') {
            let (before, rest) = text.split_at(start);
            line += before.matches('\n').count();
            let mut objects = Deserializer::from_str(rest).into_iter();
            let end = match objects.next().expect("an object has begun") {
                Ok(record) => {
                    self.add(line, record, taken)
                        .map_err(|e| self.at(line, e))?;
                    objects.byte_offset()
                }
                Err(error) => {
                    let end = rest.find('\n').unwrap_or(rest.len());
                    let (own, later) = rest.split_at(end);
                    let prefix = before.rsplit('\n').next().unwrap_or("");
                    let alone = serde_json::from_str::<Record>(own);
                    let is_last =
                        !later.contains(STEP) && own.starts_with("{\"");
                    if error.is_eof()
                        || is_last && alone.is_err_and(|e| e.is_eof())
                    {
                        self.cut_line = Some(line);
                        break;
                    }
                    if prefix.trim().is_empty() || own.contains(STEP) {
                        return Err(self.at(line, not_a_step(&error)));
                    }
                    end
                }
            };
            line += rest[..end].matches('\n').count();
            text = &rest[end..];
        }
        Ok(())
    }

    fn add(
        &mut self,
        line: usize,
        record: Record,
        taken: usize,
    ) -> Result<(), String> {
        let (step, due) = (record.step, self.steps.len() + 1);
        if step != due {
            let hint = match step {
                1 => "a second log starts here, and needs a file of its own",
                _ => "a log needs all its steps, in order",
            };
            return Err(format!("expected step {due}, not {step}; {hint}"));
        }
        if taken + step > MAX_STEPS {
            return Err(format!(
                "the logs pass {MAX_STEPS} steps here, which is the most that \
                 a scenario has; run fewer rounds, or keep only the first \
                 lines of each log"
            ));
        }
        self.steps.push((line, record));
        Ok(())
    }

    pub(super) fn at(&self, line: usize, cause: impl Display) -> String {
        format!("{}:{line}: {cause}", self.name)
    }
}

fn not_a_step(error: &serde_json::Error) -> String {
    // serde counts lines from the object's start, which would mislead.
    let place = format!(" at line {} column {}", error.line(), error.column());
    let cause = error.to_string().replace(&place, "");
    format!("this is not a step of a JSON trace: {}", printable(&cause))
}
