//! `cargo exercise [NAME]`

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

use exercises::Rejection::Unreadable;
use exercises::catalogue::{Answer, EXERCISES, Exercise};
use exercises::{announce, build_and_run};
use lamport_rendezvous::lab::did_you_mean;

const FOLDER: &str = env!("CARGO_MANIFEST_DIR");

fn main() -> ExitCode {
    let words = env::args_os().skip(1);
    let words: Vec<_> = words
        .map(|word| word.to_string_lossy().to_lowercase().replace('_', "-"))
        .collect();
    let name = match &words[..] {
        [] => return list(),
        [name] if name == "-h" || name == "--help" => return list(),
        [name] => name,
        _ => return misused("give one name: cargo exercise NAME"),
    };
    match EXERCISES.iter().find(|exercise| exercise.name == name) {
        Some(exercise) => judge(exercise),
        None => {
            let hint = did_you_mean(name, &EXERCISES.map(|known| known.name));
            misused(&format!("there is no exercise `{name}`; {hint}"))
        }
    }
}

fn misused(why: &str) -> ExitCode {
    eprintln!("error: {why}");
    ExitCode::from(2)
}

fn list() -> ExitCode {
    let row = |name: &str, task: &str, file: &str| {
        format!("{name:17}{task:33}{file}\n")
    };
    let mut text = row("NAME", "TASK", "FILE");
    for exercise in &EXERCISES {
        text += &row(exercise.name, exercise.task, &exercise.file());
    }
    text += "\nEdit FILE in book/exercises/starters, then run: \
             cargo exercise NAME";
    let _ = writeln!(io::stdout(), "{text}");
    ExitCode::SUCCESS
}

fn judge(exercise: &Exercise) -> ExitCode {
    let starter = format!("starters/{}", exercise.file());
    eprintln!("Judging book/exercises/{starter}");
    match exercise.answer {
        Answer::Text(judge) => {
            let answer = fs::read(Path::new(FOLDER).join(&starter))
                .map_err(|error| Unreadable(format!("{starter}: {error}")));
            announce(answer.and_then(|bytes| judge(&bytes)))
        }
        Answer::Rust => build_and_run(Path::new(FOLDER), exercise.name),
    }
}
