//! Seeded scripts for a few tasks and two protected objects.

use fastrand::Rng;

/// Entry `.1` of task `.0`, or of the object if that is `None`.
pub type Target = (Option<usize>, usize);

#[derive(Clone, Debug)]
pub enum Act {
    /// With a limit in milliseconds.
    Call(Target, Option<u64>),
    Select {
        open: [bool; 2],
        body: Body,
        or: Or,
    },
    Delay(u64),
    Add,
    Look,
    Count(Target),
    Status(usize),
    Abort(usize),
    DelayThenAbort(u64, Box<Act>),
    CallThenAbort(Target, Box<Act>),
    /// A master of its own, with one task that does the first act while the
    /// master's body does the second.
    Spawn(Box<Act>, Option<Box<Act>>),
    /// Inside one object, reads the other and then writes it. With `true` the
    /// object that has the entries is the outer one.
    Nest(bool),
    /// Looks at the object until its stock is not empty, at most so often.
    Poll(usize),
    /// Does the act with a variable whose destructor calls that entry.
    Borrow(Target, Box<Act>),
}

#[derive(Clone, Debug)]
pub enum Body {
    None,
    Does(Option<Box<Act>>),
    Fails,
    /// With `abort`, or without.
    Requeues(Target, bool),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Or {
    Nothing,
    Else,
    Delay(u64),
    /// One that is relative, and one that is counted from the start of the run.
    TwoDelays(u64, u64),
    Terminate,
}

#[derive(Debug)]
pub struct Script {
    pub tasks: Vec<Vec<Act>>,
    /// The last task has a master of its own, inside that of the others.
    pub is_nested: bool,
    /// What the masters' body does once it has started them, and after the inner.
    pub main: [Vec<Act>; 2],
    /// Where the object's second entry sends a call.
    pub relay: Option<(Target, bool)>,
}

struct Writer {
    rng: Rng,
    tasks: usize,
    has: Has,
}

/// Most scripts lack some constructs, so that the search takes its shortcuts.
#[derive(Clone, Copy)]
struct Has {
    limits: bool,
    objects: bool,
    counts: bool,
    requeues: bool,
    aborts: bool,
}

/// `size` is the number of acts.
pub fn script(seed: u64, size: usize) -> Script {
    let mut rng = Rng::with_seed(seed);
    let tasks = if size > 4 && rng.bool() { 3 } else { 2 };
    let has_all = rng.u8(..5) == 0;
    let [limits, objects, counts, requeues, aborts] =
        [2, 2, 4, 4, 3].map(|odds| rng.u8(..odds) == 0 || has_all);
    let has = Has { limits, objects, counts, requeues, aborts };
    let mut w = Writer { rng, tasks, has };
    let mut acts = vec![vec![]; tasks + 2];
    for n in 0..size {
        let who = if n < tasks { n } else { w.below(tasks + 2) };
        acts[who].push(w.act(who, 2));
    }
    let main = [acts.remove(tasks), acts.remove(tasks)];
    let relay = has.requeues.then(|| ((Some(w.below(tasks)), 0), w.rng.bool()));
    Script { tasks: acts, is_nested: w.below(3) == 0, main, relay }
}

impl Writer {
    /// Draws a `u8`, which is the same on every machine.
    fn below(&mut self, n: usize) -> usize {
        self.rng.u8(..n as u8).into()
    }

    fn time(&mut self) -> u64 {
        self.below(4) as u64
    }

    /// The first task serves more than the others.
    fn other(&mut self, me: usize) -> usize {
        let task = self.below(self.tasks + 1) % self.tasks;
        if task == me { (me + 1) % self.tasks } else { task }
    }

    fn target(&mut self, me: usize) -> Target {
        let task =
            (!self.has.objects || self.below(3) > 0).then(|| self.other(me));
        (task, self.below(4) / 3)
    }

    fn act(&mut self, me: usize, depth: usize) -> Act {
        let Has { limits, objects, counts, aborts, .. } = self.has;
        loop {
            return match self.below(25) {
                0..3 if me != 0 => Act::Call(self.target(me), None),
                3..6 if limits => Act::Call(self.target(me), Some(self.time())),
                6..12 if me == 0 => self.select(me, depth),
                6..8 if me < self.tasks => self.select(me, depth),
                12 => Act::Delay(self.time()),
                13 if objects => Act::Add,
                14 if objects => Act::Look,
                15 if counts => Act::Count(self.target(self.tasks)),
                16 if counts => Act::Status(self.other(me)),
                17 if aborts => Act::Abort(self.other(me)),
                18 if aborts && depth > 0 => Act::DelayThenAbort(
                    self.time(),
                    self.act(me, depth - 1).into(),
                ),
                19 if aborts && depth > 0 => Act::CallThenAbort(
                    self.target(me),
                    self.act(me, depth - 1).into(),
                ),
                20 if depth > 0 => {
                    // No index is its own, so the new task accepts nothing.
                    let child = self.act(self.tasks, depth - 1).into();
                    let body = self.rng.bool().then(|| self.act(me, 0).into());
                    Act::Spawn(child, body)
                }
                21 | 22 if objects => Act::Nest(self.below(4) > 0),
                23 if objects => Act::Poll(2 + self.below(2)),
                24 if aborts && depth > 0 => {
                    Act::Borrow(self.target(me), self.act(me, depth - 1).into())
                }
                _ => continue,
            };
        }
    }

    fn select(&mut self, me: usize, depth: usize) -> Act {
        let body = match self.below(8) {
            0..3 if self.has.requeues => {
                Body::Requeues(self.target(self.tasks), self.rng.bool())
            }
            3 if depth > 0 => Body::Does(Some(self.act(me, 0).into())),
            4 => Body::Fails,
            5 => Body::None,
            _ => Body::Does(None),
        };
        let or = match self.below(7) {
            6 if self.has.limits => Or::TwoDelays(self.time(), self.time()),
            0 if self.has.limits => Or::Else,
            1 | 2 if self.has.limits => Or::Delay(self.time()),
            3 => Or::Nothing,
            _ => Or::Terminate,
        };
        Act::Select { open: [self.below(6) > 0, self.rng.bool()], body, or }
    }
}
