//! `cargo bench`: our Rust against our Ada, in turn, with tracing off.

mod chart;
mod machine;
mod table;
mod timing;
mod workloads;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use std::{env, fs, process};

use support::in_repo;
use table::Table;
use timing::{Cores, Times, in_turn};
use workloads::{NETWORKS, RENDEZVOUS};

const USAGE: &str = "\
cargo bench                    a quick look
cargo bench -- --full          more and longer runs
cargo bench -- [--full] --save renew the book's figures too
cargo bench -- workload NAME SITES ROUNDS    one program, to profile it";

fn main() {
    // Cargo adds `--bench` after whatever the user typed.
    let words: Vec<_> =
        env::args().skip(1).filter(|w| w != "--bench").collect();
    let words: Vec<_> = words.iter().map(String::as_str).collect();
    let (runs, steps) = match words[..] {
        [] | ["--save"] => (3, 15_000),
        ["--full"] | ["--full", "--save"] => (7, 60_000),
        ["workload", name, ref numbers @ ..] => {
            let numbers = numbers.iter().map(|n| n.parse().expect(USAGE));
            return workloads::run(name, &numbers.collect::<Vec<_>>());
        }
        _ => {
            eprintln!("{USAGE}");
            process::exit(2);
        }
    };
    let (ada, cores) = (machine::build_ada(), Cores::choices());
    let save = words.contains(&"--save");
    assert!(ada.is_some() || !save, "the book's figures need GNAT");
    if ada.is_none() {
        println!("GNAT was not found, so these are the Rust figures only.");
    }
    let method = format!(
        "Measured on: {}. Each figure is the median of {runs} runs, ± half their range.",
        machine::describe()
    );
    println!("{method}");

    let (start, bench) = (Instant::now(), Bench { ada, cores, runs, steps });
    let progress =
        |part| eprintln!("\nPart {part} of 4, after {:.0?}", start.elapsed());
    progress(1);
    let (networks, chart) = bench.critical_sections();
    progress(2);
    let rendezvous = bench.one_rendezvous();
    progress(3);
    let checker = bench.checker();
    progress(4);
    let processes = bench.processes();
    if save {
        for (file, text) in [
            ("method.md", method + "\n"),
            ("networks.md", networks.0),
            ("chart.svg", chart::draw(&chart)),
            ("rendezvous.md", rendezvous.0),
            ("checker.md", checker.0),
            ("processes.md", processes.0),
        ] {
            fs::write(in_repo("benches/results").join(file), text).unwrap();
        }
    }
}

fn rust(cores: &Cores, arguments: &str) -> Command {
    let this = env::current_exe().unwrap();
    cores.command(&this, &format!("workload {arguments}"))
}

struct Bench {
    ada: Option<PathBuf>,
    cores: Vec<Cores>,
    runs: usize,
    /// The rendezvous in one run, so that every run takes about as long.
    steps: usize,
}

impl Bench {
    /// Times an Ada program, if there is a GNAT, and Rust's ways to do the same.
    fn compare(
        &self,
        cores: &Cores,
        (program, arguments): (&str, &str),
        workloads: impl Iterator<Item = String>,
    ) -> (Option<Times>, Vec<Times>) {
        let ada = self
            .ada
            .as_ref()
            .map(|folder| cores.command(&folder.join(program), arguments));
        let commands = workloads.map(|words| rust(cores, &words)).chain(ada);
        let mut times =
            cores.under_load(|| in_turn(self.runs, commands.collect()));
        (self.ada.as_ref().and_then(|_| times.pop()), times)
    }

    /// Also returns, for the chart, each network's mean ratio to Ada.
    fn critical_sections(&self) -> (Table, Vec<(&'static str, f64)>) {
        let title = match self.ada {
            Some(_) => {
                "Critical sections a second in Ada, and Rust's as a multiple"
            }
            None => "Critical sections a second",
        };
        let names = NETWORKS.map(|(name, _)| name);
        let mut table =
            Table::new(title, &[&["on", "sites", "Ada"], &names[..]].concat());
        let mut ratios = names.map(|_| vec![]);
        for cores in &self.cores {
            // Beside busy loops some programs are a hundred times slower.
            let (sizes, steps) = match cores.busy {
                true => (&[3][..], self.steps / 20),
                false => (&[2, 3, 8, 32][..], self.steps),
            };
            for sites in sizes {
                let rounds = steps / (3 * sites * sites);
                let workloads =
                    names.iter().map(|name| format!("{name} {sites} {rounds}"));
                let ada = ("processus", &*format!("bench {sites} {rounds}"));
                let (ada, rust) = self.compare(cores, ada, workloads);
                let rate = |t: &Times| t.rate(sites * rounds);
                let mut row = vec![cores.name.to_owned(), sites.to_string()];
                row.push(ada.as_ref().map_or("-".to_owned(), rate));
                for (times, ratios) in rust.iter().zip(&mut ratios) {
                    let ratio =
                        ada.as_ref().map(|ada| ada.median() / times.median());
                    row.push(ratio.map_or(rate(times), |r| {
                        times.with_spread(format!("{r:.2}"))
                    }));
                    ratios.extend(ratio.filter(|_| !cores.busy));
                }
                table.row(row);
            }
        }
        let means = ratios
            .map(|r| r.iter().product::<f64>().powf(1.0 / r.len() as f64));
        if self.ada.is_some() {
            let label =
                ["geometric mean", "if not busy", ""].map(str::to_owned);
            table.row(
                label.into_iter().chain(means.map(|mean| format!("{mean:.2}"))),
            );
        }
        (table, names.into_iter().zip(means).collect())
    }

    fn quiet_cores(&self) -> impl Iterator<Item = &Cores> {
        self.cores.iter().filter(|cores| !cores.busy)
    }

    fn one_rendezvous(&self) -> Table {
        let headings = [&["on", "accept", "Ada"], &RENDEZVOUS[..]].concat();
        let mut table =
            Table::new("Microseconds for one rendezvous", &headings);
        let calls = self.steps / 2;
        for cores in self.quiet_cores() {
            for (kind, name) in [("bare", "no body"), ("body", "with a body")] {
                let words = format!("{kind} {calls}");
                let workloads =
                    RENDEZVOUS.iter().map(|on| format!("{on}-{words}"));
                let (ada, rust) =
                    self.compare(cores, ("rendezvous_cost", &words), workloads);
                let cost = |t: &Times| {
                    t.with_spread(format!(
                        "{:.1}",
                        1e6 * t.median() / calls as f64
                    ))
                };
                let ada = ada.as_ref().map_or("-".to_owned(), cost);
                let label = [cores.name.to_owned(), name.to_owned(), ada];
                table.row(label.into_iter().chain(rust.iter().map(cost)));
            }
        }
        table
    }

    /// Both sides are `lamport run`, which judges every step of its trace.
    fn processes(&self) -> Table {
        let lamport = Path::new(env!("CARGO_BIN_EXE_lamport"));
        let headings = ["on", "sites", "threads", "processes"];
        let mut table =
            Table::new("Entries a second in `lamport run`", &headings);
        for cores in self.quiet_cores() {
            for sites in [2, 8, 32] {
                let rounds = self.steps / (3 * sites * sites);
                let run =
                    format!("run --quiet --sites {sites} --rounds {rounds}");
                let commands = [run.clone(), run + " --processes"]
                    .map(|arguments| cores.command(lamport, &arguments));
                let times = in_turn(self.runs, commands.into());
                let rates = times.iter().map(|t| t.rate(sites * rounds));
                let label = [cores.name.to_owned(), sites.to_string()];
                table.row(label.into_iter().chain(rates));
            }
        }
        table
    }

    fn checker(&self) -> Table {
        let headings = ["on", "seconds", "states", "peak memory"];
        let mut table =
            Table::new("The checker, with requests 1,1,1", &headings);
        for cores in self.quiet_cores() {
            let times = &in_turn(self.runs, vec![rust(cores, "check")])[0];
            let seconds = times.with_spread(format!("{:.2}", times.median()));
            let printed = times.printed.lines().map(str::to_owned);
            table.row(
                [cores.name.to_owned(), seconds].into_iter().chain(printed),
            );
        }
        table
    }
}
