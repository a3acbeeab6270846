//! The same rules on tokio, whose tasks share a few threads.

mod common;

use lamport_rendezvous::protocol::{Message, Rules, Site, SiteId};
use lamport_rendezvous::{Error, Resource};
use tokio::runtime::Runtime;
use tokio::sync::mpsc::{
    UnboundedReceiver, UnboundedSender, unbounded_channel,
};
use tokio::sync::oneshot;
use tokio::task::JoinSet;

// ANCHOR: call
/// The arguments, and the way to let the caller go.
type Call<T> = (T, oneshot::Sender<()>);
pub type Entry<T = ()> = UnboundedSender<Call<T>>;

pub async fn call<T>(entry: &Entry<T>, arguments: T) -> Result<(), Error> {
    let (reply, done) = oneshot::channel();
    entry.send((arguments, reply)).or(Err(Error::Ended))?;
    done.await.or(Err(Error::Ended))
}
// ANCHOR_END: call

/// The side of a site's entries from which they are accepted.
pub struct Own {
    pub demande: UnboundedReceiver<Call<()>>,
    pub attente: UnboundedReceiver<Call<()>>,
    pub fin: UnboundedReceiver<Call<()>>,
    pub recoit: UnboundedReceiver<Call<Message>>,
}

/// Returns `demande`, `attente` and `fin`, then `recoit`, then the site's side.
pub fn entries() -> ([Entry; 3], Entry<Message>, Own) {
    let (call_demande, demande) = unbounded_channel(); // [5]
    let (call_attente, attente) = unbounded_channel(); // [6]
    let (call_fin, fin) = unbounded_channel(); // [7]
    let (call_recoit, recoit) = unbounded_channel(); // [8]
    let own = Own { demande, attente, fin, recoit };
    ([call_demande, call_attente, call_fin], call_recoit, own)
}

/// `sent` is generic, as a `&mut dyn FnMut` could not move between threads.
pub async fn serve(
    me: &mut Own,
    mut site: impl Rules,
    mut sent: impl FnMut(Message, SiteId),
) {
    // ANCHOR: select
    loop {
        tokio::select! {
            biased;
            Some(((), reply)) = me.demande.recv(), // [41]
            if site.may_ask() => { // [guard]
                reply.send(()).ok();
                site.demande(&mut sent);
            }
            Some(((), reply)) = me.attente.recv(), // [50]
            if site.sc_accorde() => { // [50a]
                reply.send(()).ok();
                site.attente();
            }
            Some(((), reply)) = me.fin.recv(), // [52]
            if site.sc_accorde() => { // [52a]
                reply.send(()).ok();
                site.fin(&mut sent);
            }
            Some((message, reply)) = me.recoit.recv() => { // [60]
                site.recoit(message, &mut sent);
                reply.send(()).ok(); // [71]
            }
            else => return,
        }
    }
    // ANCHOR_END: select
}

async fn network(n: usize, rounds: usize, resource: &'static Resource) {
    // The FIFO queue into each site. `None` marks its end.
    let (links, queues): (Vec<_>, Vec<_>) =
        (0..n).map(|_| unbounded_channel()).unzip();
    let (mut users, mut others) = (JoinSet::new(), JoinSet::new());
    for (me, mut link) in (1..).zip(queues) {
        let ([demande, attente, fin], recoit, mut own) = entries();
        let links = links.clone();
        let sent = move |message, j: usize| {
            links[j - 1].send(Some(message)).ok(); // Fails only at the end.
        };
        let site = Site::new(me, n);
        others.spawn(async move { serve(&mut own, site, sent).await });
        others.spawn(async move {
            while let Some(Some(message)) = link.recv().await {
                call(&recoit, message).await.unwrap();
            }
        });
        users.spawn(async move {
            for _ in 0..rounds {
                call(&demande, ()).await.unwrap();
                call(&attente, ()).await.unwrap();
                resource.visit(|| {});
                call(&fin, ()).await.unwrap();
            }
        });
    }
    users.join_all().await;
    // The carriers end, and then nobody can call the sites.
    links.iter().for_each(|link| link.send(None).unwrap());
    others.join_all().await;
}

/// A spawned task may outlive its starter, so it can borrow only for `'static`.
pub fn run(n: usize, rounds: usize, resource: &'static Resource) {
    // The multi-thread runtime, with one thread for each core.
    Runtime::new().unwrap().block_on(network(n, rounds, resource));
}

fn main() {
    common::run_as_asked(run);
}
