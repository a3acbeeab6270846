//! Runs the commands whose output the book prints.

use std::collections::BTreeMap;
use std::sync::Mutex;

use anyhow::{Result, ensure};
use support::process::{BUILD, cargo, try_run};

use crate::progress;

/// Each command runs once, however many pages and editions show it.
static PRINTED: Mutex<BTreeMap<String, String>> = Mutex::new(BTreeMap::new());

pub fn example(name: &str) -> Result<String> {
    cargo_run(&["--example", name], &[0])
}

/// A violation, a deadlock or a doubt is a result, not a fault of the book.
pub fn lamport(arguments: &[&str]) -> Result<String> {
    cargo_run(&[&["--"], arguments].concat(), &[0, 1, 3])
}

fn cargo_run(arguments: &[&str], statuses: &[i32]) -> Result<String> {
    let command = format!("cargo run {}", arguments.join(" "));
    let mut printed = PRINTED.lock().expect("nothing here panics");
    if let Some(output) = printed.get(&command) {
        return Ok(output.clone());
    }
    progress::begin(&format!("  {command}"))?;
    let mut cargo = cargo();
    let ran =
        try_run(BUILD, cargo.args(["run", "--quiet"]).args(arguments), b"")?;
    ensure!(
        ran.status.is_some_and(|status| statuses.contains(&status)),
        "exit status {:?}: {}",
        ran.status,
        ran.stderr
    );
    printed.insert(command, ran.stdout.clone());
    Ok(ran.stdout)
}
