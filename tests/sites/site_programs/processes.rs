//! `run --processes`, where each site's process starts a program in turn.

use crate::common::clean;
use crate::common::command::lamport;
use crate::site_programs::on_program;

#[test]
fn the_trace_replays_on_the_program() {
    let trace = on_program("run --processes --format json", &[]).success();
    let scenario = clean(lamport("merge -", &trace));
    let mut replay =
        crate::site_programs::command("replay - --format json", &[]);
    let replayed = support::process::run(&mut replay, scenario.as_bytes());
    assert_eq!(replayed.success(), trace);

    let without = lamport("replay -", scenario);
    assert!(without.stderr.contains("built-in rules. To see"), "{without:?}");
    assert!(without.success().ends_with("give --program\n"));
}

#[test]
fn a_broken_program_is_reported_once() {
    for (flaw, advice) in [
        (&["crash"][..], "before it had answered"),
        (&["say", "start", "hello"], "`hello`"),
        (&["say", "fin", "hello"], "`hello`"),
    ] {
        let ran = on_program("run --processes --sites 3 --quiet", flaw);
        assert_eq!(ran.status, Some(2), "{flaw:?}: {ran:?}");
        assert_eq!(ran.stderr.matches(advice).count(), 1, "{ran:?}");
    }
}
