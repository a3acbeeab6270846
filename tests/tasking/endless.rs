//! Programs that never end: who is suspected, and what has been covered.

use lamport_rendezvous::explorer::{Exploration, Options, Verdict};

use crate::{explore_until, on, on_with_file, unhurried};

/// Explores until there are suspects, or the search is complete to that depth
/// and has had so many long runs.
fn explore(
    words: &str,
    options: Options,
    depth: usize,
    long_runs: usize,
) -> Exploration {
    explore_until(words, options, |it| {
        it.suspicion.is_some()
            || it.covered >= Some(depth) && it.long_runs >= long_runs
    })
}

fn briefly(name: &str) -> Exploration {
    explore(
        &format!("endless {name}"),
        Options { max_steps: 200, ..unhurried() },
        4,
        3,
    )
}

#[test]
fn whoever_waits_or_polls_for_ever_is_named_with_a_schedule_that_shows_it() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut reports = String::new();
    for name in ["never-opened", "polite", "never-meet"] {
        let found = briefly(name);
        assert_eq!(found.verdict(), Verdict::Inconclusive);
        let schedule = found.schedule().unwrap();
        std::fs::write(&file, schedule.to_string()).unwrap();
        let words = format!("endless {name}");
        let shown = on_with_file(
            "trace --max-steps 200 --schedule",
            file.path(),
            &words,
        )
        .success();
        for suspect in &found.suspicion.as_ref().unwrap().suspects {
            let line =
                format!("\n  {} {}; it took", suspect.task, suspect.doing);
            assert!(shown.contains(&line), "no {line} in {shown}");
        }
        let report = found.report(unhurried());
        let (lead, _) = report.split_once("There was no failure").unwrap();
        reports += &format!("== {name}, after {:?}\n{lead}\n", schedule.steps);
    }
    insta::assert_snapshot!(reports);
}

#[test]
fn a_right_program_has_no_suspect_and_is_told_what_was_covered() {
    for name in ["ticks", "opened-late", "idle"] {
        let found = briefly(name);
        let report = found.report(unhurried());
        let depth = format!("up to {} steps", found.covered.unwrap());
        assert!(
            found.suspicion.is_none()
                && found.verdict() == Verdict::Inconclusive,
            "{report}"
        );
        assert!(
            report.contains(&depth) && report.contains("everybody kept moving"),
            "{report}"
        );
    }
}

#[test]
fn the_json_has_each_suspect_and_its_schedule() {
    // This search ends by itself, since at some depth both only poll.
    let ran = on(
        "explore --seconds 1000 --max-steps 100 --format json",
        "endless polite",
    );
    let json: serde_json::Value = serde_json::from_str(&ran.stdout).unwrap();
    assert_eq!(
        (ran.status, &json["verdict"]),
        (Some(3), &"inconclusive".into())
    );
    let first = &json["suspects"][0];
    assert_eq!(first["task"], "left");
    assert!(first["doing"].as_str().unwrap().starts_with("polls right flag"));
    assert!(first["schedule"].as_str().unwrap().contains("right wakes"));
    assert!(json["covered"].is_u64() && json["counterexample"].is_null());
}

/// Each lab, and the start of a line that names its bug.
const LABS: [(&str, &str); 10] = [
    ("philosophers", "philosopher 3 waits for fork 1 to accept fork 1.take"),
    ("barber", "barber waits for shop to accept shop.next"),
    ("smokers", "matches waits for table to accept table.take[2]"),
    ("token-ring", "sender waits for station 1 to accept station 1.send"),
    ("library", "writer waits for the barrier of library.write to open"),
    ("bridge", "waits for the barrier of bridge["),
    ("car-park", "the car park is overfull"),
    ("semaphores", "consumer waits for the barrier of lock to open"),
    ("crossing", "walker polls greens"),
    ("barrier", "a round ahead"),
];

#[test]
#[ignore = "slow"]
fn the_bug_in_each_lab_is_named() {
    for (lab, bug) in LABS {
        let report =
            explore(&format!("lab {lab} with-bug"), unhurried(), 8, 40)
                .report(unhurried());
        assert!(report.contains(bug), "{lab}: {report}");
    }
}

#[test]
#[ignore = "slow"]
fn no_right_lab_is_suspected() {
    for (lab, _) in LABS {
        let found = explore(&format!("lab {lab}"), unhurried(), 3, 8);
        assert!(
            found.schedule().is_none(),
            "{lab}: {}",
            found.report(unhurried())
        );
    }
}
