//! `lamport site`

mod keyboard;
mod parent;

use std::net::TcpListener;
use std::panic::resume_unwind;
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError, bounded};
use lamport_rendezvous::lab::{Entry, Event, Observed, Shown, Traced, Trouble};
use lamport_rendezvous::protocol::Site;
use lamport_rendezvous::tcp::{Failure, Node, Plan};
use lamport_rendezvous::{Call, Resource, call, tache_usager};

use super::printer::{Format, Printer};
use super::{Out, Status, Stop, limits, program, say};

/// With `--rounds`, a site says what it waits for after waiting so long.
const LONG_WAIT: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
pub struct Arguments {
    /// This site's number: its place in the list, from 1
    #[arg(long, value_name = "I")]
    me: usize,
    /// Every site's HOST:PORT, this one's too; the same list for everybody
    // The shell splits `A1, A2` into two words.
    #[arg(long, value_name = "A1,A2,…", num_args = 1.., required = true)]
    peers: Vec<String>,
    /// Enter this often. Without it, you are the user, at the keyboard
    #[arg(long, value_name = "R")]
    rounds: Option<u32>,
    /// Let in only sites that give the same word
    #[arg(long, value_name = "WORD", default_value = "default")]
    group: String,
    #[command(flatten)]
    limits: limits::Arguments,
    /// How to show this site's steps
    #[arg(long, default_value = "text", value_parser = Format::text_or_json())]
    format: Format,
    /// For `run --processes`: see `parent`.
    #[arg(long, hide = true)]
    ask_peers: bool,
    /// For `run --processes`, which has no use for each site's remarks.
    #[arg(long, hide = true)]
    only_errors: bool,
    #[command(flatten)]
    program: program::Argument,
}

impl Arguments {
    pub fn execute(self, out: Out) -> Result<Status, Stop> {
        let mut plan = Plan {
            me: self.me,
            peers: addresses(&self.peers.join(" ")),
            group: self.group.clone(),
            limits: self.limits.limits(),
        };
        let listener = if self.ask_peers {
            parent::ask_peers(out, &mut plan, self.rounds.is_some())?
        } else {
            plan.check()?;
            plan.listen()?
        };
        let (me, n) = (plan.me, plan.peers.len());
        let program = if self.only_errors {
            // The parent has warned of any option that stands after the program.
            self.program.with::<()>(None)?
        } else {
            self.program.with::<Self>(None)?
        };
        let outcome = match program {
            None => self.run(out, &plan, listener, Site::new(me, n), || Ok(())),
            Some(program) => {
                let site = program.site(me, n)?;
                self.run(out, &plan, listener, site, || program.behaved())
            }
        };
        match outcome {
            Err(Stop::Network(lost @ Failure::Lost(..))) => {
                say(format_args!("error: {lost}"));
                Ok(Status::Failure)
            }
            outcome => outcome.map(|()| Status::Ok),
        }
    }

    fn run(
        &self,
        out: Out,
        plan: &Plan,
        listener: TcpListener,
        rules: impl Observed + Send + 'static,
        behaved: impl Fn() -> Result<(), Trouble>,
    ) -> Result<(), Stop> {
        // A rendezvous with the printer: a step is in the log before its
        // messages leave, and if it cannot be, they never do.
        let (print, steps) = bounded(0);
        let publish = move |event| {
            if call(&print, event).is_err() {
                resume_unwind(Box::new(()));
            }
        };
        let rules = Traced { rules, publish };
        let remark = |text: &str| {
            if !self.only_errors {
                say(text);
            }
        };
        let node = Node::start(plan, listener, rules, remark)?;
        remark("every site is here");

        let printed = self.serve_user(out, &node, plan.peers.len(), steps);
        if printed.is_err() {
            node.stop();
        }
        let outcome = node.outcome();
        behaved()?;
        printed?;
        outcome?;
        remark("every user is done");
        Ok(())
    }

    /// Starts the user, and prints each step until the site ends.
    fn serve_user<S: Shown>(
        &self,
        out: Out,
        node: &Node,
        n: usize,
        steps: Receiver<Call<Event<S>>>,
    ) -> Result<(), Stop> {
        // A turn of every user is 3N steps here. It only sets column widths.
        let expected = u64::from(self.rounds.unwrap_or(10)) * 3 * n as u64;
        let mut printer = Printer::start(out, self.format, n, expected)?;
        printer.flush()?;
        start_user(node.clone(), self.rounds);
        let mut prompt = keyboard::Prompt::start(self.rounds);
        let mut due = Instant::now() + LONG_WAIT;
        loop {
            match steps.recv_deadline(due) {
                Ok(Call { arguments: event, reply }) => {
                    if !matches!(event.entry, Entry::Recoit(_)) {
                        due = Instant::now() + LONG_WAIT;
                    }
                    prompt.see(&event);
                    printer.print(event)?;
                    printer.flush()?;
                    if self.rounds.is_none() {
                        prompt.say();
                    }
                    reply.send(()).ok();
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
            if Instant::now() >= due {
                due = Instant::now() + LONG_WAIT;
                if !self.only_errors {
                    prompt.say();
                }
            }
        }
        Ok(())
    }
}

/// Nobody joins this thread: it may be reading the keyboard when a peer is
/// lost.
fn start_user(node: Node, rounds: Option<u32>) {
    thread::spawn(move || {
        let outcome = match rounds {
            Some(r) => tache_usager(&node.site, &Resource::default(), r, || {}),
            None => keyboard::user(&node.site),
        };
        outcome.map(|()| node.user_is_done())
    });
}

fn addresses(list: &str) -> Vec<String> {
    list.split(',').map(|address| address.trim().to_owned()).collect()
}
