//! How a parent gives its children free ports. If it chose them itself,
//! another process could take one before the child did.

use std::net::TcpListener;
use std::{io, thread};

use lamport_rendezvous::lab::Tethered;
use lamport_rendezvous::tcp::Plan;

use super::addresses;
use crate::cli::{Out, Status, Stop};

/// Listens on port 0, prints the address that this gave, and reads the whole
/// list. If `tethered`, the process ends when its input does, so that it
/// cannot outlive its parent.
pub fn ask_peers(
    out: Out,
    plan: &mut Plan,
    tethered: bool,
) -> Result<TcpListener, Stop> {
    let listener = plan.listen()?;
    writeln!(out, "{}", listener.local_addr()?)?;
    out.flush()?;
    let list = io::stdin().lines().next().and_then(Result::ok);
    plan.peers = addresses(&list.unwrap_or_default());
    plan.check()?;
    if tethered {
        thread::spawn(|| {
            io::copy(&mut io::stdin(), &mut io::sink()).ok();
            Tethered::exit(Status::Failure as i32);
        });
    }
    Ok(listener)
}
