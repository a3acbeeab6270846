//! `cargo run …` as the command of `trace` or `explore`. Cargo is started once,
//! to build the program and to say how it would run it.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::process::{Command, Stdio};

use lamport_rendezvous::explorer::Unfit;

use super::{Out, Status, Stop};

/// The hidden command that Cargo is told to run in place of the program.
pub const RUNNER: &str = "cargo-runner";

/// A program's words, and the variables that Cargo sets for it.
type Invocation = (Vec<OsString>, Vec<(OsString, OsString)>);

pub fn is_cargo(word: &OsStr) -> bool {
    Path::new(word).file_stem().is_some_and(|name| name == "cargo")
}

pub fn resolve(words: &[OsString]) -> Result<Invocation, Stop> {
    let has_toolchain =
        words.get(1).is_some_and(|it| it.to_string_lossy().starts_with('+'));
    let (toolchain, rest) = words[1..].split_at(has_toolchain.into());
    let cargo = |arguments: &[OsString]| {
        let mut command = Command::new(&words[0]);
        command.args(toolchain).args(arguments);
        command.stdin(Stdio::null()).stderr(Stdio::inherit());
        command
    };
    let cannot_start = |error| Unfit::Start("cargo".into(), error);

    // A runner for the machine's own target comes before any for a `cfg(…)`,
    // and one on the command line before a user's own.
    let version = cargo(&["-vV".into()]).output().map_err(cannot_start)?;
    let version = String::from_utf8_lossy(&version.stdout);
    let host = version.lines().find_map(|line| line.strip_prefix("host: "));
    let host = host.unwrap_or_default();
    // Cargo joins two lists, but lets one string replace another. It splits that
    // at spaces, so our folder is given by `PATH`.
    let me = env::current_exe()?;
    let name = me.file_name().unwrap_or_default().to_string_lossy();
    let runner = format!("target.{host}.runner='{name} {RUNNER} --'");
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = me
        .parent()
        .map(Path::to_owned)
        .into_iter()
        .chain(env::split_paths(&path));

    let mut run = cargo(&[&["--config".into(), runner.into()], rest].concat());
    run.env("PATH", env::join_paths(folders).unwrap_or(path));
    let ran = run.output().map_err(cannot_start)?;
    serde_json::from_slice(&ran.stdout).map_err(|_| {
        Stop::Refused(if ran.status.success() {
            "cargo ran no program, or several: use `cargo run`".into()
        } else {
            "cargo could not build the program".into()
        })
    })
}

/// Prints the command that Cargo gives us, and the variables that it has set.
pub fn describe(words: Vec<OsString>, out: Out) -> Result<Status, Stop> {
    let invocation: Invocation = (words, env::vars_os().collect());
    writeln!(out, "{}", serde_json::json!(invocation))?;
    Ok(Status::Ok)
}
