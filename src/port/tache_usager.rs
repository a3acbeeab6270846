//! `TacheUsager`, the "user task".

use super::{Error, ExclusionMutuelle, Resource};

/// Enters `rounds` times, and does `work` inside each time.
// ANCHOR: user
pub fn tache_usager(
    // [10]
    site: &ExclusionMutuelle,
    resource: &Resource,
    rounds: u32,
    work: impl Fn(),
) -> Result<(), Error> {
    for _ in 0..rounds {
        site.demande()?; // [12]
        site.attente()?; // [13]
        resource.visit(&work); // [15, 16]
        site.fin()?; // [14]
    }
    Ok(())
}
// ANCHOR_END: user
