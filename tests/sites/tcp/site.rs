//! A `lamport site` process that a test can talk to.

use std::io::{BufRead, BufReader, Read, Write, pipe};
use std::mem::forget;
use std::net::{TcpListener, UdpSocket};
use std::process::{Child, Stdio};
use std::thread;
use std::time::Instant;

use crossbeam_channel::RecvTimeoutError::{Disconnected, Timeout};
use crossbeam_channel::{Receiver, unbounded};
use support::process::{HANG, Ran};

use crate::common::command::{lamport_command, unhurried};

/// Killed when dropped.
pub struct Site {
    pub child: Child,
    pub stdout: Stream,
    pub stderr: Stream,
    pub address: String,
}

impl Site {
    pub fn start(me: usize, peers: &str, options: &str) -> Self {
        Self::spawn(me, peers, options, false)
    }

    /// As on a terminal, `stdout` shows standard error too.
    pub fn on_a_terminal(me: usize, peers: &str, options: &str) -> Self {
        Self::spawn(me, peers, options, true)
    }

    fn spawn(me: usize, peers: &str, options: &str, is_mixed: bool) -> Self {
        let [(stdout, out), (stderr, err)] = [(); 2].map(|()| pipe().unwrap());
        let me = me.to_string();
        let words = ["site", "--me", &me, "--peers", peers].into_iter();
        let child = lamport_command()
            .args(unhurried(words.chain(options.split_whitespace())))
            .stdin(Stdio::piped())
            .stdout(out.try_clone().unwrap())
            .stderr(if is_mixed { out } else { err })
            .spawn()
            .unwrap();
        let [stdout, stderr] = [stdout, stderr].map(Stream::of);
        Self { child, stdout, stderr, address: String::new() }
    }

    /// Takes a free port, and waits for the peer list as a line of input.
    pub fn listening(me: usize, options: &str) -> Self {
        let any = vec!["127.0.0.1:0"; me].join(",");
        let mut site = Self::start(me, &any, &format!("--ask-peers {options}"));
        site.address = site.stdout.lines.recv_timeout(HANG).unwrap();
        site
    }

    pub fn network<const N: usize>(options: [&str; N]) -> [Self; N] {
        Self::several(&options).try_into().ok().unwrap()
    }

    pub fn several(options: &[&str]) -> Vec<Self> {
        let start = |(me, options): (_, &&str)| Self::listening(me, options);
        let mut sites: Vec<_> = (1..).zip(options).map(start).collect();
        let peers: Vec<_> = sites.iter().map(|site| &*site.address).collect();
        let peers = peers.join(",");
        sites.iter_mut().for_each(|site| site.types(&peers));
        sites
    }

    pub fn types(&mut self, line: &str) {
        writeln!(self.child.stdin.as_ref().unwrap(), "{line}").unwrap();
    }

    pub fn end_input(&mut self) {
        self.child.stdin = None;
    }

    /// Waits for it to end by itself.
    pub fn ended(mut self) -> Ran {
        let (stdout, stderr) = (self.stdout.all(), self.stderr.all());
        Ran { status: self.child.wait().unwrap().code(), stdout, stderr }
    }

    /// Waits for it to end with `status` and this error. Returns its steps.
    #[track_caller]
    pub fn fails(self, status: i32, error: &str) -> String {
        let ran = self.ended();
        assert!(ran.stderr.contains(&format!("error: {error}")), "{ran:?}");
        assert_eq!(ran.status, Some(status), "{ran:?}");
        ran.stdout
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

pub struct Stream {
    lines: Receiver<String>,
    seen: String,
}

impl Stream {
    fn of(pipe: impl Read + Send + 'static) -> Self {
        let (sender, lines) = unbounded();
        let mut read = BufReader::new(pipe).lines().map_while(Result::ok);
        thread::spawn(move || read.try_for_each(|line| sender.send(line)));
        Self { lines, seen: String::new() }
    }

    /// Waits until `text` has been printed.
    #[track_caller]
    pub fn shows(&mut self, text: &str) {
        let deadline = Instant::now() + HANG;
        while !self.seen.contains(text) {
            assert!(self.read(deadline), "no {text:?} in:\n{}", self.seen);
        }
    }

    fn all(&mut self) -> String {
        let deadline = Instant::now() + HANG;
        while self.read(deadline) {}
        self.seen.clone()
    }

    fn read(&mut self, deadline: Instant) -> bool {
        match self.lines.recv_deadline(deadline) {
            Ok(line) => self.seen += &(line + "\n"),
            Err(Disconnected) => return false,
            Err(Timeout) => panic!("it hangs after:\n{}", self.seen),
        }
        true
    }
}

/// Holds a free port.
pub fn port() -> (TcpListener, String) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    (listener, address)
}

/// Addresses on which nobody listens yet. They lie below the ports that the
/// system hands out, so no other test can come by one.
pub fn free_addresses<const N: usize>() -> [String; N] {
    // The UDP port of the same number marks one as taken, in every process.
    let claim = |address: &String| UdpSocket::bind(address).map(forget).is_ok();
    // A listener of ours could live on in a child that is just being started.
    let is_free = |address: &String| {
        Site::start(1, address, "--rounds 0").ended().status == Some(0)
    };
    let all = (21_000..22_000).map(|port| format!("127.0.0.1:{port}"));
    let mut free = all.filter(claim).filter(is_free);
    [(); N].map(|()| free.next().expect("a free port"))
}

pub fn entries(log: &str) -> usize {
    log.matches("attente").count()
}
