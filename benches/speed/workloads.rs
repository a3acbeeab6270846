//! The Rust side of each comparison. Each runs in a process of its own, as the
//! Ada does.

#![allow(clippy::duplicate_mod, reason = "each example brings `common`")]

#[path = "../../examples/five_ways/idiomatic.rs"]
#[allow(dead_code, reason = "its `main` is for the example")]
mod idiomatic;
#[path = "../../tests/tasking/program/philosophers.rs"]
mod philosophers;
#[path = "../../examples/five_ways/port_rendezvous.rs"]
#[allow(dead_code, reason = "its `main` is for the example")]
mod port_rendezvous;
#[path = "../../examples/five_ways/port_std.rs"]
#[allow(dead_code, reason = "its `main` is for the example")]
mod port_std;
#[path = "../../examples/five_ways/port_tokio.rs"]
#[allow(dead_code, reason = "its `main` is for the example")]
mod port_tokio;

use std::hint::black_box;
use std::time::Instant;
use std::{fs, thread};

use crossbeam_channel::bounded;
use lamport_rendezvous::lab::{Check, Outcome};
use lamport_rendezvous::rendezvous::{Entry, Task, master, select};
use lamport_rendezvous::{Call, Network, Resource, call, tache_usager};

/// Runs this many sites for this many rounds.
type Run = fn(usize, usize, &'static Resource);

/// The same rules, wired in different ways.
pub const NETWORKS: [(&str, Run); 5] = [
    ("port", port),
    ("module", |n, rounds, resource| {
        port_rendezvous::run(n, rounds, resource).unwrap()
    }),
    ("std", port_std::run),
    ("tokio", port_tokio::run),
    ("idiomatic", idiomatic::run),
];

/// Each has the workloads `NAME-bare` and `NAME-body`.
pub const RENDEZVOUS: [&str; 2] = ["crossbeam", "module"];

pub fn run(name: &str, numbers: &[usize]) {
    let network = NETWORKS.iter().find(|network| network.0 == name);
    match (network, name, numbers) {
        (Some((_, run)), _, &[sites, rounds]) => {
            let resource: &Resource = Box::leak(Box::default());
            run(sites, rounds, resource);
            assert!(resource.most_inside() <= 1);
        }
        (_, "crossbeam-bare", &[calls]) => bare(calls),
        (_, "crossbeam-body", &[calls]) => with_body(calls),
        (_, "module-bare", &[calls]) => on_the_module(calls, false),
        (_, "module-body", &[calls]) => on_the_module(calls, true),
        (_, "beside-idle", &[calls, tasks]) => beside_idle(calls, tasks),
        (_, "philosophers", &[seats, meals, ordered]) => {
            philosophers::dine(seats, meals, ordered == 1).unwrap()
        }
        (_, "explore", &[program]) => {
            crate::exploring::measure(program);
            println!("{}", peak_memory());
        }
        (_, "check", []) => {
            let report = Check::new(&[1, 1, 1], None).run(|_| {});
            assert_eq!(report.outcome, Outcome::Ok);
        }
        _ => panic!("no workload {name} {numbers:?}"),
    }
}

fn port(sites: usize, rounds: usize, resource: &Resource) {
    let network = Network::new(sites);
    thread::scope(|scope| {
        for site in (1..=sites).map(|me| network.site(me)) {
            scope.spawn(move || {
                tache_usager(&site, resource, rounds as u32, || {}).unwrap();
            });
        }
    });
}

fn bare(calls: usize) {
    let (entry, accept) = bounded(0);
    let server = thread::spawn(move || accept.iter().count());
    (0..calls).for_each(|_| entry.send(()).unwrap());
    drop(entry);
    assert_eq!(server.join().unwrap(), calls);
}

fn with_body(calls: usize) {
    let (entry, accept) = bounded::<Call<usize>>(0);
    let server = thread::spawn(move || {
        accept.iter().fold(0, |total, call| {
            let total = black_box(total + call.arguments);
            call.reply.send(()).unwrap();
            total
        })
    });
    (0..calls).for_each(|_| call(&entry, 1).unwrap());
    drop(entry);
    assert_eq!(server.join().unwrap(), calls);
}

fn on_the_module(calls: usize, has_body: bool) {
    let (server, mut total) = (Task::<Entry<usize>>::new("server"), 0);
    master(|m| {
        m.start(&server, |entry| {
            (0..calls).try_for_each(|_| match has_body {
                false => entry.accept(),
                true => entry.accept_do(|amount| {
                    total = black_box(total + amount);
                    Ok(())
                }),
            })
        });
        (0..calls).try_for_each(|_| server.call(1))
    })
    .unwrap();
}

/// Prints the seconds that the calls take while so many tasks wait for theirs.
fn beside_idle(calls: usize, tasks: usize) {
    let tasks = Vec::from_iter((0..tasks).map(Task::<Entry>::new));
    master(|m| {
        for task in &tasks {
            m.start(task, |me| {
                loop {
                    select! { accept(me) or terminate }?;
                }
            });
            task.call(())?;
        }
        let (start, last) = (Instant::now(), &tasks[tasks.len() - 1]);
        (0..calls).try_for_each(|_| last.call(()))?;
        print!("{}", start.elapsed().as_secs_f64());
        Ok(())
    })
    .unwrap();
}

/// Of this process, where Linux tells it.
fn peak_memory() -> String {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| {
        let kib = line.strip_prefix("VmHWM:")?.trim_end_matches("kB");
        Some(format!("{} MiB", kib.trim().parse::<u64>().ok()? / 1024))
    });
    peak.unwrap_or("-".into())
}
