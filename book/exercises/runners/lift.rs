//! Compiles the student's answer together with its judge.

#[allow(dead_code, unused_imports, unused_variables, reason = "unfinished")]
#[path = "../starters/lift.rs"]
mod answer;

fn main() -> std::process::ExitCode {
    exercises::announce(exercises::lift::judge(answer::car))
}
