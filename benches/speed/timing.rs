//! Times programs in turn, on chosen cores.

use std::path::Path;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;
use std::{hint, thread};

use core_affinity::CoreId;

use crate::figures::Figures;

/// The cores that a program may use.
#[derive(Clone)]
pub struct Cores {
    pub name: &'static str,
    /// Empty for all of them, where there is no `taskset` to choose.
    ids: Vec<CoreId>,
    /// Whether a thread spins on each of them meanwhile.
    pub busy: bool,
}

impl Cores {
    /// One core and two, and then the last of those again with busy loops.
    pub fn choices() -> Vec<Self> {
        if Command::new("taskset").arg("--version").output().is_err() {
            return vec![Self { name: "all cores", ids: vec![], busy: false }];
        }
        let ids = core_affinity::get_core_ids().expect("Linux has core ids");
        let choose = |(count, name, busy)| {
            Some(Self { name, ids: ids.get(..count)?.to_vec(), busy })
        };
        [
            (1, "one core", false),
            (2, "two cores", false),
            (2, "two busy cores", true),
        ]
        .into_iter()
        .filter_map(choose)
        .collect()
    }

    pub fn command(&self, program: &Path, arguments: &str) -> Command {
        let mut command = Command::new(program);
        if !self.ids.is_empty() {
            let ids: Vec<_> =
                self.ids.iter().map(|c| c.id.to_string()).collect();
            command = Command::new("taskset");
            command.args(["-c", &ids.join(",")]).arg(program);
        }
        command.args(arguments.split(' '));
        command
    }

    /// Runs `work`, beside the busy loops if these cores have them.
    pub fn under_load<T>(&self, work: impl FnOnce() -> T) -> T {
        struct StopOnDrop<'a>(&'a AtomicBool);
        impl Drop for StopOnDrop<'_> {
            fn drop(&mut self) {
                self.0.store(true, Relaxed);
            }
        }

        let stopped = &AtomicBool::new(!self.busy);
        thread::scope(|scope| {
            let _stop = StopOnDrop(stopped);
            for &core in &self.ids {
                scope.spawn(move || {
                    core_affinity::set_for_current(core);
                    while !stopped.load(Relaxed) {
                        hint::spin_loop();
                    }
                });
            }
            work()
        })
    }
}

/// The seconds of each run of each program. They take turns, so that a slow
/// moment of the machine hits them all.
pub fn in_turn(runs: usize, mut commands: Vec<Command>) -> Vec<Figures> {
    let mut all: Vec<_> = commands.iter().map(|_| Figures::default()).collect();
    for _ in 0..runs {
        for (command, seconds) in commands.iter_mut().zip(&mut all) {
            let start = Instant::now();
            printed(command);
            seconds.0.push(start.elapsed().as_secs_f64());
        }
    }
    all
}

pub fn printed(command: &mut Command) -> String {
    let output = command.output().expect("it starts");
    assert!(output.status.success(), "{command:?}: {output:?}");
    String::from_utf8_lossy(&output.stdout).into()
}
