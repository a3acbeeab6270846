//! `cargo exercise [NAME [[--program-wait SECONDS] --program COMMAND…]]`

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;
use std::{env, fs};

use exercises::Rejection::Unreadable;
use exercises::catalogue::{EXERCISES, Exercise};
use exercises::rules::judge_ricart_agrawala_program;
use exercises::{announce, build_and_run};
use lamport_rendezvous::lab::{Program, did_you_mean};

fn main() -> ExitCode {
    let mut words: Vec<_> = env::args_os().skip(1).collect();
    let option = words.iter().position(|word| word == "--program");
    let command = option.map(|at| words.drain(at..).skip(1).collect());
    let words: Vec<_> = words
        .iter()
        .map(|word| word.to_string_lossy().to_lowercase().replace('_', "-"))
        .collect();
    let (name, wait) = match &words[..] {
        [] if command.is_none() => return list(),
        [name] if name == "-h" || name == "--help" => return list(),
        [name] => (name, Program::DEFAULT_WAIT),
        [name, option, seconds]
            if option == "--program-wait" && command.is_some() =>
        {
            let Ok(seconds @ 1..) = seconds.parse() else {
                return misused("--program-wait takes whole seconds, from 1");
            };
            (name, Duration::from_secs(seconds))
        }
        _ => {
            return misused(
                "give one name: cargo exercise NAME [--program COMMAND]",
            );
        }
    };
    let Some(exercise) = EXERCISES.iter().find(|it| it.name == name) else {
        let hint = did_you_mean(name, &EXERCISES.map(|known| known.name));
        return misused(&format!("there is no exercise `{name}`; {hint}"));
    };
    match command {
        Some(command) => judge_program(exercise, command, wait),
        None => judge(exercise),
    }
}

fn misused(why: &str) -> ExitCode {
    eprintln!("error: {why}");
    ExitCode::from(2)
}

fn list() -> ExitCode {
    let row = |name, task, file: &str| format!("{name:17}{task:39}{file}\n");
    let mut text = row("NAME", "TASK", "FILE");
    for exercise in &EXERCISES {
        text += &row(exercise.name, exercise.task, &exercise.file());
    }
    text += "\nEdit FILE in book/exercises/starters, then run: \
             cargo exercise NAME\n\
             In any language: cargo exercise ricart-agrawala --program COMMAND";
    let _ = writeln!(io::stdout(), "{text}");
    ExitCode::SUCCESS
}

fn judge_program(
    exercise: &Exercise,
    command: Vec<OsString>,
    wait: Duration,
) -> ExitCode {
    if exercise.name != "ricart-agrawala" {
        return misused("only `ricart-agrawala` takes --program");
    }
    if command.is_empty() {
        return misused("--program needs a command: --program python3 mine.py");
    }
    eprintln!("Judging your program. A right answer takes the longest.");
    announce(judge_ricart_agrawala_program(Program::new(command, wait)))
}

/// The exercises of the repository in which the command is run. That may be a
/// copy of the one in which it was compiled.
fn folder() -> Option<PathBuf> {
    let here = env::current_dir().ok()?;
    here.ancestors().map(|top| top.join("book/exercises")).find(|f| f.is_dir())
}

fn judge(exercise: &Exercise) -> ExitCode {
    let Some(folder) = folder() else {
        return misused("run this in the repository, which has book/exercises");
    };
    let starter = format!("starters/{}", exercise.file());
    eprintln!("Judging book/exercises/{starter}");
    match exercise.judge {
        Some(judge) => {
            let answer = fs::read(folder.join(&starter))
                .map_err(|error| Unreadable(format!("{starter}: {error}")));
            announce(answer.and_then(|bytes| judge(&bytes)))
        }
        None => build_and_run(&folder, exercise.name),
    }
}
