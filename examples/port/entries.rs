//! The listing's user task, entry by entry.

use lamport_rendezvous::{Error, Network};

fn main() -> Result<(), Error> {
    let network = Network::new(2);
    let site = network.site(1);

    site.demande()?;
    println!("demande: site 1 has taken the request");
    site.attente()?;
    println!("attente: site 2 has answered, and we are inside");
    site.fin()?;
    println!("fin:     we have left");

    network.end()?;
    if let Err(error) = site.demande() {
        println!("demande, once the network is gone: {error}");
    }
    Ok(())
}
