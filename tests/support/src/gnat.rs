//! Builds Ada programs. Without GNAT these functions fail; they never skip.

use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::process::{Ran, run};

/// An Ada program, built in a folder that goes when this value does.
pub struct Program(TempDir);

impl Program {
    pub fn command(&self) -> Command {
        Command::new(self.0.path().join("main"))
    }
}

/// Runs `gnatmake` on `main`. Units that are not beside it come from
/// `original/`. The program exists only if GNAT succeeded.
pub fn gnatmake(main: &Path, switches: &[&str]) -> (Ran, Program) {
    let folder = tempfile::tempdir().unwrap();
    let mut gnatmake = Command::new("gnatmake");
    gnatmake
        .current_dir(&folder)
        .args(["-q", "-o", "main"])
        .arg(format!("-aI{}", crate::in_repo("original").display()))
        .args(switches)
        .arg(main);
    (run(&mut gnatmake, b""), Program(folder))
}

/// The same for files given by name and text. The first is the main one.
pub fn build_text(files: &[(&str, &str)]) -> (Ran, Program) {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    gnatmake(&folder.path().join(files[0].0), &[])
}

/// Builds a program of the repository. A warning or a style fault fails it.
pub fn build(main: &str) -> Program {
    let lints = ["-gnatwa", "-gnatwe", "-gnaty3abefhiklmnprt"];
    let (gnat, program) = gnatmake(&crate::in_repo(main), &lints);
    gnat.success();
    program
}
