//! The same rules on the `rendezvous` module: a transcription of the Ada.

mod common;

use std::collections::VecDeque;

use lamport_rendezvous::Resource;
use lamport_rendezvous::protocol::{Message, Rules, Sent, Site};
use lamport_rendezvous::rendezvous::*;

// ANCHOR: entries
entries! {
    pub struct ExclusionMutuelle {
        pub demande: Entry, // [5]
        pub attente: Entry, // [6]
        pub fin: Entry, // [7]
        pub recoit: Entry<Message>, // [8]
    }
}
// ANCHOR_END: entries

pub fn serve(
    me: Me<ExclusionMutuelle>,
    mut site: impl Rules,
    sent: Sent,
) -> Result<(), Error> {
    // ANCHOR: select
    loop {
        select! {
            when site.may_ask() => // [guard]
                accept(me.demande) // [41]
                then { site.demande(sent) }
            or when site.sc_accorde() => // [50a]
                accept(me.attente) // [50]
                then { site.attente() }
            or when site.sc_accorde() => // [52a]
                accept(me.fin) // [52]
                then { site.fin(sent) }
            or accept(me.recoit) do |message| { // [60]
                site.recoit(message, sent);
                Ok(())
            } // [71]
            or terminate
        }?; // [72]
    }
    // ANCHOR_END: select
}

/// The FIFO queue into one site. `None` marks its end.
pub type Link =
    Protected<Entry<(), Option<Message>>, VecDeque<Option<Message>>>;

pub fn link(me: usize) -> Link {
    Link::new(format!("link {me}"), VecDeque::new(), |queue, take| {
        take.when(!queue.is_empty(), |()| Ok(queue.pop_front().flatten()));
    })
}

pub fn run(n: usize, rounds: usize, resource: &Resource) -> Result<(), Error> {
    let site = |me| Task::<ExclusionMutuelle>::new(format!("site {me}"));
    let sites: Vec<_> = (1..=n).map(site).collect();
    let links: Vec<_> = (1..=n).map(link).collect();
    let put = |link: &Link, item| link.procedure(|queue| queue.push_back(item));
    let mut sent = |message, j: usize| put(&links[j - 1], Some(message));

    master(|m| {
        for (me, (site, link)) in (1..).zip(sites.iter().zip(&links)) {
            m.start(site, move |own| serve(own, Site::new(me, n), &mut sent));
            m.spawn(format!("carrier {me}"), move || {
                while let Some(message) = link.call(())? {
                    site.recoit.call(message)?;
                }
                Ok(())
            });
        }
        master(|users| {
            for (me, site) in (1..).zip(&sites) {
                users.spawn(format!("user {me}"), move || {
                    for _ in 0..rounds {
                        site.demande.call(())?;
                        site.attente.call(())?;
                        resource.visit(|| {});
                        site.fin.call(())?;
                    }
                    Ok(())
                });
            }
            Ok(())
        })?;
        // The carriers end, and then the sites take `terminate`.
        links.iter().for_each(|link| put(link, None));
        Ok(())
    })
}

fn main() {
    common::run_as_asked(|n, rounds, resource| {
        run(n, rounds, resource).unwrap()
    });
}
