//! N sites, the links between them, and how they all end.

use std::thread::{self, JoinHandle};

use crossbeam_channel::{Receiver, Sender, unbounded};

use super::{Call, Error, ExclusionMutuelle, call, spawn};
use crate::protocol::{Message, Rules, Site, SiteId};

/// The FIFO queue into one site. `None` marks its end.
type Link = Receiver<Option<Message>>;

/// The sending end of each site's link.
#[derive(Clone, Debug)]
struct Links(Vec<Sender<Option<Message>>>);

impl Links {
    // ANCHOR: sent
    fn sent(&self, message: Message, j: SiteId) {
        // [sent]
        // Fails only once the network is ending.
        self.0[j - 1].send(Some(message)).ok(); // [post]
    }
    // ANCHOR_END: sent
}

// ANCHOR: close
/// The network and each site own one. Whichever goes
/// first, even by a panic, ends all the sites.
#[derive(Debug)]
struct EndAllOnDrop(Links);

impl Drop for EndAllOnDrop {
    fn drop(&mut self) {
        let Links(links) = &self.0;
        for link in links {
            link.send(None).ok(); // [ending]
        }
    }
}
// ANCHOR_END: close

// ANCHOR: carrier
/// Waits for a site's `recoit` in the senders' place.
fn carrier(link: Link, recoit: Sender<Call<Message>>) {
    while let Ok(Some(message)) = link.recv() {
        if call(&recoit, message).is_err() {
            break;
        }
    }
    drop(recoit); // This ends the site.
}
// ANCHOR_END: carrier

const ORDER: &str = "`with_rules` takes the sites in order, site 1 first";

/// Owns the threads of N sites. Dropping it ends and joins them all.
#[derive(Debug)]
pub struct Network {
    running: Option<EndAllOnDrop>,
    /// Kept so that no entry disconnects when a user drops its clone.
    sites: Vec<ExclusionMutuelle>,
    /// Each site's thread, and its carrier's.
    threads: Vec<[JoinHandle<()>; 2]>,
}

impl Network {
    /// Starts sites 1 to `n`.
    pub fn new(n: usize) -> Self {
        // [1]
        Self::with_rules((1..=n).map(|me| Site::new(me, n)).collect())
    }

    /// Starts sites that follow other rules: the first is site 1.
    ///
    /// A site that signs a message with another number panics, which ends the
    /// network: its answers would go astray, and its user wait for ever.
    pub fn with_rules(rules: Vec<impl Rules + Send + 'static>) -> Self {
        // ANCHOR: start
        let (senders, queues): (_, Vec<_>) =
            rules.iter().map(|_| unbounded()).unzip();
        let links = Links(senders);
        let (mut sites, mut threads) = (vec![], vec![]);
        let parts = rules.into_iter().zip(queues);
        for (me, (rules, link)) in (1..).zip(parts) {
            // [each]
            let owned = EndAllOnDrop(links.clone());
            let sent = move |message: Message, j| {
                assert_eq!(message.emetteur, me, "{ORDER}");
                owned.0.sent(message, j);
            };
            let (site, recoit, thread) = spawn(rules, sent); // [new]
            let carry = move || carrier(link, recoit);
            sites.push(site); // [new]
            threads.push([thread, thread::spawn(carry)]);
        }
        // ANCHOR_END: start
        Self { running: Some(EndAllOnDrop(links)), sites, threads }
    }

    /// The entries of site `me`.
    ///
    /// # Panics
    ///
    /// If `me` is not between 1 and N.
    pub fn site(&self, me: SiteId) -> ExclusionMutuelle {
        let n = self.sites.len();
        assert!((1..=n).contains(&me), "no site {me}: sites are 1 to {n}");
        self.sites[me - 1].clone()
    }

    /// Ends every site, as dropping does, and tells if one had panicked.
    /// Messages still in flight may be discarded.
    pub fn end(mut self) -> Result<(), Error> {
        self.join()
    }

    fn join(&mut self) -> Result<(), Error> {
        self.running = None;
        let mut outcome = Ok(());
        for (me, [site, carrier]) in (1..).zip(self.threads.drain(..)) {
            carrier.join().ok();
            outcome = outcome.and(site.join().or(Err(Error::Panicked(me))));
        }
        outcome
    }
}

impl Drop for Network {
    fn drop(&mut self) {
        self.join().ok();
    }
}
