//! The trace for programs: one JSON object a step.

use serde::Serialize;

use super::Event;
use crate::lab::world::Entry;
use crate::protocol::{MsgType, SiteId, Stamp};

/// The keys come out in this order.
#[derive(Serialize)]
struct Line {
    step: usize,
    site: SiteId,
    entry: &'static str,
    received: Option<Stamped>,
    sent: Vec<Stamped>,
    clock: Stamp,
    file: Vec<Stamped>,
    granted: bool,
}

/// A slot, or a message with its other end.
#[derive(Serialize)]
struct Stamped {
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<SiteId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    to: Option<SiteId>,
    kind: String,
    stamp: Stamp,
}

fn stamped(kind: MsgType, stamp: Stamp) -> Stamped {
    Stamped { from: None, to: None, kind: kind.to_string(), stamp }
}

impl Event {
    pub fn json(&self, step: usize) -> String {
        let received = match self.entry {
            Entry::Recoit(got) => Some(Stamped {
                from: Some(got.emetteur),
                ..stamped(got.msg_type, got.estampille)
            }),
            _ => None,
        };
        let sent = self.sent.iter().map(|&(message, to)| Stamped {
            to: Some(to),
            ..stamped(message.msg_type, message.estampille)
        });
        let slots = self.site.file.slots().iter();
        let line = Line {
            step,
            site: self.site.me,
            entry: self.entry.name(),
            received,
            sent: sent.collect(),
            clock: self.site.time_logique,
            file: slots.map(|s| stamped(s.msg_type, s.estampille)).collect(),
            granted: self.site.sc_accorde,
        };
        serde_json::to_string(&line).expect("plain data")
    }
}
