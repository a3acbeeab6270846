//! The machine that is measured, and its Ada compiler.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use support::in_repo;
use support::process::{BUILD, HANG, try_run};

/// The folder of the Ada programs, if there is a GNAT.
pub fn build_ada() -> Option<PathBuf> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("ada");
    fs::create_dir_all(&folder).unwrap();
    let mut gnatmake = Command::new("gnatmake");
    gnatmake
        .current_dir(&folder)
        .args(["-q", "-O2"])
        .arg(in_repo("original/processus.adb"))
        .arg(in_repo("original/rendezvous_cost.adb"));
    try_run(BUILD, &mut gnatmake, b"").ok()?.success();
    Some(folder)
}

pub fn describe() -> String {
    let first_line = |(program, argument)| {
        let ran =
            try_run(HANG, Command::new(program).arg(argument), b"").ok()?;
        ran.stdout.lines().next().map(str::to_owned)
    };
    let cpuinfo = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = cpuinfo.lines().find(|line| line.starts_with("model name"));
    let model =
        model.and_then(|line| line.split(": ").nth(1)).map(str::to_owned);
    let versions =
        [("uname", "-s"), ("rustc", "-V"), ("gnatmake", "--version")];
    let versions = versions.into_iter().filter_map(first_line);
    model.into_iter().chain(versions).collect::<Vec<_>>().join(", ")
}
