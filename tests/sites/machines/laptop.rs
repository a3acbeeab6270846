//! A `lamport site` process, with a student at its keyboard.

use std::fs::{self, File};
use std::io::Write;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use support::process::HANG;
use tempfile::NamedTempFile;

use crate::common::command::lamport_command;
use crate::tcp::site::free_addresses;

/// The addresses of one group: free ports on loopback.
pub struct Group(Vec<String>);

impl Group {
    pub fn of(n: usize) -> Self {
        Self((0..n).flat_map(|_| free_addresses::<1>()).collect())
    }

    pub fn site(&self, me: usize) -> Command {
        let mut command = lamport_command();
        command.args(["site", "--me", &me.to_string()]);
        command.args(["--peers", &self.0.join(",")]);
        command
    }

    /// The book gives site 1 the port 7001, and so on.
    pub fn with_the_books_ports(&self, text: &str) -> String {
        let ports = (7001..).zip(&self.0);
        ports.fold(text.to_owned(), |text, (port, address)| {
            text.replace(address, &format!("127.0.0.1:{port}"))
        })
    }
}

pub struct Laptop {
    pub process: Child,
    /// Standard output and standard error, as a terminal mixes them.
    screen: NamedTempFile,
}

impl Laptop {
    pub fn start(command: &mut Command) -> Self {
        let screen = NamedTempFile::new().unwrap();
        let writer = || File::options().append(true).open(&screen).unwrap();
        command.stdin(Stdio::piped()).stdout(writer()).stderr(writer());
        Self { process: command.spawn().unwrap(), screen }
    }

    pub fn screen(&self) -> String {
        fs::read_to_string(&self.screen).unwrap()
    }

    pub fn press_enter(&mut self) {
        writeln!(self.process.stdin.as_ref().unwrap()).unwrap();
    }

    pub fn end_input(&mut self) {
        self.process.stdin.take();
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) {
        self.until(|laptop| {
            let ended = laptop.process.try_wait().unwrap().is_some();
            let screen = laptop.screen();
            assert!(!ended || screen.contains(text), "no `{text}`: {screen}");
            screen.contains(text).then_some(())
        });
    }

    #[track_caller]
    pub fn exit_status(&mut self) -> Option<i32> {
        self.until(|laptop| laptop.process.try_wait().unwrap()).code()
    }

    #[track_caller]
    fn until<T>(&mut self, done: impl Fn(&mut Self) -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            if let Some(result) = done(self) {
                return result;
            }
            assert!(start.elapsed() < HANG, "stuck at: {}", self.screen());
            thread::sleep(Duration::from_millis(10));
        }
    }
}

impl Drop for Laptop {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}
