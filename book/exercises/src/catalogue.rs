//! The exercises, in the book's order.

use crate::{Verdict, break_it, predict};

pub struct Exercise {
    pub name: &'static str,
    pub task: &'static str,
    pub answer: Answer,
}

#[derive(Clone, Copy)]
pub enum Answer {
    /// A text file, and its judge.
    Text(fn(&[u8]) -> Verdict),
    /// Rust, judged by the example that has the exercise's name.
    Rust,
}

pub const EXERCISES: [Exercise; 10] = [
    Exercise {
        name: "predict",
        task: "Predict a trace",
        answer: Answer::Text(predict::judge),
    },
    Exercise {
        name: "break-it",
        task: "Write a schedule that deadlocks",
        answer: Answer::Text(break_it::judge),
    },
    rust("permission", "Decide who may enter"),
    rust("guarded-select", "Translate a select with guards"),
    rust("accept-body", "Translate an accept with a body"),
    rust("timed-call", "Translate a timed call"),
    rust("planted-bug", "Find and mend a bug"),
    rust("ricart-agrawala", "Enter with 2(N-1) messages"),
    rust("lift", "Translate entry families and requeue"),
    rust("bridge", "Port a whole program"),
];

const fn rust(name: &'static str, task: &'static str) -> Exercise {
    Exercise { name, task, answer: Answer::Rust }
}

impl Exercise {
    /// Its file's name, in `starters/` and in `solutions/`.
    pub fn file(&self) -> String {
        let extension = match self.answer {
            Answer::Text(_) => "txt",
            Answer::Rust => "rs",
        };
        format!("{}.{extension}", self.name.replace('-', "_"))
    }
}
