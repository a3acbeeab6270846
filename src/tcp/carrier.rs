//! Calls the site's `recoit`, and knows when the run is over.

use std::collections::BTreeSet;
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, select_biased};

use super::gather::Links;
use super::line::{Line, Unread};
use super::outgoing::{Outgoing, close_all};
use super::watched::Local;
use super::{Failure, News};
use crate::port::{Call, call};
use crate::protocol::{Message, SiteId};

pub struct Carrier {
    me: SiteId,
    links: Links,
    /// Dropping it ends the site.
    recoit: Sender<Call<Message>>,
    /// The sites that have said `done`, this one included.
    done: BTreeSet<SiteId>,
    /// How many links to us have been read to their end.
    ended: usize,
    asking: bool,
    user_done: bool,
}

impl Carrier {
    pub fn new(
        me: SiteId,
        links: Links,
        recoit: Sender<Call<Message>>,
    ) -> Self {
        let (done, ended) = (BTreeSet::new(), 0);
        Self { me, links, recoit, done, ended, asking: false, user_done: false }
    }

    pub fn run(
        &mut self,
        early: Vec<News>,
        news: &Receiver<News>,
        local: &Receiver<Local>,
    ) -> Result<(), Failure> {
        early.into_iter().try_for_each(|item| self.hear(item))?;
        while !self.all_done() || self.ended < self.links.len() {
            select_biased! {
                recv(local) -> item => self.see(item.unwrap_or(Local::Stop))?,
                recv(news) -> item => {
                    self.hear(item.or(Err(Failure::Stopped))?)?;
                }
            }
        }
        Ok(())
    }

    /// Ends the site, then gives the last lines `time` to leave.
    pub fn end(self, failure: Option<&Failure>, time: Duration) {
        drop(self.recoit);
        let farewell = failure.and_then(Failure::farewell);
        close_all(self.links.values(), farewell, time);
    }

    fn see(&mut self, item: Local) -> Result<(), Failure> {
        match item {
            Local::Asked => self.asking = true,
            Local::Left => self.asking = false,
            Local::UserDone => self.user_done = true,
            Local::Stop => return Err(Failure::Stopped),
        }
        // `done` must not overtake the last LIBERE.
        if self.user_done && !self.asking && !self.done.contains(&self.me) {
            self.links.values().for_each(|link| link.send(Line::Done));
            self.note_done(self.me);
        }
        Ok(())
    }

    fn hear(&mut self, item: News) -> Result<(), Failure> {
        match item {
            News::Said(emetteur, Line::Message(msg_type, estampille)) => {
                let message = Message { msg_type, estampille, emetteur };
                call(&self.recoit, message).or(Err(Failure::Stopped))?;
            }
            News::Said(j, Line::Done) => self.note_done(j),
            News::Said(j, line) => Failure::heed(line, j, self.me)?,
            News::Ended(j, Unread::Closed | Unread::Silent(_))
                if self.done.contains(&j) && self.done.contains(&self.me) =>
            {
                self.ended += 1;
            }
            News::Ended(j, why) => {
                return Err(Failure::Lost(j, why.to_string()));
            }
            // Everybody is here, so we hang up on any other caller.
            _ => {}
        }
        Ok(())
    }

    /// Each REQUETE came before its sender's `done`, and has been answered. So
    /// after the last `done` we have nothing more to send.
    fn note_done(&mut self, j: SiteId) {
        if self.done.insert(j) && self.all_done() {
            self.links.values().for_each(Outgoing::close);
        }
    }

    fn all_done(&self) -> bool {
        self.done.len() > self.links.len()
    }
}
