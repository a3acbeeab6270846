//! The exercises, in the book's order.

use crate::{Verdict, break_it, predict};

type Name = &'static str;
type Judge = fn(&[u8]) -> Verdict;

pub struct Exercise {
    pub name: Name,
    pub task: &'static str,
    /// For a text. Rust is judged by the example that has the exercise's name.
    pub judge: Option<Judge>,
}

pub const EXERCISES: [Exercise; 11] = [
    text("predict", "Predict a trace", predict::judge),
    text("break-it", "Write a schedule that deadlocks", break_it::judge),
    rust("permission", "Decide who may enter"),
    rust("guarded-select", "Translate a select with guards"),
    rust("accept-body", "Translate an accept with a body"),
    rust("timed-call", "Translate a timed call"),
    rust("planted-bug", "Find and mend a bug"),
    rust("ricart-agrawala", "Enter with 2(N-1) messages"),
    rust("lift", "Translate entry families and requeue"),
    rust("rare-bug", "Mend a deadlock that runs do not show"),
    rust("bridge", "Port a whole program"),
];

const fn text(name: Name, task: &'static str, judge: Judge) -> Exercise {
    Exercise { name, task, judge: Some(judge) }
}

const fn rust(name: Name, task: &'static str) -> Exercise {
    Exercise { name, task, judge: None }
}

impl Exercise {
    /// Its file's name, in `starters/` and in `solutions/`.
    pub fn file(&self) -> String {
        let extension = if self.judge.is_some() { "txt" } else { "rs" };
        format!("{}.{extension}", self.name.replace('-', "_"))
    }
}
