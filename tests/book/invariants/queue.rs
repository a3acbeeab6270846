//! The listing's slots beside the paper's queue.

use std::collections::BTreeSet;

use lamport_rendezvous::lab::{Fault, Faulty, World};
use lamport_rendezvous::protocol::MsgType::{Libere, Quittance, Requete};
use lamport_rendezvous::protocol::{Message, Rules, Sent, Site, SiteId, Stamp};

use crate::invariants::search::search;

/// A site that also keeps what the paper keeps.
#[derive(Clone, Hash)]
struct WithQueue {
    rules: Faulty,
    queue: BTreeSet<(Stamp, SiteId)>,
    /// The highest stamp received from each site.
    heard: Vec<Stamp>,
}

impl WithQueue {
    /// The paper's rule 5, with its footnote 6.
    fn paper_grants(&self) -> bool {
        let site: &Site = self.rules.as_ref();
        self.queue.first().is_some_and(|&head| {
            let heard_later = |j: SiteId| head < (self.heard[j - 1], j);
            head.1 == site.me && site.others().all(heard_later)
        })
    }
}

impl Rules for WithQueue {
    fn may_ask(&self) -> bool {
        self.rules.may_ask()
    }

    fn sc_accorde(&self) -> bool {
        self.rules.sc_accorde()
    }

    fn demande(&mut self, sent: Sent) {
        self.rules.demande(sent);
        let site: &Site = self.rules.as_ref();
        self.queue.insert((site.time_logique, site.me));
    }

    fn fin(&mut self, sent: Sent) {
        self.rules.fin(sent);
        let me = self.rules.as_ref().me;
        self.queue.retain(|&(_, owner)| owner != me);
    }

    fn recoit(&mut self, message: Message, sent: Sent) {
        self.rules.recoit(message, sent);
        let Message { msg_type, estampille, emetteur } = message;
        self.heard[emetteur - 1] = estampille.max(self.heard[emetteur - 1]);
        match msg_type {
            Requete => drop(self.queue.insert((estampille, emetteur))),
            Libere => self.queue.retain(|&(_, owner)| owner != emetteur),
            Quittance => {}
        }
    }
}

#[test]
fn the_slots_grant_exactly_when_the_papers_queue_would() {
    let agree = |requests: &[u8], fault| {
        let n = requests.len();
        let sites = Faulty::sites(n, fault).into_iter().map(|rules| {
            WithQueue { rules, queue: BTreeSet::new(), heard: vec![0; n] }
        });
        let states = search(World::new(sites.collect()), requests, |world| {
            let mut sites = world.hosts.iter().map(|host| &host.rules);
            sites.all(|site| site.paper_grants() == site.sc_accorde())
        });
        states.is_some()
    };
    assert!(agree(&[3, 3], None));
    assert!(agree(&[1, 0, 1], None));
    assert!(!agree(&[1, 1], Some(Fault::AckOverwrites)));
}
