//! Reads and shows text that comes from a person, a program or a peer.

use crate::protocol::{MsgType, Stamp};

/// Ada's `Integer'Last`, so that any site can hold any stamp.
pub const MAX_STAMP: Stamp = i32::MAX as Stamp;

/// A kind of message, by its French or its English name, in any case.
pub fn kind_named(word: &str) -> Option<MsgType> {
    match &*word.to_lowercase().replace(['é', 'è', 'ê'], "e") {
        "requete" | "request" => Some(MsgType::Requete),
        "quittance" | "reply" | "receipt" => Some(MsgType::Quittance),
        "libere" | "release" | "released" => Some(MsgType::Libere),
        _ => None,
    }
}

/// Somebody else's text, with all that could steer a terminal spelt out.
pub fn printable(text: &str) -> String {
    let spell = |c: char| match c {
        '"' | '\'' | '\\' => c.to_string(),
        _ => c.escape_debug().to_string(),
    };
    text.chars().map(spell).collect()
}

/// The same for a message: cut short, and between backticks.
pub fn quote(text: &str) -> String {
    let start: String = text.chars().take(60).collect();
    let cut = if start.len() < text.len() { "..." } else { "" };
    format!("`{}{cut}`", printable(&start))
}

/// "1 state", "2 states".
#[cfg(feature = "lab")]
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
