//! A schedule's file, as `lamport trace --schedule` reads it.

use support::process::Ran;

use crate::{on, on_with_file};

/// Format 1. Every later release must play it as it stands.
const LOST_UPDATE: &str = "# Both read before either writes.
seed 5
adder (2) reads total
adder reads total
adder changes total
";

fn trace(schedule: impl AsRef<[u8]>, program: &str) -> Ran {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, schedule).unwrap();
    on_with_file("trace --schedule", file.path(), program)
}

#[test]
fn a_schedule_reads_the_same_however_it_was_saved_or_typed() {
    let clean = trace(LOST_UPDATE, "lost-update").success();
    assert!(clean.contains("prints: 1"), "{clean}");
    let windows = format!("\u{feff}{}", LOST_UPDATE.replace('\n', "\r\n"));
    let utf_16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let typed = LOST_UPDATE
        .replace("reads", "\u{a0} READS\t")
        .replace("total\n", "total # so\n\n");
    for variant in [windows.into_bytes(), utf_16, typed.into_bytes()] {
        assert_eq!(trace(variant, "lost-update").success(), clean);
    }
    let in_turn =
        trace("adder reads total\nadder changes total", "lost-update");
    assert!(in_turn.success().contains("prints: 2"));
}

#[test]
fn a_schedule_that_does_not_fit_is_refused_at_its_line() {
    for (schedule, why) in [
        ("\nadder changes total", ":2: `adder changes total` is not a step"),
        ("adder flies", "It can take:\n  adder reads total\n"),
        ("adder reads total\nseed 1", ":2: `seed` comes once"),
        ("\u{1b}[1mseed 1", ":1: this line has a terminal's colour codes"),
        ("seed -1", ":1: a seed is a whole number"),
    ] {
        let ran = trace(schedule, "lost-update");
        assert_eq!((ran.status, &*ran.stdout), (Some(2), ""));
        assert!(ran.stderr.contains(why), "{ran:?}");
    }
}

#[test]
fn a_seed_gives_the_same_run_and_the_same_numbers_in_every_release() {
    let seeded = trace("seed 7", "seeded").success();
    assert!(seeded.contains("prints: 174"), "{seeded}");
    let random =
        |seed| on(&format!("trace --seed {seed}"), "orderly 3 2").success();
    assert_eq!(random(1), random(1));
    assert_ne!(random(1), random(2));
}

#[test]
fn the_default_run_is_fair_and_a_delay_takes_no_time() {
    assert!(on("trace", "polls").success().ends_with("this run ends well\n"));
    let ticks = on("trace --max-steps 60", "endless ticks").success();
    assert!(ticks.contains("590ms") && ticks.contains("cut after 60 steps"));
    assert!(on("trace", "subtle busy").success().ends_with("ends well\n"));
}
