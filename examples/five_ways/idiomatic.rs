//! The same rules as a Rust programmer would wire them. `recoit` is an
//! unbounded channel, so it is the link too: no carrier and no reply.

mod common;

use std::thread;

use crossbeam_channel::{
    Receiver, RecvError, Sender, bounded, never, select_biased, unbounded,
};
use lamport_rendezvous::Resource;
use lamport_rendezvous::protocol::{Message, Rules, Sent, Site};

// ANCHOR: idiomatic
/// Ends when the sending ends of its entries are dropped.
fn serve(
    mut site: Site,
    [demande, attente, fin]: &[Receiver<()>; 3],
    recoit: &Receiver<Message>,
    sent: Sent,
) -> Result<(), RecvError> {
    let closed = &never();
    let when = |guard, entry| if guard { entry } else { closed };
    loop {
        select_biased! {
            recv(when(site.may_ask(), demande)) -> call => {
                call.map(|()| site.demande(sent))?
            }
            recv(when(site.sc_accorde, attente)) -> call => call?,
            recv(when(site.sc_accorde, fin)) -> call => {
                call.map(|()| site.fin(sent))?
            }
            recv(recoit) -> message => site.recoit(message?, sent),
        }
    }
}

pub fn run(n: usize, rounds: usize, resource: &Resource) {
    let (links, recoits): (Vec<Sender<_>>, Vec<_>) =
        (0..n).map(|_| unbounded()).unzip();
    let sent = |message, j: usize| links[j - 1].send(message).unwrap();
    thread::scope(|scope| {
        let start = |(me, recoit)| {
            let [(demande, d), (attente, a), (fin, f)] = [0; 3].map(bounded);
            let (site, mut sent) = (Site::new(me, n), sent);
            scope.spawn(move || serve(site, &[d, a, f], recoit, &mut sent));
            scope.spawn(move || {
                for _ in 0..rounds {
                    demande.send(()).unwrap();
                    attente.send(()).unwrap();
                    resource.visit(|| {});
                    fin.send(()).unwrap();
                }
                (demande, attente, fin)
            })
        };
        let users: Vec<_> = (1..).zip(&recoits).map(start).collect();
        // Keeps every site's entries until the last user is done.
        let _entries: Vec<_> = users.into_iter().map(|u| u.join()).collect();
    });
}
// ANCHOR_END: idiomatic

fn main() {
    common::run_as_asked(run);
}
