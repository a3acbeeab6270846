//! Builds and runs the program that joins an answer in Rust to its judge.

use std::path::Path;
use std::process::{Command, ExitCode};

use crate::Rejection::{NoAnswer, Unreadable};
use crate::announce;

/// A program that compiles a starter, as `answer`, and announces a verdict.
#[macro_export]
macro_rules! runner {
    ($starter:literal, $verdict:expr) => {
        #[allow(dead_code, unused, reason = "unfinished")]
        #[path = $starter]
        mod answer;

        fn main() -> std::process::ExitCode {
            use $crate::*;
            announce($verdict)
        }
    };
}

/// Runs an example of the package in `folder`. Announces the verdict if the
/// example cannot.
pub fn build_and_run(folder: &Path, example: &str) -> ExitCode {
    let cargo = |verb| {
        let mut cargo = Command::new("cargo");
        cargo.current_dir(folder).args([verb, "--quiet", "--example", example]);
        cargo
    };
    let rejection = match cargo("build").status() {
        Err(error) => Unreadable(format!("Cargo does not start: {error}")),
        Ok(built) if !built.success() => {
            Unreadable("Your answer does not compile.".into())
        }
        Ok(_) => match cargo("run").status().ok().and_then(|ran| ran.code()) {
            Some(announced @ 0..=3) => return ExitCode::from(announced as u8),
            // No Rust program can catch these two.
            _ => NoAnswer(
                "Your answer crashed. Look for a function that calls itself \
                 for ever, or a loop that fills the memory."
                    .into(),
            ),
        },
    };
    announce(Err(rejection))
}
