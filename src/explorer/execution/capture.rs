//! What a program writes. It goes to a file, since a full pipe would stall it.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};

use crate::text::printable;

/// A run that has printed this much is cut.
pub const MAX_OUTPUT_BYTES: u64 = 10_000_000;
pub const MAX_OUTPUT: &str = "10 MB";

/// How much of standard error is shown.
const LAST_LINES: usize = 8;
const LAST_BYTES: u64 = 2000;

pub struct Capture {
    /// Each has a position of its own.
    writer: File,
    reader: File,
}

impl Capture {
    pub fn new() -> io::Result<Self> {
        let file = tempfile::NamedTempFile::new()?;
        Ok(Self { reader: file.reopen()?, writer: file.into_file() })
    }

    /// Empties the file, for the next run to write to.
    pub fn reset(&mut self) -> io::Result<File> {
        if self.length()? > 0 {
            self.writer.set_len(0)?;
            self.writer.rewind()?;
        }
        self.writer.try_clone()
    }

    pub fn length(&self) -> io::Result<u64> {
        Ok(self.reader.metadata()?.len())
    }

    pub fn text(&self, start: u64, end: u64) -> io::Result<String> {
        let mut bytes = vec![];
        if start < end {
            (&self.reader).seek(SeekFrom::Start(start))?;
            (&self.reader).take(end - start).read_to_end(&mut bytes)?;
        }
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// Its last lines, to follow a message about standard error.
    pub fn last_words(&self) -> io::Result<String> {
        let end = self.length()?;
        let text = self.text(end.saturating_sub(LAST_BYTES), end)?;
        let lines = Vec::from_iter(text.lines().map(printable));
        let last = &lines[lines.len().saturating_sub(LAST_LINES)..];
        if last.is_empty() {
            return Ok(String::new());
        }
        Ok(format!("\n  Its standard error ends:\n    {}", last.join("\n    ")))
    }
}
