//! Where Cargo put a program. Only Cargo knows, so it is asked, and it builds
//! the program if that is out of date.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use serde_json::Value;

use crate::process::{BUILD, cargo, run_at_most};

pub fn lamport() -> PathBuf {
    target("--bin", "lamport")
}

pub fn example(name: &str) -> PathBuf {
    target("--example", name)
}

/// `kind` is Cargo's flag for that kind of target.
pub fn target(kind: &str, name: &str) -> PathBuf {
    static KNOWN: Mutex<BTreeMap<String, PathBuf>> =
        Mutex::new(BTreeMap::new());
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    let path = known.entry(format!("{kind}={name}"));
    path.or_insert_with_key(|flag| build(flag, name)).clone()
}

fn build(flag: &str, name: &str) -> PathBuf {
    let profile = if cfg!(debug_assertions) { "dev" } else { "release" };
    let mut cargo = cargo();
    cargo.args(["build", flag, "--profile", profile]);
    cargo.arg("--message-format=json-render-diagnostics");
    let messages = run_at_most(BUILD, &mut cargo, b"").success();
    let executable = |line| {
        let message: Value = serde_json::from_str(line).ok()?;
        let path = message["executable"].as_str()?;
        (message["target"]["name"] == name).then(|| path.into())
    };
    messages.lines().find_map(executable).expect("Cargo names what it built")
}
