//! Plays the tasks that a student's caller calls. Until the judge means to
//! accept at an entry it only looks there, and so sees where the caller waits.

use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Select, Sender};

use crate::Rejection::{self, Wrong};
use crate::waiting::{is_offered, polls};
use crate::watchdog::{Running, TICK};

pub struct Caller<C> {
    pub running: Running<u32>,
    /// Each task's name, and its entry, which has capacity zero.
    pub tasks: Vec<(&'static str, Receiver<C>)>,
}

impl<C> Caller<C> {
    pub fn is_calling(&self, task: usize) -> bool {
        is_offered(&self.tasks[task].1)
    }

    /// Returns once the caller is blocked in a call of `task`, or of a later one.
    pub fn await_call(&self, task: usize) -> Result<(), Rejection> {
        let calls = || (task..self.tasks.len()).any(|it| self.is_calling(it));
        if self.running.ends_or(calls) {
            return self.has_not_returned("before any call was accepted");
        }
        // Only a receiver that blocks can meet a caller that polls.
        Err(match self.tasks[task].1.recv_timeout(1000 * TICK) {
            Ok(_) => polls(self.running.name, "its call"),
            Err(_) => self.running.stuck(),
        })
    }

    /// `task` accepts after `delay`, if the call is still there. No other task
    /// may be called meanwhile.
    pub fn accept(
        &self,
        task: usize,
        delay: Duration,
    ) -> Result<Option<C>, Rejection> {
        if self.calls_within(delay, Some(task)).is_some() {
            return Err(Wrong(format!(
                "Ada waits for {}, but {} calls the other task.\nAda has one \
                 call at a time, and never makes a withdrawn call again.",
                self.tasks[task].0, self.running.name
            )));
        }
        self.has_not_returned("before any call was accepted")?;
        Ok(self.tasks[task].1.recv_timeout(1000 * TICK).ok())
    }

    /// The accept's body lasts for `body`, and then replies with `result`.
    pub fn serve(
        &self,
        body: Duration,
        reply: Sender<u32>,
        result: u32,
    ) -> Result<(), Rejection> {
        let name = self.running.name;
        let again = |task| {
            Err(Wrong(format!(
                "A call of {name} is accepted, and then {task} gets a second \
                 call.\nAda makes one call, and sees it through."
            )))
        };
        self.calls_within(body, None).map_or(Ok(()), again)?;
        self.has_not_returned("before the reply")?;
        thread::spawn(move || reply.send(result).ok());
        let calls = || self.tasks.iter().find(|(_, entry)| is_offered(entry));
        if !self.running.ends_or(|| calls().is_some()) {
            return Err(self.running.stuck());
        }
        calls().map_or(Ok(()), |&(task, _)| again(task))?;
        match self.running.result()? {
            got if got == result => Ok(()),
            got => Err(Wrong(format!("{name} returned {got}, not {result}."))),
        }
    }

    /// For `time`, all tasks but one wait for a call. Who gets one?
    fn calls_within(
        &self,
        time: Duration,
        but: Option<usize>,
    ) -> Option<&'static str> {
        let (start, mut select) = (Instant::now(), Select::new());
        for (_, entry) in &self.tasks {
            select.recv(entry);
        }
        but.into_iter().for_each(|task| select.remove(task));
        while start.elapsed() < time && !self.running.has_ended() {
            if let Ok(call) = select.select_timeout(10 * TICK) {
                let (task, entry) = &self.tasks[call.index()];
                return call.recv(entry).ok().map(|_| *task);
            }
        }
        None
    }

    fn has_not_returned(&self, when: &str) -> Result<(), Rejection> {
        if !self.running.has_ended() {
            return Ok(());
        }
        let (name, got) = (self.running.name, self.running.result()?);
        Err(Wrong(format!("{name} returned {got} {when}.")))
    }
}
