//! Compiles the student's answer together with its judge.

#[allow(dead_code, unused_imports, unused_variables, reason = "unfinished")]
#[path = "../starters/bridge.rs"]
mod answer;

fn main() -> std::process::ExitCode {
    exercises::announce(exercises::bridge::judge(answer::bridge))
}
