//! One site of several is killed, at a moment that a seed chooses.

use std::thread;
use std::time::Duration;

use lamport_rendezvous::lab::{Log, merge};

use crate::tcp::site::Site;

fn kill_one(seed: u64) {
    let mut random = fastrand::Rng::with_seed(seed);
    let n = random.usize(2..=5);
    let victim = random.usize(1..=n);
    let delay = Duration::from_micros(random.u64(..2000));
    // Killed before it has met them, it is a peer that never came.
    let is_early = seed.is_multiple_of(25);
    let steps = if is_early { 0 } else { random.usize(1..100) };

    // The users never finish, so only the kill can end the sites.
    let wait = if is_early { "--wait 1" } else { "" };
    let options = format!("--rounds 4000000000 --format json {wait}");
    let mut sites = Site::several(&vec![&*options; n]);
    if !is_early {
        sites[victim - 1].stdout.shows(&format!("{{\"step\":{steps},"));
    }
    thread::sleep(delay);
    sites[victim - 1].child.kill().unwrap();
    let (mut logs, mut has_steps) = (vec![], false);
    for (me, ran) in (1..).zip(sites.into_iter().map(Site::ended)) {
        let names_it = ran.stderr.contains(&format!("lost site {victim}"));
        assert!(
            me == victim
                || ran.status == Some(1) && names_it
                || is_early && matches!(ran.status, Some(1 | 2)),
            "seed {seed}, site {me}: {ran:?}"
        );
        has_steps |= !ran.stdout.is_empty();
        logs.push(Log::parse("log", ran.stdout.as_bytes(), &[]).unwrap());
    }
    if is_early && !has_steps {
        return;
    }

    // The merge shows two inside unless a message keeps their turns apart.
    let (scenario, notes) = merge(&logs).unwrap();
    assert_eq!(scenario.verdict().unwrap().0, None, "seed {seed}");
    assert!(scenario.steps.len() >= steps, "seed {seed}");
    // A step is printed before its messages leave, so none lacks its cause.
    let is_uncaused = |note: &String| note.contains("follow from");
    assert!(!notes.iter().any(is_uncaused), "{notes:?}");
}

#[test]
fn the_others_name_a_killed_site_and_never_let_two_in() {
    (0..5).for_each(kill_one);
}

#[test]
#[ignore = "slow"]
fn soak_with_two_hundred_kills() {
    (5..205).for_each(kill_one);
}
