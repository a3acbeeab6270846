//! Reads `errata.toml`, and puts a mistake back into our Ada.

use regex::Regex;
use serde::Deserialize;

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Typo,
    Gap,
    Logic,
    NotABug,
}

/// The head of `errata.toml` explains each field.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Erratum {
    pub id: String,
    pub kind: Kind,
    pub lines: Vec<u32>,
    pub listing: String,
    pub summary: String,
    pub ada: String,
    pub rust: Option<String>,
    #[serde(default)]
    pub edits: Vec<(String, String)>,
    #[serde(default)]
    pub trap: bool,
    pub run: Option<String>,
}

pub fn parse(text: &str) -> Result<Vec<Erratum>, toml::de::Error> {
    #[derive(Deserialize)]
    struct File {
        erratum: Vec<Erratum>,
    }
    toml::from_str(text).map(|file: File| file.erratum)
}

impl Erratum {
    /// Whether the edits give the listing's own text, and not a reader's fix.
    pub fn is_in_listing(&self) -> bool {
        self.kind != Kind::NotABug && !self.trap
    }

    /// Where what GNAT made of the altered program is kept.
    pub fn recording(&self) -> Option<String> {
        let path = format!("original/recordings/errata/{}.txt", self.id);
        (!self.edits.is_empty()).then_some(path)
    }

    /// `source` with the edits made, and their `«` and `»` still in it.
    pub fn alter(&self, source: &str) -> Result<String, String> {
        let mut source = source.to_owned();
        for (ours, faulty) in &self.edits {
            let words: Vec<_> =
                ours.split_whitespace().map(regex::escape).collect();
            let pattern = Regex::new(&words.join(r"(?:\s|--.*\n)+")).unwrap();
            let found: Vec<_> = pattern.find_iter(&source).collect();
            let [place] = found[..] else {
                let (id, times) = (&self.id, found.len());
                return Err(format!("{id}: `{ours}` matches {times} times"));
            };
            // Keeps the later lines' numbers, for GNAT's messages.
            let breaks = |text: &str| text.matches('\n').count();
            let lost = breaks(place.as_str()).saturating_sub(breaks(faulty));
            let replacement = faulty.clone() + &"\n".repeat(lost);
            source.replace_range(place.range(), &replacement);
        }
        Ok(source)
    }
}
