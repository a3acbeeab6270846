//! The same rules on the standard library's channels, which have no select.

mod common;

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, Sender, SyncSender, channel, sync_channel};
use std::thread;

use lamport_rendezvous::protocol::{Message, Rules, Sent, Site};
use lamport_rendezvous::{Error, Resource};

// ANCHOR: call
pub enum Entry {
    Demande,         // [5]
    Attente,         // [6]
    Fin,             // [7]
    Recoit(Message), // [8]
}

/// Sending on it lets the caller go.
type Reply = SyncSender<()>;

pub fn call(site: &Sender<(Entry, Reply)>, entry: Entry) -> Result<(), Error> {
    let (reply, done) = sync_channel(1);
    site.send((entry, reply)).or(Err(Error::Ended))?;
    done.recv().or(Err(Error::Ended))
}

/// Lets the oldest parked caller go, if there is one.
fn accept(parked: &mut VecDeque<Reply>) -> bool {
    parked.pop_front().map(|reply| reply.send(())).is_some()
}
// ANCHOR_END: call

/// A site's one channel, and the callers parked at each guarded entry.
pub struct Own {
    calls: Receiver<(Entry, Reply)>,
    pub demande: VecDeque<Reply>,
    pub attente: VecDeque<Reply>,
    pub fin: VecDeque<Reply>,
}

pub fn entries() -> (Sender<(Entry, Reply)>, Own) {
    let (site, calls) = channel();
    let [demande, attente, fin] = Default::default();
    (site, Own { calls, demande, attente, fin })
}

pub fn serve(me: &mut Own, mut site: impl Rules, sent: Sent) {
    // ANCHOR: select
    let Own { calls, demande, attente, fin } = me;
    loop {
        if site.may_ask() && accept(demande) {
            // [41, guard]
            site.demande(sent);
        } else if site.sc_accorde() && accept(attente) {
            // [50, 50a]
            site.attente();
        } else if site.sc_accorde() && accept(fin) {
            // [52, 52a]
            site.fin(sent);
        } else if let Ok((entry, reply)) = calls.recv() {
            match entry {
                Entry::Demande => demande.push_back(reply),
                Entry::Attente => attente.push_back(reply),
                Entry::Fin => fin.push_back(reply),
                Entry::Recoit(message) => {
                    site.recoit(message, sent); // [60]
                    reply.send(()).ok(); // [71]
                }
            }
        } else {
            return;
        }
    }
    // ANCHOR_END: select
}

pub fn run(n: usize, rounds: usize, resource: &Resource) {
    // The FIFO queue into each site. `None` marks its end.
    let (links, queues): (Vec<_>, Vec<_>) = (0..n).map(|_| channel()).unzip();
    let mut sent = |message, j: usize| {
        links[j - 1].send(Some(message)).ok(); // Fails only at the end.
    };
    thread::scope(|scope| {
        let start = |(me, link): (_, Receiver<_>)| {
            let (site, mut own) = entries();
            let carrier = site.clone();
            scope.spawn(move || serve(&mut own, Site::new(me, n), &mut sent));
            scope.spawn(move || {
                while let Ok(Some(message)) = link.recv() {
                    call(&carrier, Entry::Recoit(message)).unwrap();
                }
            });
            scope.spawn(move || {
                for _ in 0..rounds {
                    call(&site, Entry::Demande).unwrap();
                    call(&site, Entry::Attente).unwrap();
                    resource.visit(|| {});
                    call(&site, Entry::Fin).unwrap();
                }
            })
        };
        let users: Vec<_> = (1..).zip(queues).map(start).collect();
        users.into_iter().for_each(|user| user.join().unwrap());
        // The carriers end, and then nobody can call the sites.
        links.iter().for_each(|link| link.send(None).unwrap());
    });
}

fn main() {
    common::run_as_asked(run);
}
