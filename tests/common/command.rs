//! Runs the `lamport` command.

use std::path::Path;
use std::process::Command;

use serde_json::Value;
use support::process::{Ran, run};

pub fn lamport_command() -> Command {
    let mut command = Command::new(support::built::lamport());
    command.current_dir(support::in_repo(""));
    // The second would hide a Python site's forgotten flush.
    command.env_remove("CLICOLOR_FORCE").env_remove("PYTHONUNBUFFERED");
    command
}

/// Gives an hour to each time limit that `words` meet and do not set, so that a
/// busy machine cannot pass for a silent peer or program.
pub fn unhurried<'a>(words: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let mut words: Vec<_> = words.into_iter().collect();
    let mut limits = vec![];
    if words.first() == Some(&"site") || words.contains(&"--processes") {
        limits.extend(["--wait", "--silence"]);
    }
    if words.contains(&"--program") {
        limits.push("--program-wait");
    }
    for limit in limits {
        if !words.contains(&limit) {
            words.splice(1..1, [limit, "3600"]);
        }
    }
    words
}

/// Runs `lamport` with these words as its arguments.
pub fn lamport(arguments: &str, input: impl AsRef<[u8]>) -> Ran {
    let arguments = unhurried(arguments.split_whitespace());
    run(lamport_command().args(arguments), input.as_ref())
}

/// The same in another folder.
pub fn lamport_in(folder: impl AsRef<Path>, arguments: &[&str]) -> Ran {
    let arguments = unhurried(arguments.iter().copied());
    run(lamport_command().current_dir(folder).args(arguments), b"")
}

/// The lines of `--format json`.
pub fn steps(json: &str) -> Vec<Value> {
    json.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The last line of a free run.
pub fn summary(sites: usize, rounds: usize) -> String {
    let entries = sites * rounds;
    let (messages, inside) = (3 * (sites - 1) * entries, entries.min(1));
    format!(
        "entries: {entries}, messages: {messages}, \
         most sites inside at once: {inside}\n"
    )
}
