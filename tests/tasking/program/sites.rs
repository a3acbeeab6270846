//! Two of Lamport's sites on the module, with a protected resource.

#[path = "../../../examples/five_ways/port_rendezvous.rs"]
#[allow(dead_code, reason = "its `main`")]
mod port;

use lamport_rendezvous::lab::{Fault, Faulty};
use lamport_rendezvous::rendezvous::*;

use crate::known::Outcome;

pub fn contend(fault: Option<Fault>) -> Outcome {
    let sites = &[1, 2]
        .map(|me| Task::<port::ExclusionMutuelle>::new(format!("site {me}")));
    let links = &[1, 2].map(port::link);
    let inside = &Protected::<(), u32>::new("resource", 0, |_, _| {});
    let put = |j: usize, item| links[j - 1].procedure(|it| it.push_back(item));
    master(|m| {
        for ((site, link), rules) in
            sites.iter().zip(links).zip(Faulty::sites(2, fault))
        {
            m.start(site, move |me| {
                port::serve(me, rules, &mut |it, j| put(j, Some(it)))
            });
            m.spawn("carrier", move || {
                while let Some(message) = link.call(())? {
                    site.recoit.call(message)?;
                }
                Ok(())
            });
        }
        master(|users| {
            for site in sites {
                users.spawn("user", move || {
                    site.demande.call(())?;
                    site.attente.call(())?;
                    inside.procedure(|users| *users += 1);
                    if inside.procedure(std::mem::take) != 1 {
                        return raise("two users are inside");
                    }
                    site.fin.call(())
                });
            }
            Ok(())
        })?;
        (1..=2).for_each(|j| put(j, None));
        Ok(())
    })
}
