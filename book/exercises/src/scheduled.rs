//! Runs an answer on the `rendezvous` module as `trace` and `explore` do: in a
//! process of its own, one task at a time, and in virtual time.

use std::ops::ControlFlow;
use std::time::Duration;
use std::{env, process};

use lamport_rendezvous::explorer::protocol::Setup;
use lamport_rendezvous::explorer::strategy::{Fair, Strategy};
use lamport_rendezvous::explorer::*;
use lamport_rendezvous::rendezvous::Error;

use crate::Rejection::{self, NoAnswer, Wrong};

const PLAYS: &str = "EXERCISE_PLAYS";

/// A judge looks at this many runs that never end, for somebody who is stuck.
const LONG_RUNS: usize = 10;

/// This program, started again so that it calls `play` here and then exits.
pub fn program(play: impl FnOnce() -> Result<(), Error>) -> Program {
    if env::var_os(PLAYS).is_some() {
        process::exit(play().is_err().into());
    }
    let me = env::current_exe().expect("a program has a file");
    let mut program = Program::new(vec![me.into()], Duration::from_secs(5));
    program.variables.push((PLAYS.into(), "".into()));
    program
}

/// What the default run prints, and what went wrong in it.
pub fn run_once(program: &Program) -> (String, Option<Rejection>) {
    let setup = Setup { is_traced: true, ..Setup::default() };
    let limits = Limits { max_steps: DEFAULT_MAX_STEPS, deadline: None };
    let play = || {
        let mut launcher = Launcher::new(program)?;
        let mut execution = Execution::start(&mut launcher, setup, limits)?;
        let unfit =
            Fair::default().drive(&mut execution).err().map(Rejection::from);
        let Run { output, ending, .. } = execution.finish()?;
        let ending = ending.filter(|ending| *ending != Ending::Well);
        Ok((output, unfit.or(ending.map(|it| Wrong(it.to_string())))))
    };
    play().unwrap_or_else(|unfit: Unfit| (String::new(), Some(unfit.into())))
}

/// Tries every schedule, and returns the number of runs. Unlike `lamport
/// explore`, it does not pass an answer that can retry for ever.
pub fn run_all(program: &Program) -> Result<usize, Rejection> {
    let options = Options::with_time(Duration::from_secs(300));
    let found = explore(program, options, |so_far| {
        let has_seen_enough = so_far.suspicion.is_some()
            || so_far.retrier.is_some()
            || so_far.long_runs >= LONG_RUNS
            || so_far.used_seed
            || so_far.has_diverged;
        if has_seen_enough {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    })?;
    if let Some(failure) = &found.failure {
        let run = failure.replayed.as_ref();
        let table = run.map(|run| table(&run.trace, Extent::StartAndEnd));
        Err(Wrong(format!(
            "{}\n{}",
            table.unwrap_or_default(),
            found.report(options)
        )))
    } else if let Some(suspicion) = &found.suspicion {
        let mut text = "On some schedule these tasks get nowhere:".to_owned();
        for Suspect { task, doing } in &suspicion.suspects {
            text += &format!("\n  {task} {doing}");
        }
        Err(Wrong(text))
    } else if let Some(task) = &found.retrier {
        Err(Wrong(format!(
            "{task} can give up and try again for ever, if its partner is late \
             each time.\nFind a way that needs no second try."
        )))
    } else if let Some(cut) = &found.first_cut {
        Err(Wrong(format!("On some schedule the run never ends. It was {cut}")))
    } else if found.verdict() == Verdict::Ok {
        Ok(found.runs)
    } else if found.used_seed || found.has_diverged {
        Err(NoAnswer("Your answer depends on chance.".into()))
    } else {
        Err(NoAnswer("There are too many schedules to try.".into()))
    }
}

impl From<Unfit> for Rejection {
    fn from(unfit: Unfit) -> Self {
        NoAnswer(format!("{unfit}."))
    }
}
