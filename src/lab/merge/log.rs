//! One saved log: what a site or a free run printed with `--format json`.

use std::fmt::Display;

use super::Record;
use crate::lab::scenario::MAX_STEPS;
use crate::lab::trace::printable;

/// Room for the longest scenario of the most sites, in UTF-16.
pub const MAX_LOG_BYTES: usize = 512 << 20;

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
        let text = text.replace("\r\n", "\n");
        let lines = text.split(['\n', '\r']).map(str::trim);
        let lines = (1..).zip(lines).filter(|(_, text)| !text.is_empty());
        // `2>&1` saves a site's remarks too. Steps are numbered, so skipping
        // other lines cannot lose one unnoticed.
        let mut objects =
            lines.clone().filter(|(_, text)| text.starts_with('{')).peekable();

        let mut log = Self { name: name.into(), steps: vec![], cut_line: None };
        if let (None, Some((line, _))) = (objects.peek(), lines.clone().next())
        {
            let cause = "this is not a JSON log, and a text trace cannot be \
                merged; save what `lamport site` or `lamport run` prints with \
                `--format json`";
            return Err(log.at(line, cause));
        }
        let taken: usize = earlier.iter().map(|log| log.steps.len()).sum();
        while let Some((line, text)) = objects.next() {
            let added = match Record::parse(text) {
                Ok(record) => log.add(line, record, taken),
                Err(error) if error.is_eof() && objects.peek().is_none() => {
                    log.cut_line = Some(line);
                    Ok(())
                }
                Err(error) => Err(not_a_step(&error)),
            };
            added.map_err(|cause| log.at(line, cause))?;
        }
        Ok(log)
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
    // serde saw this line alone, so its own line number would mislead.
    let cause = error.to_string().replace(" at line 1 column ", " at column ");
    format!("this is not a step of a JSON trace: {}", printable(&cause))
}
