//! The lines between us and a program.

use std::io::{BufRead, Read};

use crate::lab::world::{Entry, Outbox};
use crate::protocol::{Message, MsgType, SiteId, Stamp};
use crate::text::{MAX_STAMP, kind_named, printable, quote};

const MAX_LINE: u64 = 1 << 20;
const MAX_LINES: usize = 10_000;

const EXPECTED: &str = "An answer has any number of `send KIND STAMP to J`, at \
    most one line `state TEXT`, and ends with `granted` or `not granted`. Print \
    debugging lines on standard error.";

const WRAPPED: &str = "Its `state` wraps over several lines, and must be one. \
    In Node, print `JSON.stringify(site)`: `console.log` wraps a long object.";

/// A step as the program reads it.
pub fn question(entry: Entry<Message>) -> String {
    match entry {
        Entry::Recoit(Message { msg_type, estampille, emetteur }) => {
            format!("recoit {msg_type} {estampille} from {emetteur}")
        }
        _ => entry.name().to_owned(),
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answer {
    /// Each kind, stamp and addressee, in the order written.
    pub sends: Vec<(MsgType, Stamp, SiteId)>,
    pub state: Option<String>,
    pub granted: bool,
}

impl Answer {
    /// Reads one answer. If the output ends first, returns its lines so far,
    /// and false.
    pub fn read(output: &mut impl BufRead) -> Result<(Self, bool), String> {
        let (mut answer, mut bytes) = (Self::default(), vec![]);
        for _ in 0..MAX_LINES {
            bytes.clear();
            match output.take(MAX_LINE).read_until(b'\n', &mut bytes) {
                Ok(0) | Err(_) => return Ok((answer, false)),
                Ok(length) if length as u64 == MAX_LINE => {
                    return Err(
                        "wrote 1 MiB with no line end. End each line.".into()
                    );
                }
                Ok(_) => {}
            }
            let (line, _) = encoding_rs::UTF_8.decode_with_bom_removal(&bytes);
            let is_last = answer.add(line.trim()).map_err(|advice| {
                format!("wrote the line {}. {advice}", quote(line.trim()))
            })?;
            if is_last {
                return Ok((answer, true));
            }
        }
        Err(format!(
            "wrote {MAX_LINES} lines and did not end its answer. Look for a \
             loop with no end. {EXPECTED}"
        ))
    }

    /// Returns whether the line ends the answer.
    fn add(&mut self, line: &str) -> Result<bool, String> {
        let (first, rest) =
            line.split_once(char::is_whitespace).unwrap_or((line, ""));
        if first.eq_ignore_ascii_case("state") {
            return match self.state.replace(rest.trim().to_owned()) {
                None => Ok(false),
                Some(_) => {
                    Err("An answer has one `state` line at most.".into())
                }
            };
        }
        let line = line.to_lowercase();
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [] => return Ok(false),
            ["send", kind, stamp, "to", site] => {
                self.sends.push(read_send(kind, stamp, site)?);
                return Ok(false);
            }
            ["granted"] => self.granted = true,
            ["not", "granted"] => self.granted = false,
            _ if self.state.as_deref().is_some_and(is_unfinished) => {
                return Err(WRAPPED.into());
            }
            _ => return Err(EXPECTED.into()),
        }
        Ok(true)
    }

    /// The messages of site `me` of `n`, by ascending addressee.
    pub fn outbox(&self, me: SiteId, n: usize) -> Result<Outbox, String> {
        let mut outbox = Outbox::new();
        for &(msg_type, estampille, to) in &self.sends {
            let advice = if to == me {
                "A site sends nothing to itself: skip your own number."
                    .to_owned()
            } else if !(1..=n).contains(&to) {
                format!("There is no site {to}: sites count from 1 to {n}.")
            } else {
                outbox
                    .push((Message { msg_type, estampille, emetteur: me }, to));
                continue;
            };
            return Err(format!(
                "wrote the line `send {msg_type} {estampille} to {to}`. {advice}"
            ));
        }
        outbox.sort_by_key(|&(_, to)| to);
        Ok(outbox)
    }

    pub fn lines(&self) -> Vec<String> {
        let sends = self
            .sends
            .iter()
            .map(|(kind, stamp, to)| format!("send {kind} {stamp} to {to}"));
        let state =
            self.state.iter().map(|text| format!("state {}", printable(text)));
        let last = if self.granted { "granted" } else { "not granted" };
        sends.chain(state).chain([last.to_owned()]).collect()
    }
}

fn is_unfinished(state: &str) -> bool {
    let count = |brackets: [char; 3]| state.matches(brackets).count();
    state.is_empty() || count(['(', '[', '{']) > count([')', ']', '}'])
}

fn read_send(
    kind: &str,
    stamp: &str,
    site: &str,
) -> Result<(MsgType, Stamp, SiteId), String> {
    let kind =
        kind_named(kind).ok_or("KIND is REQUETE, QUITTANCE or LIBERE.")?;
    let stamp = stamp.parse().ok().filter(|&stamp| stamp <= MAX_STAMP);
    let stamp = stamp
        .ok_or(format!("STAMP is a whole number from 0 to {MAX_STAMP}."))?;
    Ok((kind, stamp, site.parse().or(Err("J is a site's number, from 1."))?))
}
