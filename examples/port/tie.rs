//! Two requests with the same stamp. Free threads tie only by chance, so this
//! carries the two messages by hand, between sites that have no threads.

use lamport_rendezvous::protocol::{Rules, Site};

fn main() {
    let mut sites = [Site::new(1, 2), Site::new(2, 2)];

    // Site 2 asks first, but site 1 asks before it can know that.
    let mut requests = vec![];
    for site in sites.iter_mut().rev() {
        site.demande(&mut |message, j| requests.push((message, j)));
        println!("site {} asks with stamp {}", site.me, site.time_logique);
    }

    for (request, j) in requests {
        let site = &mut sites[j - 1];
        site.recoit(request, &mut |_quittance, _| {});
        let outcome = if site.sc_accorde { "is granted" } else { "must wait" };
        println!("site {j} sees the other request, and {outcome}");
    }
}
