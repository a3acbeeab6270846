//! Runs an answer on the `rendezvous` module as `trace` and `explore` do: in a
//! process of its own, one task at a time, and in virtual time.

use std::time::Duration;
use std::{env, process};

use lamport_rendezvous::lab::tasking::*;
use lamport_rendezvous::rendezvous::Error;

use crate::Rejection::{self, NoAnswer, Wrong};
use crate::paths;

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
        wait: Duration::from_secs(5),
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

/// Tries every schedule, and returns the number of runs.
pub fn run_all(program: &Tasking) -> Result<usize, Rejection> {
    // A program with an endless run uses up all the time that it is given.
    for seconds in [10, 300].map(Duration::from_secs) {
        let found = explore(program, DEFAULT_BOUNDS, seconds, |_| ())?;
        if let Some((ending, Counterexample { replayed, .. })) = &found.failure
        {
            let story = replayed.as_ref().map(|run| table(&run.story, 0));
            let text = format!("{}\n{ending}", story.unwrap_or_default());
            return Err(Wrong(paths::starting_at("", &text)));
        } else if found.is_conclusive() {
            return Ok(found.runs);
        } else if let Some(cut) = found.cut {
            return Err(NoAnswer(format!("A run never ends: it was {cut}.")));
        } else if found.used_seed || found.has_diverged {
            return Err(NoAnswer("Your answer depends on chance.".into()));
        }
    }
    Err(NoAnswer("There are too many schedules to try.".into()))
}

impl From<Unfit> for Rejection {
    fn from(unfit: Unfit) -> Self {
        NoAnswer(format!("{unfit}."))
    }
}
