//! Stands between a student's rules and the checker, and trusts them in
//! nothing.

use lamport_rendezvous::lab::{Entry, Outbox, Steps};
use lamport_rendezvous::protocol::{Message, SiteId};

use crate::watchdog::catch;

/// More messages than this in one step come from a loop with no end.
pub const FLOOD: usize = 100;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Watched<R> {
    pub rules: R,
    me: SiteId,
    n: usize,
    /// The messages that one request may cost, for each other site.
    per_peer: usize,
    asking: bool,
    granted: bool,
    /// The requests made so far.
    pub asked: usize,
    /// The messages sent so far, if they are counted.
    pub sent: Option<usize>,
    /// The first thing that this site did wrong.
    pub offence: Option<String>,
}

impl<R> Watched<R> {
    /// The messages that this site's requests have paid for.
    pub fn allowance(&self) -> usize {
        self.asked * self.per_peer * (self.n - 1)
    }
}

impl<R: Steps> Watched<R> {
    pub fn new(rules: R, me: SiteId, n: usize, per_peer: usize) -> Self {
        let mut site = Self {
            rules,
            me,
            n,
            per_peer,
            asking: false,
            granted: false,
            asked: 0,
            sent: Some(0),
            offence: None,
        };
        site.watch(Self::read_guards);
        site
    }

    fn watch(&mut self, action: impl FnOnce(&mut Self) -> Result<(), String>) {
        if self.offence.is_none() {
            let offence = catch(|| action(self)).and_then(|done| done).err();
            let offence = offence.map(with_hint);
            self.offence = offence.map(|why| format!("site {} {why}", self.me));
        }
    }

    fn inspect(&self, message: Message, to: SiteId) -> Result<(), String> {
        let Message { msg_type, emetteur, .. } = message;
        let wrong = if to == self.me {
            "to itself".to_owned()
        } else if !(1..=self.n).contains(&to) {
            format!("to site {to}, but sites count from 1 to {}", self.n)
        } else if emetteur != self.me {
            format!("whose `emetteur`, the sender, is {emetteur}")
        } else {
            return Ok(());
        };
        Err(format!("sends a {msg_type} {wrong}"))
    }

    fn read_guards(&mut self) -> Result<(), String> {
        self.granted = self.asking && self.rules.is_granted();
        match (self.asking, self.rules.can_ask()) {
            (false, false) => {
                Err("has no request open, yet `may_ask` is false".into())
            }
            (true, true) => {
                Err("has a request open, yet `may_ask` is true".into())
            }
            _ => Ok(()),
        }
    }
}

/// Rust's words for a slot 0, or one past the end, do not name the cause.
fn with_hint(offence: String) -> String {
    let signs = ["subtract with overflow", "index out of bounds"];
    if !signs.iter().any(|sign| offence.contains(sign)) {
        return offence;
    }
    format!(
        "{offence}\nIs a site's number out of range? Sites count from 1: they \
         are `1..=n`, not `0..n`.\n`file[j]` counts from 1 too, but a `Vec` or \
         a slice counts from 0."
    )
}

impl<R: Steps> Steps for Watched<R> {
    fn can_ask(&self) -> bool {
        !self.asking
    }

    fn is_granted(&self) -> bool {
        self.granted
    }

    fn step(&mut self, entry: Entry<Message>) -> Outbox {
        match entry {
            Entry::Demande => {
                self.asking = true;
                self.asked += 1;
            }
            Entry::Fin => self.asking = false,
            Entry::Attente | Entry::Recoit(_) => {}
        }
        let mut passed = Outbox::new();
        self.watch(|site| {
            let outbox = site.rules.step(entry);
            if outbox.len() > FLOOD {
                return Err(format!("sends over {FLOOD} messages in one step"));
            }
            for (message, to) in outbox {
                site.inspect(message, to)?;
                site.sent = site.sent.map(|sent| sent + 1);
                passed.push((message, to));
            }
            site.read_guards()
        });
        passed
    }

    fn is_broken(&self) -> bool {
        self.rules.is_broken()
    }
}
