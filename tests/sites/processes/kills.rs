//! One site of several is killed, at a moment that a seed chooses.

use std::io::{self, BufRead, BufReader, Write};
use std::ops::Range;
use std::process::Stdio;
use std::thread;
use std::time::Duration;

use lamport_rendezvous::lab::{Log, Tethered, merge};
use support::process::without_hanging;

use crate::common::command::lamport_command;

/// Sites whose users never finish, so that only the kill can end them.
fn start(n: usize, wait: &str) -> Vec<(Tethered, impl BufRead + Send + use<>)> {
    let mut peers = vec![];
    let start_site = |me: usize| {
        let mut command = lamport_command();
        command
            .args(["site", "--me", &me.to_string(), "--ask-peers"])
            .args(["--peers", &vec!["127.0.0.1:0"; n].join(",")])
            .args(["--rounds", "4000000000", "--format", "json"])
            .args(["--wait", wait]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut site = Tethered::spawn(command.stderr(Stdio::piped())).unwrap();
        let mut log = BufReader::new(site.0.stdout.take().unwrap());
        peers.push((&mut log).lines().next().unwrap().unwrap());
        (site, log)
    };
    let mut sites: Vec<_> = (1..=n).map(start_site).collect();
    for (site, _) in &mut sites {
        let input = site.0.stdin.as_mut().unwrap();
        input.write_all((peers.join(",") + "\n").as_bytes()).unwrap();
    }
    sites
}

fn kill_one(seed: u64) {
    let mut random = fastrand::Rng::with_seed(seed);
    let n = random.usize(2..=5);
    let victim = random.usize(1..=n);
    let delay = Duration::from_micros(random.u64(..2000));
    // Killed before it has met them, it is a peer that never came.
    let is_early = seed.is_multiple_of(25);
    let steps = if is_early { 0 } else { random.usize(1..100) };

    let sites = start(n, if is_early { "1" } else { "60" });
    let follow = |me, mut site: Tethered, output: &mut dyn BufRead| {
        let mut log = vec![];
        if me == victim {
            for _ in 0..steps {
                output.read_until(b'\n', &mut log).unwrap();
            }
            thread::sleep(delay);
            site.0.kill().unwrap();
        }
        output.read_to_end(&mut log).unwrap();
        let said = io::read_to_string(site.0.stderr.take().unwrap()).unwrap();
        let status = site.0.wait().unwrap().code();
        let names_it = said.contains(&format!("lost site {victim}"));
        assert!(
            me == victim
                || status == Some(1) && names_it
                || is_early && matches!(status, Some(1 | 2)),
            "seed {seed}: site {me} ended with {status:?}: {said}"
        );
        (me, log)
    };
    let logs: Vec<_> = thread::scope(|scope| {
        let follow = |(me, (site, mut output))| {
            scope.spawn(move || follow(me, site, &mut output))
        };
        let followers: Vec<_> = (1..).zip(sites).map(follow).collect();
        followers.into_iter().map(|thread| thread.join().unwrap()).collect()
    });
    if is_early && logs.iter().all(|(_, log)| log.is_empty()) {
        return;
    }

    // The merge shows two inside unless a message keeps their turns apart.
    let parse = |(me, log): &(usize, Vec<u8>)| {
        Log::parse(&format!("seed {seed}, site {me}"), log, &[]).unwrap()
    };
    let logs: Vec<_> = logs.iter().map(parse).collect();
    let (scenario, notes) = merge(&logs).unwrap();
    assert_eq!(scenario.verdict().unwrap().0, None, "seed {seed}");
    assert!(scenario.steps.len() >= steps, "seed {seed}");
    // A step is printed before its messages leave, so none lacks its cause.
    let is_uncaused = |note: &String| note.contains("follow from");
    assert!(!notes.iter().any(is_uncaused), "{notes:?}");
}

fn kill_for_each(seeds: Range<u64>) {
    seeds.for_each(|seed| without_hanging(move || kill_one(seed)));
}

#[test]
fn the_others_name_a_killed_site_and_never_let_two_in() {
    kill_for_each(0..5);
}

#[test]
#[ignore = "slow"]
fn soak_with_two_hundred_kills() {
    kill_for_each(5..205);
}
