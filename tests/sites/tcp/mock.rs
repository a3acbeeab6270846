//! A peer whose every line a test chooses.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};

use support::process::{HANG, without_hanging};

use crate::tcp::site::{Site, port};

pub struct Connection(BufReader<TcpStream>);

impl Connection {
    pub fn to(address: &str) -> Self {
        Self::on(TcpStream::connect(address).unwrap())
    }

    fn on(stream: TcpStream) -> Self {
        stream.set_read_timeout(Some(HANG)).unwrap();
        Self(BufReader::new(stream))
    }

    /// The site may hang up before the last byte.
    pub fn says(&mut self, bytes: impl AsRef<[u8]>) {
        self.0.get_mut().write_all(bytes.as_ref()).ok();
    }

    /// The next line, or nothing at the end.
    pub fn line(&mut self) -> String {
        let mut line = String::new();
        self.0.read_line(&mut line).ok();
        line.trim_end().to_owned()
    }

    /// The same, passing over heartbeats.
    pub fn hears(&mut self) -> String {
        std::iter::repeat_with(|| self.line()).find(|l| l != "alive").unwrap()
    }
}

pub fn hello(site: usize, token: u64, peers: &str) -> String {
    format!("lamport 1 site {site} {token} default {peers}\n")
}

/// The last site of a network, linked with one other.
pub struct Mock {
    pub to_site: Connection,
    pub from_site: Connection,
}

impl Mock {
    /// Takes one site's call, and calls it back.
    pub fn meet(listener: &TcpListener, peers: &str) -> (usize, Self) {
        let listener = listener.try_clone().unwrap();
        let call = without_hanging(move || listener.accept().unwrap().0);
        let mut to_site = Connection::on(call);
        let j: usize =
            to_site.line().split(' ').nth(3).unwrap().parse().unwrap();
        let addresses: Vec<_> = peers.split(',').collect();
        let ours = hello(addresses.len(), 7, peers);
        to_site.says(&ours);
        let mut from_site = Connection::to(addresses[j - 1]);
        from_site.says(&ours);
        assert!(from_site.line().starts_with(&format!("lamport 1 site {j} ")));
        (j, Self { to_site, from_site })
    }

    /// Sites 1 to N, and the mock's links with each.
    pub fn among<const N: usize>(options: &str) -> ([Site; N], [Self; N]) {
        let mut sites: [_; N] =
            std::array::from_fn(|i| Site::listening(i + 1, options));
        let (listener, address) = port();
        let real = sites.each_ref().map(|site| &*site.address).join(",");
        let peers = format!("{real},{address}");
        sites.iter_mut().for_each(|site| site.types(&peers));
        let mut mocks = [(); N].map(|()| Self::meet(&listener, &peers));
        mocks.sort_by_key(|&(j, _)| j);
        sites.iter_mut().for_each(|s| s.stderr.shows("every site is here"));
        (sites, mocks.map(|(_, mock)| mock))
    }
}
