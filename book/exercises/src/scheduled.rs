//! Runs an answer on the `rendezvous` module as `lamport trace` does: in a
//! process of its own, one task at a time, and in virtual time.

use std::{env, process};

use lamport_rendezvous::lab::tasking::*;
use lamport_rendezvous::rendezvous::Error;

use crate::Rejection::{self, NoAnswer, Wrong};

const PLAYS: &str = "EXERCISE_PLAYS";

/// This program, started again so that it calls `play` here and then exits.
pub fn program(play: impl FnOnce() -> Result<(), Error>) -> Tasking {
    if env::var_os(PLAYS).is_some() {
        process::exit(play().is_err().into());
    }
    let me = env::current_exe().expect("a program has a file");
    Tasking {
        words: vec![me.into()],
        variables: vec![(PLAYS.into(), "".into())],
    }
}

/// What the default run prints, and what went wrong in it.
pub fn run_once(program: &Tasking) -> (String, Option<Rejection>) {
    let (plan, max_steps) = (&Plan::eager(), DEFAULT_BOUNDS.max_steps);
    let setup =
        Setup { plan, seed: 0, max_steps, keeps: Keeps::Story, ahead: "" };
    let play = || {
        let mut launcher = Launcher::new(program)?;
        let mut run = Run::start(&mut launcher, setup)?;
        let unfit = run.go_on_by_default().err().map(Rejection::from);
        let Finished { output, ending, .. } = run.finish();
        let ending = ending.filter(|ending| *ending != Ending::Well);
        Ok((output, unfit.or(ending.map(|it| Wrong(it.to_string())))))
    };
    play().unwrap_or_else(|unfit: Unfit| (String::new(), Some(unfit.into())))
}

impl From<Unfit> for Rejection {
    fn from(unfit: Unfit) -> Self {
        NoAnswer(format!("{unfit}."))
    }
}
