//! The journal that a program on the `rendezvous` module sends.

use std::collections::HashMap;

use Kind::{Call, Entry, Master, Object, Task};

/// Nanoseconds of virtual time.
pub type Time = u64;

/// A later time is cut down to this, so that no sum overflows an `Instant`.
const END_OF_TIME: Time = Time::MAX / 2;

#[derive(Debug)]
pub enum Event<'a> {
    /// Where the next stop, delay, master or `raise` stands in the source.
    At {
        line: usize,
        file: &'a str,
    },
    /// With the kernel's number, by which it is told to run.
    Task(usize, &'a str),
    Object(&'a str),
    /// It belongs to the task or object that was declared last.
    Entry(&'a str),
    /// The thread that came first is this task.
    First(usize),
    /// A second thread that no master started uses the module.
    Stranger,
    Master,
    Start {
        task: usize,
        master: usize,
    },
    /// The running task has stopped before this step.
    Stop(Op),
    /// The running task has ended, and its thread stops no more.
    Gone,
    /// It asks for a seed, and waits for the answer.
    Seed,
    Delay,
    /// It will sleep until it is rung.
    Block,
    Ring(usize),
    Else,
    Issue,
    Arrive {
        call: usize,
        entry: usize,
    },
    Queue {
        call: usize,
        entry: usize,
    },
    Meet {
        call: usize,
        entry: usize,
    },
    Requeue {
        call: usize,
        may_withdraw: bool,
    },
    Reply(usize),
    Withdraw(usize),
    Refuse(usize, &'a str),
    Enter(usize),
    Read(usize),
    Closed(usize),
    Terminate(usize),
    /// The master's last task has ended.
    Empty(usize),
    Left(usize),
    /// An abortable part begins, with the time of its trigger if that is a delay.
    Part(Option<Time>),
    Parted,
    Fired {
        task: usize,
        depth: usize,
    },
    Aborted {
        task: usize,
        depth: usize,
    },
    Raise(&'a str),
    /// A master's body has failed.
    Falter(usize, &'a str),
    Handled(&'a str),
    Fail(&'a str),
    Deadlock(&'a str),
}

/// What a task is about to do.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Op {
    /// It is not started, or runs, or has ended.
    #[default]
    Nothing,
    Begin,
    /// Go on from a wait, unless it has been aborted.
    Resume,
    /// Go on from a protected procedure, or start a task.
    Return,
    Sleep {
        limit: Option<Time>,
    },
    Call {
        entry: usize,
        limit: Option<Time>,
    },
    /// The call of a `select … then abort`.
    Trigger(usize),
    /// The end of an abortable part.
    Cancel,
    Requeue(usize),
    Select {
        open: Vec<usize>,
        has_else: bool,
        has_terminate: bool,
    },
    Procedure(usize),
    Function(usize),
    Count(usize),
    Status(usize),
    Abort(usize),
    Close(usize),
    Leave,
    End,
}

/// The kernel uses a number again once its record is gone. An [`Event`] counts
/// things in the order of their making instead, tasks and objects together.
#[derive(Default)]
pub struct Numbers {
    current: HashMap<(Kind, usize), usize>,
    made: [usize; 4],
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    Task,
    Entry,
    Call,
    Master,
    Object,
}

/// The words of an event that are still unread.
struct Words<'a, 'n>(&'a str, &'n mut Numbers);

impl<'a> Words<'a, '_> {
    fn make(&mut self, kind: Kind) -> Option<usize> {
        let number = self.number()?;
        let counted = if kind == Object { Task } else { kind };
        let made = &mut self.1.made[counted as usize];
        self.1.current.insert((kind, number), *made);
        *made += 1;
        Some(number)
    }

    fn get(&mut self, kind: Kind) -> Option<usize> {
        let number = self.number()?;
        self.1.current.get(&(kind, number)).copied()
    }

    fn word(&mut self) -> &'a str {
        let (word, rest) = self.0.split_once(' ').unwrap_or((self.0, ""));
        self.0 = rest;
        word
    }

    fn number(&mut self) -> Option<usize> {
        self.word().parse().ok()
    }

    fn time(&mut self) -> Option<Time> {
        let nanos: u128 = self.word().parse().ok()?;
        Some(nanos.min(END_OF_TIME.into()) as Time)
    }
}

pub fn parse<'a>(text: &'a str, numbers: &mut Numbers) -> Option<Event<'a>> {
    let mut w = Words(text, numbers);
    Some(match w.word() {
        "at" => Event::At { line: w.number()?, file: w.0 },
        "task" => Event::Task(w.make(Task)?, w.0),
        "object" => w.make(Object).map(|_| Event::Object(w.0))?,
        "entry" => w.make(Entry).map(|_| Event::Entry(w.0))?,
        "first" => Event::First(w.get(Task)?),
        "stranger" => Event::Stranger,
        "master" => w.make(Master).map(|_| Event::Master)?,
        "start" => Event::Start { task: w.get(Task)?, master: w.get(Master)? },
        "stop" => Event::Stop(parse_op(w)?),
        "gone" => Event::Gone,
        "seed" => Event::Seed,
        "delay" => Event::Delay,
        "block" => Event::Block,
        "ring" => Event::Ring(w.get(Task)?),
        "else" => Event::Else,
        "issue" => w.make(Call).map(|_| Event::Issue)?,
        "arrive" => Event::Arrive { call: w.get(Call)?, entry: w.get(Entry)? },
        "queue" => Event::Queue { call: w.get(Call)?, entry: w.get(Entry)? },
        "meet" => Event::Meet { call: w.get(Call)?, entry: w.get(Entry)? },
        "requeue" => {
            Event::Requeue { call: w.get(Call)?, may_withdraw: w.0 == "1" }
        }
        "reply" => Event::Reply(w.get(Call)?),
        "withdraw" => Event::Withdraw(w.get(Call)?),
        "refuse" => Event::Refuse(w.get(Call)?, w.0),
        "enter" => Event::Enter(w.get(Object)?),
        "read" => Event::Read(w.get(Entry)?),
        "closed" => Event::Closed(w.get(Entry)?),
        "terminate" => Event::Terminate(w.get(Master)?),
        "empty" => Event::Empty(w.get(Master)?),
        "left" => Event::Left(w.get(Master)?),
        "part" => Event::Part(w.time()),
        "parted" => Event::Parted,
        "fired" => Event::Fired { task: w.get(Task)?, depth: w.number()? },
        "aborted" => Event::Aborted { task: w.get(Task)?, depth: w.number()? },
        "raise" => Event::Raise(w.0),
        "falter" => Event::Falter(w.get(Master)?, w.0),
        "handled" => Event::Handled(w.0),
        "fail" => Event::Fail(w.0),
        "deadlock" => Event::Deadlock(w.0),
        _ => return None,
    })
}

fn parse_op(mut w: Words) -> Option<Op> {
    Some(match w.word() {
        "resume" => Op::Resume,
        "return" => Op::Return,
        "sleep" => Op::Sleep { limit: w.time() },
        "call" => Op::Call { entry: w.get(Entry)?, limit: w.time() },
        "trigger" => Op::Trigger(w.get(Entry)?),
        "cancel" => Op::Cancel,
        "requeue" => Op::Requeue(w.get(Entry)?),
        "select" => Op::Select {
            has_else: w.word() == "1",
            has_terminate: w.word() == "1",
            open: std::iter::from_fn(|| w.get(Entry)).collect(),
        },
        "procedure" => Op::Procedure(w.get(Object)?),
        "function" => Op::Function(w.get(Object)?),
        "count" => Op::Count(w.get(Entry)?),
        "status" => Op::Status(w.get(Task)?),
        "abort" => Op::Abort(w.get(Task)?),
        "close" => Op::Close(w.get(Entry)?),
        "leave" => Op::Leave,
        "end" => Op::End,
        _ => return None,
    })
}
