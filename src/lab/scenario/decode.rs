//! From the bytes of a file that a person saved to plain text.

use unicode_normalization::UnicodeNormalization;

/// Follows a byte-order mark, and replaces what it cannot decode. Look-alike
/// characters become plain ones, and every line ends with `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let text = text.nfkc().collect::<String>().replace("\r\n", "\n");
    text.replace(['\r', '\u{2028}', '\u{2029}'], "\n")
}
