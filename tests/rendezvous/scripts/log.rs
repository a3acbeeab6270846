//! Where each call has got to, and what happened since the last event.

use std::mem::take;

#[derive(Default)]
pub struct Log {
    pub calls: Vec<Call>,
    pub notes: String,
    /// The script is over: every body returns.
    pub stopped: bool,
}

#[derive(Default)]
pub struct Call {
    route: Vec<char>,
    pub hops: usize,
    is_short: bool,
    /// It leaves any queue.
    hasty: bool,
    done: bool,
    outcome: String,
}

impl Log {
    pub fn note(&mut self, text: &str) {
        self.notes += &format!(" {text}");
    }

    pub fn add(&mut self, verb: &str, route: &str) -> usize {
        let is_short = matches!(verb, "try" | "brief");
        let (route, hasty) = (route.chars().collect(), is_short);
        self.calls.push(Call { route, is_short, hasty, ..Call::default() });
        self.calls.len() - 1
    }

    /// The sign that the body of `here` obeys, and the entry after it.
    pub fn step(&mut self, n: usize, here: char) -> (char, char) {
        let call = &mut self.calls[n];
        let rest = &call.route[2 * call.hops + 1..];
        let sign = if self.stopped { '.' } else { rest[0] };
        let next = *rest.get(1).unwrap_or(&here);
        call.hops += 1;
        call.hasty = call.is_short && sign == '~';
        self.note(&format!("{}@{here}{sign}", n + 1));
        (sign, next)
    }

    /// From now on the call leaves any queue that it is free to leave.
    pub fn hurry(&mut self, n: usize) {
        let call = &mut self.calls[n];
        call.is_short = true;
        call.hasty = call.hops == 0 || call.route[2 * call.hops - 1] == '~';
    }

    pub fn conclude(&mut self, n: usize, outcome: &str) {
        self.calls[n].done = true;
        self.calls[n].outcome = format!(" {}:{outcome}", n + 1);
    }

    pub fn take(&mut self, counts: &[usize]) -> String {
        let counts: String = counts.iter().map(|n| format!(" {n}")).collect();
        self.notes.extend(self.calls.iter_mut().map(|c| take(&mut c.outcome)));
        format!(" |{counts} |{}\n", take(&mut self.notes))
    }

    pub fn accounts_for(&self, counts: &[usize]) -> bool {
        let pending = || self.calls.iter().filter(|call| !call.done);
        pending().all(|call| !call.hasty)
            && pending().count() == counts.iter().sum::<usize>()
    }
}
