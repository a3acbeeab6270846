//! A `lamport site` for each site, on loopback.

use std::env;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{self, Child, Command, ExitStatus, Stdio};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crossbeam_channel::{Receiver, bounded, never};
use lamport_rendezvous::lab::Record;
use lamport_rendezvous::protocol::SiteId;

use super::Arguments;
use crate::cli::{Status, Stop, say};

pub enum News {
    Step(Record),
    /// This site's log has ended.
    End(SiteId),
}

/// A site stops when its input ends, so none outlives us, however we end.
/// They are not `Tethered`: a killed site could not end its own program.
pub struct Children {
    sites: Vec<Child>,
    /// For each site, the thread that returns its error message.
    errors: Vec<Option<JoinHandle<Option<String>>>>,
    news: Receiver<News>,
}

impl Children {
    pub fn start(run: &Arguments) -> Result<Self, Stop> {
        // Bounded, so a slow reader slows the run and memory stays flat.
        let (reporter, news) = bounded(1024);
        let mut children = Self { sites: vec![], errors: vec![], news };
        for me in 1..=run.sites {
            let mut child = spawn(run, me).map_err(|error| {
                Stop::Refused(format!("cannot start site {me}: {error}"))
            })?;
            let stderr = child.stderr.take().expect("piped");
            children.errors.push(Some(thread::spawn(|| error_in(stderr))));
            children.sites.push(child);
        }

        // Each site takes a free port and tells us; then we tell them all.
        let mut peers = vec![];
        for me in 1..=run.sites {
            let log = children.sites[me - 1].stdout.take().expect("piped");
            let mut lines = BufReader::new(log).lines().map_while(Result::ok);
            let Some(address) = lines.next() else {
                children.wait_for(me)?;
                return Err(Stop::Lost(format!("site {me} did not start")));
            };
            peers.push(address);
            let reporter = reporter.clone();
            thread::spawn(move || {
                // Only a site that is killed leaves half a line.
                let steps =
                    lines.map_while(|line| serde_json::from_str(&line).ok());
                let mut news = steps.map(News::Step).chain([News::End(me)]);
                news.try_for_each(|news| reporter.send(news).ok())
            });
        }
        let peers = peers.join(",") + "\n";
        for child in &mut children.sites {
            // If it has ended, its status tells us more than this error would.
            let input = child.stdin.as_mut().expect("piped");
            input.write_all(peers.as_bytes()).ok();
        }
        Ok(children)
    }

    pub fn news(&self, patience: Duration) -> Option<News> {
        self.news.recv_timeout(patience).ok()
    }

    /// Fails if this site is the cause of a failure. If it has only lost a
    /// peer, it returns what the site said of that.
    pub fn wait_for(&mut self, site: SiteId) -> Result<Option<String>, Stop> {
        let status = wait(&mut self.sites[site - 1])?;
        let lost = Stop::Lost(format!("lost site {site}: it ended ({status})"));
        let Some(code @ 0..=2) = status.code() else { return Err(lost) };
        let reader = self.errors[site - 1].take().expect("one end a site");
        match reader.join().expect("it only copies lines") {
            _ if code == Status::Ok as i32 => Ok(None),
            // On Windows, a site that is killed has status 1 and says nothing.
            None => Err(lost),
            Some(e) if code == Status::BadInput as i32 => Err(Stop::Refused(e)),
            error => Ok(error),
        }
    }
}

impl Drop for Children {
    fn drop(&mut self) {
        // Frees a site that is waiting to print a step.
        self.news = never();
        self.sites.iter_mut().for_each(ask_to_stop);
        for child in &mut self.sites {
            wait(child).ok();
        }
    }
}

/// On this signal a site ends its program too, even one that hangs.
#[cfg(unix)]
fn ask_to_stop(child: &mut Child) {
    use nix::sys::signal::{Signal, kill};
    if let Ok(None) = child.try_wait() {
        let id = nix::unistd::Pid::from_raw(child.id() as i32);
        kill(id, Signal::SIGTERM).ok();
    }
}

#[cfg(not(unix))]
fn ask_to_stop(child: &mut Child) {
    child.stdin = None;
}

/// `Child::wait` alone would close the input, and so cut the site short.
fn wait(child: &mut Child) -> io::Result<ExitStatus> {
    let _input = child.stdin.take();
    child.wait()
}

fn spawn(run: &Arguments, me: SiteId) -> io::Result<Child> {
    let peers = vec!["127.0.0.1:0"; run.sites].join(",");
    let mut command = Command::new(env::current_exe()?);
    command
        .args(["site", "--me", &me.to_string()])
        .args(["--ask-peers", "--only-errors", "--peers", &peers])
        .args(["--group", &format!("run{}", process::id())])
        .args(["--rounds", &run.rounds.to_string(), "--format", "json"])
        .args(["--wait", &run.limits.wait.to_string()])
        .args(["--silence", &run.limits.silence.to_string()])
        .args(["--program-wait", &run.program.program_wait.to_string()]);
    if !run.program.program.is_empty() {
        command.arg("--program").args(&run.program.program);
    }
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    command.stderr(Stdio::piped()).spawn()
}

/// Passes on what a site's program writes for debugging. The site's own error
/// is held back, as one failure makes every site report one.
fn error_in(stderr: impl Read) -> Option<String> {
    const ERRORS: [&str; 2] = ["error: site ", "error: lost site "];
    let lines = BufReader::new(stderr).split(b'\n').map_while(Result::ok);
    let mut lines =
        lines.map(|line| String::from_utf8_lossy(&line).into_owned());
    while let Some(line) = lines.next() {
        if ERRORS.iter().any(|start| line.starts_with(start)) {
            let first = line.replacen("error: ", "", 1);
            return Some(lines.fold(first, |all, line| all + "\n" + &line));
        }
        say(line);
    }
    None
}
