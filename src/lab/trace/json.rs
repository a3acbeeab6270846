//! The trace for programs: one JSON object a step.

use serde::{Deserialize, Serialize};

use super::{Event, Shown};
use crate::lab::world::Entry;
use crate::protocol::{MsgType, Site, SiteId, Stamp};

/// The keys come out in this order.
#[derive(Serialize, Deserialize)]
pub struct Line {
    pub step: usize,
    pub site: SiteId,
    pub entry: String,
    pub received: Option<Stamped>,
    pub sent: Vec<Stamped>,
    pub clock: Option<Stamp>,
    pub file: Option<Vec<Stamped>>,
    pub granted: bool,
    /// Only a program's site has this key.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<Option<String>>,
}

/// A slot, or a message with its other end.
#[derive(Serialize, Deserialize)]
pub struct Stamped {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<SiteId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<SiteId>,
    pub kind: String,
    pub stamp: Stamp,
}

fn stamped(kind: MsgType, stamp: Stamp) -> Stamped {
    Stamped { from: None, to: None, kind: kind.to_string(), stamp }
}

impl<S: Shown> Event<S> {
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
        let file = |site: &Site| {
            let slots = site.file.slots().iter();
            slots.map(|s| stamped(s.msg_type, s.estampille)).collect()
        };
        let line = Line {
            step,
            site: self.site.me(),
            entry: self.entry.name().to_owned(),
            received,
            sent: sent.collect(),
            clock: self.site.variables().map(|site| site.time_logique),
            file: self.site.variables().map(file),
            granted: self.site.granted(),
            state: S::IS_PROGRAM.then(|| self.site.state().map(str::to_owned)),
        };
        serde_json::to_string(&line).expect("plain data")
    }
}
