//! The first line each way on a connection, and who is let in.

use std::fmt;

use super::reader::Reader;
use crate::protocol::SiteId;
use crate::text::quote;

const VERSION: &str = "1";

#[derive(Clone, Debug)]
pub struct Hello {
    pub site: SiteId,
    /// Random, so it tells apart two processes that claim one number.
    pub token: u64,
    pub group: String,
    pub peers: Vec<String>,
}

/// Each error says why the other end is not let in.
impl Hello {
    /// The answer to a stranger, who is not told the group word.
    pub fn refusal() -> String {
        format!("lamport {VERSION} refused")
    }

    /// Reads the hello of a site of our own group.
    pub fn read(&self, link: &mut Reader) -> Result<Self, String> {
        let text = link.read_line().map_err(|why| why.to_string())?;
        let nonsense = || format!("it sent {}, not a hello", quote(&text));
        let other_group = || Err("it has another group word".to_owned());
        match text.split_whitespace().collect::<Vec<_>>()[..] {
            ["lamport", version, ..] if version != VERSION => Err(format!(
                "it speaks version {} of the wire, and this site {VERSION}",
                quote(version)
            )),
            ["lamport", _, "refused"] => other_group(),
            ["lamport", _, "site", site, token, group, peers] => {
                if group != self.group {
                    return other_group();
                }
                Ok(Self {
                    site: site.parse().map_err(|_| nonsense())?,
                    token: token.parse().map_err(|_| nonsense())?,
                    group: group.to_owned(),
                    peers: peers.split(',').map(String::from).collect(),
                })
            }
            _ => Err(nonsense()),
        }
    }

    /// Is `other` another site of the same network?
    pub fn agrees(&self, other: &Self) -> Result<(), String> {
        let (j, n) = (other.site, self.peers.len());
        let mut entries = (1..).zip(self.peers.iter().zip(&other.peers));
        let differs = entries.find(|(_, (a, b))| !a.eq_ignore_ascii_case(b));
        Err(if j == self.site {
            format!("it is site {j} too, and two sites cannot have one number")
        } else if other.peers.len() != n {
            format!(
                "the peer lists disagree: site {j}'s has {} addresses, and \
                 ours {n}",
                other.peers.len()
            )
        } else if let Some((k, (ours, theirs))) = differs {
            format!(
                "the peer lists disagree: site {j} has {} for site {k}, and \
                 we have `{ours}`",
                quote(theirs)
            )
        } else if !(1..=n).contains(&j) {
            format!("it claims to be site {j}, and sites are 1 to {n}")
        } else {
            return Ok(());
        })
    }
}

impl fmt::Display for Hello {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { site, token, group, peers } = self;
        let peers = peers.join(",");
        write!(f, "lamport {VERSION} site {site} {token} {group} {peers}")
    }
}
