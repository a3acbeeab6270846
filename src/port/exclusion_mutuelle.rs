//! The task `ExclusionMutuelle`: four entries and one select loop.

use std::thread::{self, JoinHandle};

use crossbeam_channel::{Receiver, Sender, bounded, never, select_biased};

use super::{Call, Error};
use crate::protocol::{Message, Rules, Sent, SiteId};

/// The entries of one site that its users call. Clones call the same site.
///
/// As in Ada, a call waits for as long as its guard is closed, and the site
/// trusts each user to call `demande`, `attente` and `fin` in that order.
/// [`lock`](Self::lock) keeps the order for you. Every call fails with
/// [`Error::Ended`] once the site has ended, even a call that is waiting.
#[derive(Clone, Debug)]
pub struct ExclusionMutuelle {
    demande: Sender<()>,
    attente: Sender<()>,
    fin: Sender<()>,
}

impl ExclusionMutuelle {
    /// Asks for the critical section, once this site has no request open.
    pub fn demande(&self) -> Result<(), Error> {
        self.demande.send(()).or(Err(Error::Ended))
    }

    /// Waits until the critical section is granted.
    pub fn attente(&self) -> Result<(), Error> {
        self.attente.send(()).or(Err(Error::Ended))
    }

    /// Gives the critical section back.
    pub fn fin(&self) -> Result<(), Error> {
        self.fin.send(()).or(Err(Error::Ended))
    }
}

/// Starts a site. Returns its users' entries, its `recoit` and its thread.
///
/// `sent` must not block. The site ends once nobody can call `recoit`, or
/// another entry whose guard is open, so keep all of them while it is needed.
pub fn spawn(
    mut site: impl Rules + Send + 'static,
    mut sent: impl FnMut(Message, SiteId) + Send + 'static,
) -> (ExclusionMutuelle, Sender<Call<Message>>, JoinHandle<()>) {
    // ANCHOR: entries
    let (call_demande, demande) = bounded(0); // [5]
    let (call_attente, attente) = bounded(0); // [6]
    let (call_fin, fin) = bounded(0); // [7]
    let (call_recoit, recoit) = bounded(0); // [8]

    let thread = thread::spawn(move || {
        // [4]
        let entries = (demande, attente, fin, recoit);
        serve(&mut site, entries, &mut sent); // [19]
    });
    // ANCHOR_END: entries
    let users = ExclusionMutuelle {
        demande: call_demande,
        attente: call_attente,
        fin: call_fin,
    };
    (users, call_recoit, thread)
}

type Entries =
    (Receiver<()>, Receiver<()>, Receiver<()>, Receiver<Call<Message>>);

pub(super) fn serve(site: &mut impl Rules, entries: Entries, sent: Sent) {
    let (demande, attente, fin, recoit) = &entries;
    // ANCHOR: select
    let closed = &never();
    let when = |guard, entry| if guard { entry } else { closed };
    loop {
        // [39]
        select_biased! { // [40]
            recv(when(site.may_ask(), demande)) -> call => { // [41, guard]
                let Ok(()) = call else { return };
                site.demande(sent);
            }
            recv(when(site.sc_accorde(), attente)) -> call => { // [50, 50a]
                let Ok(()) = call else { return };
                site.attente();
            }
            recv(when(site.sc_accorde(), fin)) -> call => { // [52, 52a]
                let Ok(()) = call else { return };
                site.fin(sent);
            }
            recv(recoit) -> call => { // [60]
                let Ok(call) = call else { return };
                site.recoit(call.arguments, sent);
                call.reply.send(()).ok(); // [71]
            }
        }
    }
    // ANCHOR_END: select
}
