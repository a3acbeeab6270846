//! The library's way into a network.

use std::{io, thread};

use super::{Failure, Limits, Node, Plan};
use crate::port::Guard;
use crate::protocol::{Site, SiteId};

/// Makes this process site `me` of a network, and returns once every other
/// site has come.
///
/// `peers` has a `HOST:PORT` for each of at most 64 sites, site 1's first, and
/// this site listens on its own. Every site must give the same list and the
/// same `group`, which is one word. The word keeps out accidents and not
/// attackers: nothing is encrypted. The other sites may be `lamport site`
/// commands, whose group is `default` unless they name one.
///
/// ```no_run
/// let peers = ["127.0.0.1:7001", "127.0.0.1:7002"];
/// let member = lamport_rendezvous::join(1, &peers, "default")?;
/// let guard = member.lock()?;
/// println!("no other process is inside");
/// drop(guard);
/// member.leave()?;
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
///
/// | [`io::ErrorKind`] | When |
/// | --- | --- |
/// | `InvalidInput` | The arguments could never make a network. |
/// | `TimedOut` | A site has not come after 60 s, or another site has stopped waiting for it. |
/// | `ConnectionAborted` | A site came and was lost. |
/// | `AddrInUse`, and others | This site cannot listen on its address. |
pub fn join(
    me: SiteId,
    peers: &[impl AsRef<str>],
    group: &str,
) -> io::Result<Member> {
    join_with(me, peers, group, Limits::default())
}

/// [`join`], with other time limits: for a slow machine, or under a debugger.
///
/// ```no_run
/// use std::time::Duration;
/// use lamport_rendezvous::{Limits, join_with};
///
/// let peers = ["127.0.0.1:7001", "127.0.0.1:7002"];
/// let limits = Limits { wait: Duration::from_secs(600), ..Limits::default() };
/// let member = join_with(1, &peers, "default", limits)?;
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
///
/// As for [`join`].
pub fn join_with(
    me: SiteId,
    peers: &[impl AsRef<str>],
    group: &str,
    limits: Limits,
) -> io::Result<Member> {
    let plan = Plan {
        me,
        peers: peers.iter().map(|peer| peer.as_ref().to_owned()).collect(),
        group: group.to_owned(),
        limits,
    };
    plan.check()?;
    let rules = Site::new(me, peers.len());
    Ok(Member(Node::start(&plan, plan.listen()?, rules, |_| {})?))
}

/// This process's site in a network that it has [`join`]ed.
///
/// Dropping it waits as [`leave`](Self::leave) does. In a panic it does not
/// wait, and the other sites lose this one.
#[derive(Debug)]
pub struct Member(Node);

impl Member {
    /// Waits until no other process or thread of the network is inside. Not
    /// re-entrant.
    ///
    /// # Errors
    ///
    /// `ConnectionAborted`, with the site's number in its text, once a site is
    /// lost. That ends the network: nobody can know if that site is inside.
    pub fn lock(&self) -> io::Result<Guard<'_>> {
        self.0.site.lock().map_err(|_| {
            self.0.outcome().err().unwrap_or(Failure::Stopped).into()
        })
    }

    /// Goes on answering the other sites until all have left, because they
    /// cannot enter without this one.
    ///
    /// # Errors
    ///
    /// As for [`lock`](Self::lock).
    pub fn leave(self) -> io::Result<()> {
        self.0.user_is_done();
        Ok(self.0.outcome()?)
    }
}

impl Drop for Member {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.stop();
        } else {
            self.0.user_is_done();
            self.0.outcome().ok();
        }
    }
}
