//! `cargo bench`: our Rust against our Ada, in turn, with tracing off.

mod chart;
mod exploring;
mod figures;
mod machine;
mod table;
mod timing;
mod workloads;

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs, process};

use figures::Figures;
use support::in_repo;
use table::Table;
use timing::{Cores, in_turn, printed};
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
        ["--full"] | ["--full", "--save"] => (9, 40_000),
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
        "Measured on: {}. A figure is the median of {runs} runs, ± half the \
         range of their middle half. If that is over 25%, the range is shown \
         instead, and a mean counts its low end.",
        machine::describe()
    );
    println!("{method}");

    let bench = Bench { ada, cores, runs, steps };
    let (networks, chart) = bench.critical_sections();
    let (rendezvous, idle) = (bench.one_rendezvous(), bench.beside_idle());
    let exploring = bench.exploring();
    bench.checker();
    if save {
        for (file, text) in [
            ("method.md", method + "\n"),
            ("networks.md", networks.0),
            ("chart.svg", chart::draw(&chart)),
            ("rendezvous.md", rendezvous.0),
            ("idle.md", idle.0),
            ("exploring.md", exploring.0),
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
    ) -> (Option<Figures>, Vec<Figures>) {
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
                let entries = (sites * rounds) as f64;
                let rate = |t: &Figures| t.map(|t| entries / t).show(0);
                let mut row = vec![cores.name.to_owned(), sites.to_string()];
                row.push(ada.as_ref().map_or("-".to_owned(), rate));
                for (times, ratios) in rust.iter().zip(&mut ratios) {
                    let ratio = ada.as_ref().map(|ada| ada.divided_by(times));
                    row.push(ratio.as_ref().map_or(rate(times), |r| r.show(2)));
                    let counted = ratio.filter(|_| !cores.busy);
                    ratios.extend(counted.map(|ratio| ratio.at_least()));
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
                let cost =
                    |t: &Figures| t.map(|t| 1e6 * t / calls as f64).show(1);
                let ada = ada.as_ref().map_or("-".to_owned(), cost);
                let label = [cores.name.to_owned(), name.to_owned(), ada];
                table.row(label.into_iter().chain(rust.iter().map(cost)));
            }
        }
        table
    }

    /// Each program times its own calls, since 2,000 threads are slow to start.
    fn beside_idle(&self) -> Table {
        let headings = ["on", "20 tasks", "200 tasks", "2,000 tasks"];
        let title =
            "Microseconds for one rendezvous of the module, among idle tasks";
        let (mut table, cores) = (Table::new(title, &headings), &self.cores[0]);
        let mut costs =
            [20, 200, 2000].map(|tasks| (tasks, Figures::default()));
        for _ in 0..self.runs {
            for (tasks, costs) in &mut costs {
                let words = format!("beside-idle {} {tasks}", self.steps);
                let seconds: f64 =
                    printed(&mut rust(cores, &words)).parse().unwrap();
                costs.0.push(1e6 * seconds / self.steps as f64);
            }
        }
        let costs = costs.iter().map(|(_, costs)| costs.show(1));
        table.row([cores.name.to_owned()].into_iter().chain(costs));
        table
    }

    /// A search is thousands of runs already, so each is made once.
    fn exploring(&self) -> Table {
        let cores = self.quiet_cores().last().expect("there is a core");
        let title =
            format!("`lamport explore` and plain runs, on {}", cores.name);
        let headings = [&exploring::HEADINGS[..], &["peak memory"]].concat();
        let mut table = Table::new(&title, &headings);
        for (index, (name, _)) in exploring::PROGRAMS.iter().enumerate() {
            let cells = printed(&mut rust(cores, &format!("explore {index}")));
            table.row([*name].into_iter().chain(cells.lines()).map(Into::into));
        }
        table
    }

    fn checker(&self) {
        let title = "`lamport check --requests 1,1,1`";
        let mut table = Table::new(title, &["on", "seconds"]);
        for cores in self.quiet_cores() {
            let times = in_turn(self.runs, vec![rust(cores, "check")]);
            table.row([cores.name.to_owned(), times[0].show(2)]);
        }
    }
}
