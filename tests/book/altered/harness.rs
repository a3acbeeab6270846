//! Edits a copy of a program, builds it and runs it.

use std::env::consts::EXE_EXTENSION;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use serde_json::Value;
use support::process::{self, BUILD, HANG, Ran, run_at_most};
use support::{gnat, in_repo};
use tempfile::TempDir;

use crate::common::read;

/// The text of a Rust or an Ada program.
pub struct Source {
    path: PathBuf,
    text: String,
    switches: &'static [&'static str],
    modules: Vec<Source>,
}

/// The program at `path`, from the top of the repository.
pub fn program(path: &str) -> Source {
    let text = read(path);
    Source { path: in_repo(path), text, switches: &[], modules: vec![] }
}

impl Source {
    /// Replaces `old`, which must stand in the program exactly once.
    #[track_caller]
    pub fn replace(mut self, old: &str, new: &str) -> Self {
        let times = self.text.matches(old).count();
        assert_eq!(times, 1, "places with `{old}` in {:?}", self.path);
        self.text = self.text.replace(old, new);
        self
    }

    /// Adds a file from the program's folder or from one below it. It takes
    /// the place of an earlier file with the same path.
    pub fn with(mut self, module: Source) -> Self {
        self.modules.push(module);
        self
    }

    /// Switches for rustc or for gnatmake.
    pub fn switches(self, switches: &'static [&'static str]) -> Self {
        Self { switches, ..self }
    }

    #[track_caller]
    pub fn build(&self) -> Program {
        let (compiler, program) = self.compile();
        compiler.success();
        program
    }

    /// What the compiler says of a program that it must refuse.
    #[track_caller]
    pub fn compile_error(&self) -> String {
        let (compiler, _) = self.compile();
        assert_ne!(compiler.status, Some(0), "it compiles");
        compiler.stderr
    }

    fn compile(&self) -> (Ran, Program) {
        let folder = tempfile::tempdir().unwrap();
        let copy = folder.path().join(self.path.file_name().unwrap());
        fs::write(&copy, &self.text).unwrap();
        for module in &self.modules {
            let below = module.path.strip_prefix(self.path.parent().unwrap());
            let file = folder.path().join(below.unwrap());
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, &module.text).unwrap();
        }
        if copy.extension().unwrap() == "adb" {
            let (gnat, program) = gnat::gnatmake(&copy, self.switches);
            return (gnat, Program::Ada(program));
        }
        let mut rustc = Command::new("rustc");
        rustc.args(["--edition", "2024", "-Cstrip=debuginfo", "-o"]);
        rustc.arg(executable(&folder)).arg(&copy).args(&*CRATES);
        rustc.args(self.switches);
        (process::run(&mut rustc, b""), Program::Rust(folder))
    }
}

fn executable(folder: &TempDir) -> PathBuf {
    folder.path().join("main").with_extension(EXE_EXTENSION)
}

/// Points rustc at the crates that Cargo has built for the examples.
static CRATES: LazyLock<Vec<OsString>> = LazyLock::new(|| {
    let used = ["crossbeam_channel", "lamport_rendezvous", "parking_lot"];
    let mut cargo = process::cargo();
    cargo.args(["build", "--example", "tie", "--message-format=json"]);
    let mut switches = Vec::new();
    for line in run_at_most(BUILD, &mut cargo, b"").success().lines() {
        let built: Value = serde_json::from_str(line).unwrap();
        let name = built["target"]["name"].as_str().unwrap_or_default();
        let file = built["filenames"][0].as_str().unwrap_or_default();
        if used.contains(&name) && file.ends_with(".rlib") {
            switches.push(format!("--extern={name}={file}").into());
            switches.push("-L".into());
            switches.push(Path::new(file).parent().unwrap().into());
        }
    }
    switches
});

pub enum Program {
    Ada(gnat::Program),
    Rust(TempDir),
}

impl Program {
    /// Kills it after `limit`; the status is then `None`.
    pub fn run_at_most(&self, limit: Duration) -> Ran {
        let mut command = match self {
            Self::Ada(program) => program.command(),
            Self::Rust(folder) => Command::new(executable(folder)),
        };
        run_at_most(limit, &mut command, b"")
    }

    /// The output of a run that must succeed.
    #[track_caller]
    pub fn output(&self) -> String {
        self.run_at_most(HANG).success()
    }

    /// It prints `output`, and is still running a second after it started.
    /// A busy machine is given longer to get that far.
    #[track_caller]
    pub fn hangs_after(&self, output: &str) {
        let mut printed = String::new();
        for limit in [1, 4, 16].map(Duration::from_secs) {
            let start = Instant::now();
            let ran = self.run_at_most(limit);
            let killed = ran.status.is_none() && start.elapsed() >= limit;
            assert!(killed, "it ended: {ran:?}");
            printed = ran.stdout;
            if printed == output {
                return;
            }
        }
        panic!("it hung after {printed:?}, not after {output:?}");
    }

    /// For a result that the scheduler decides: one run in 50 must show it.
    /// Each run is killed after two seconds.
    #[track_caller]
    pub fn sometimes(&self, shows: impl Fn(&Ran) -> bool) {
        let run = || self.run_at_most(Duration::from_secs(2));
        assert!((0..50).any(|_| shows(&run())), "never; one run: {:?}", run());
    }
}
