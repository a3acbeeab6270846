//! What a site is told before it starts.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind};
use std::net::{SocketAddr, TcpListener, ToSocketAddrs};

use super::hello::Hello;
use super::line::{HEARTBEAT, MAX_LINE};
use super::{Failure, Limits};
use crate::protocol::SiteId;
use crate::text::quote;

/// Each peer costs two sockets and two threads.
const MAX_PEERS: usize = 64;

#[derive(Clone, Debug)]
pub struct Plan {
    pub me: SiteId,
    /// Every site's `HOST:PORT`, site 1's first.
    pub peers: Vec<String>,
    pub group: String,
    pub limits: Limits,
}

impl Plan {
    pub(super) fn hello(&self) -> Hello {
        Hello {
            site: self.me,
            token: RandomState::new().hash_one(self.me),
            group: self.group.clone(),
            peers: self.peers.clone(),
        }
    }

    /// Refuses what could never make a network.
    pub fn check(&self) -> Result<(), Failure> {
        self.own_address()?;
        let bad = |why| Err(Failure::BadPlan(why));
        if self.peers.len() > MAX_PEERS {
            return bad(format!("a network has at most {MAX_PEERS} sites"));
        }
        let least = 2 * HEARTBEAT;
        if self.limits.silence < least {
            return bad(format!("the limit on silence is at least {least:?}"));
        }
        if !is_word(&self.group) {
            let group = quote(&self.group);
            return bad(format!("the group must be one word, not {group}"));
        }
        for (j, address) in (1..).zip(&self.peers) {
            if !is_address(address) {
                return bad(format!(
                    "site {j}'s address is {}; write HOST:PORT, as in \
                     127.0.0.1:7001, with a port from 1 to 65535",
                    quote(address)
                ));
            }
            let same = |other: &String| other.eq_ignore_ascii_case(address);
            if let Some(i) = self.peers[..j - 1].iter().position(same) {
                let i = i + 1;
                return bad(format!("sites {i} and {j} both have {address}"));
            }
        }
        let longest = Hello { token: u64::MAX, ..self.hello() };
        if longest.to_string().len() >= MAX_LINE {
            return bad(format!(
                "the group word and the peer list must fit in a line of \
                 {MAX_LINE} bytes"
            ));
        }
        Ok(())
    }

    /// Takes this site's own address, and no other.
    pub fn listen(&self) -> Result<TcpListener, Failure> {
        let (me, address) = (self.me, self.own_address()?);
        bind(address).map_err(|error| {
            let why = match error.kind() {
                ErrorKind::AddrInUse => format!(
                    "the port is in use. Is another site {me} running? If \
                     not, choose another port, in everybody's list"
                ),
                ErrorKind::AddrNotAvailable => format!(
                    "that is not an address of this machine. Is {me} your \
                     own number?"
                ),
                // Windows sets whole ranges aside, and Unix those below 1024.
                ErrorKind::PermissionDenied => "the system reserves that \
                    port. Choose another, in everybody's list"
                    .to_owned(),
                _ => error.to_string(),
            };
            let text = format!("site {me} cannot listen on {address}: {why}");
            Failure::CannotListen(error.kind(), text)
        })
    }

    pub(super) fn others(&self) -> impl Iterator<Item = SiteId> {
        (1..=self.peers.len()).filter(|&j| j != self.me)
    }

    fn own_address(&self) -> Result<&String, Failure> {
        let (me, n) = (self.me, self.peers.len());
        self.peers.get(me.wrapping_sub(1)).ok_or_else(|| {
            Failure::BadPlan(format!(
                "there is no site {me}: the peer list, which includes this \
                 site, has sites 1 to {n}"
            ))
        })
    }
}

/// If a name has two addresses, a second copy of the site must not get the
/// second one.
fn bind(address: &str) -> io::Result<TcpListener> {
    let first = address.to_socket_addrs()?.min_by_key(SocketAddr::is_ipv6);
    TcpListener::bind(first.as_slice())
}

fn is_word(text: &str) -> bool {
    !text.is_empty()
        && !text.contains(|c: char| c.is_whitespace() || c.is_control())
}

fn is_address(text: &str) -> bool {
    text.rsplit_once(':').is_some_and(|(host, port)| {
        is_word(host)
            && !host.contains([',', '/'])
            && port.parse::<u16>().is_ok_and(|port| port > 0)
    })
}
