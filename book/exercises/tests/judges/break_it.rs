use exercises::break_it::judge;
use lamport_rendezvous::lab::{BUILT_IN, built_in};

use crate::{as_saved, right, says, unreadable, wrong};

const SOLUTION: &str = include_str!("../../solutions/break_it.txt");

#[test]
fn the_solution_passes_however_it_is_saved() {
    let covered = judge(SOLUTION.as_bytes()).unwrap();
    says(&covered, &["After step 9", "2 sites, with 2 requests"]);
    as_saved(SOLUTION).iter().for_each(|bytes| right(judge(bytes)));
}

#[test]
fn a_deadlock_after_a_violation_passes() {
    let violation = built_in("reordering").unwrap().to_string();
    wrong(judge(violation.as_bytes()), &["no deadlock", "site 1 is granted"]);
    let more = "release 1 \n receive 2 from 1 skip 1 \n receive 2 from 1
        receive 1 from 2";
    right(judge((violation + more).as_bytes()));
}

#[test]
fn no_built_in_scenario_is_an_answer() {
    for (name, text) in BUILT_IN {
        assert!(judge(text.as_bytes()).is_err(), "{name}");
    }
}

#[test]
fn stopping_one_step_short_names_the_message_left() {
    let (short, _) = SOLUTION.trim_end().rsplit_once('\n').unwrap();
    wrong(judge(short.as_bytes()), &["in flight: recoit 1 from 2"]);
}

#[test]
fn an_impossible_step_is_refused_even_after_the_deadlock() {
    let verdict = judge(format!("{SOLUTION}attente 2").as_bytes());
    unreadable(verdict, &["LEAVES", "line 13", "site 2 is not granted"]);
}
