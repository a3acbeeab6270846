//! A file that a person has saved: its text, its limits, and what is wrong in it.

use std::fmt;

use unicode_normalization::UnicodeNormalization;

/// The most steps in a file.
pub const MAX_STEPS: usize = 100_000;
/// The most bytes in a file.
pub const MAX_BYTES: usize = 4 << 20;

/// Follows a byte-order mark, and replaces what it cannot decode. Look-alike
/// characters become plain ones, and every line ends with `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let text = text.nfkc().collect::<String>().replace("\r\n", "\n");
    text.replace(['\r', '\u{2028}', '\u{2029}'], "\n")
}

/// Why a file cannot be read or played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadInput {
    /// Absent when the file as a whole is the cause.
    pub line: Option<usize>,
    /// What is wrong, in words.
    pub cause: String,
}

impl fmt::Display for BadInput {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for BadInput {}
