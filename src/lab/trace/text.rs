//! The trace for people: one aligned line a step.

use super::{Event, Shown};
use crate::lab::world::{Entry, Outbox};
use crate::protocol::{Message, MsgType, Site, Stamp};
use crate::text::printable;

pub const HEADINGS: [&str; 8] =
    ["step", "site", "entry", "received", "sent", "clock", "file", "granted"];

pub const LEGEND: &str = "file: a slot for each site, with a kind \
    (R = REQUETE, Q = QUITTANCE, L = LIBERE) and a stamp";

/// A slot or a message as the [`LEGEND`] spells it: `R3`.
pub fn short_form(kind: MsgType, stamp: Stamp) -> String {
    format!("{kind:.1}{stamp}")
}

/// Lays out rows one at a time, so that a long run can stream.
pub struct Table {
    sites: usize,
    /// The digits of the largest step number or stamp.
    digits: usize,
    /// A program has a `state` in place of `clock` and `file`.
    of_programs: bool,
}

impl Table {
    /// For a run of at most `steps` steps. No clock can be larger than that.
    pub fn new(sites: usize, steps: u64) -> Self {
        Self::of::<Site>(sites, steps)
    }

    pub fn of<S: Shown>(sites: usize, steps: u64) -> Self {
        let digits = steps.to_string().len();
        Self { sites, digits, of_programs: S::IS_PROGRAM }
    }

    pub fn heading(&self) -> String {
        self.line(HEADINGS.map(String::from), "state")
    }

    pub fn row(&self, step: usize, event: &Event<impl Shown>) -> String {
        let state = printable(event.site.state().unwrap_or(""));
        self.line(self.cells(step, event), &state)
    }

    /// What stands under each of the [`HEADINGS`].
    pub fn cells(&self, step: usize, event: &Event<impl Shown>) -> [String; 8] {
        let (from, to) = self.prepositions();
        let said = |m: Message| self.stamped(m.msg_type, m.estampille);
        let received = match event.entry {
            Entry::Demande => String::new(),
            Entry::Attente => ">>> ENTERS".to_owned(),
            Entry::Fin => "<<< LEAVES".to_owned(),
            Entry::Recoit(message) => {
                format!("{} {from} {}", said(message), message.emetteur)
            }
        };
        let sent = match event.sent[..] {
            [(message, _), _, ..] if self.is_broadcast(&event.sent) => {
                format!("{} {to} all", said(message))
            }
            _ => {
                let one = |&(m, j)| format!("{} {to} {j}", said(m));
                event.sent.iter().map(one).collect::<Vec<_>>().join(", ")
            }
        };
        let site = event.site.variables();
        let slots =
            site.iter().flat_map(|site| site.file.slots()).map(|slot| {
                let slot = short_form(slot.msg_type, slot.estampille);
                format!("{slot:0$}", 1 + self.digits)
            });
        [
            step.to_string(),
            event.site.me().to_string(),
            event.entry.name().to_owned(),
            received,
            sent,
            site.map_or(String::new(), |site| site.time_logique.to_string()),
            slots.collect::<Vec<_>>().join(" "),
            if event.site.granted() { "yes" } else { "" }.to_owned(),
        ]
    }

    /// The same message, once to each other site.
    fn is_broadcast(&self, sent: &Outbox) -> bool {
        sent.len() == self.sites - 1
            && sent.is_sorted_by(|a, b| a.0 == b.0 && a.1 < b.1)
    }

    /// Long numbers leave no room for whole words within 100 columns.
    fn is_terse(&self) -> bool {
        self.digits > 4
    }

    fn prepositions(&self) -> (&str, &str) {
        if self.is_terse() { ("<", ">") } else { ("from", "to") }
    }

    fn stamped(&self, kind: MsgType, stamp: Stamp) -> String {
        if self.is_terse() {
            short_form(kind, stamp)
        } else {
            format!("{kind} {stamp}")
        }
    }

    fn line(&self, cells: [String; 8], state: &str) -> String {
        let [step, site, entry, received, sent, clock, file, granted] = cells;
        let (from, to) = self.prepositions();
        // The stamp 0 has one digit of its own.
        let longest =
            self.stamped(MsgType::Quittance, 0).len() + self.digits - 1;
        let number = self.sites.to_string().len();
        let received_width = longest + from.len() + number + 2;
        let all = if self.is_terse() { "all".len() } else { number };
        let sent_width = longest + to.len() + all + 2;
        let file_width = (self.sites * (self.digits + 2) - 1).max(4);
        let mut columns = vec![
            format!("{step:>0$}", self.digits.max(4)),
            format!("{site:>4}"),
            format!("{entry:7}"),
            format!("{received:received_width$}"),
            format!("{sent:sent_width$}"),
        ];
        if self.of_programs {
            columns.extend([format!("{granted:7}"), state.to_owned()]);
        } else {
            let clock = format!("{clock:>0$}", self.digits.max(5));
            columns.extend([clock, format!("{file:file_width$}"), granted]);
        }
        let gap = if self.is_terse() { " " } else { "  " };
        columns.join(gap).trim_end().to_owned()
    }
}
