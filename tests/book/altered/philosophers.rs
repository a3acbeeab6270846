use support::process::{HANG, Ran};

use crate::altered::harness::{Program, program};
use crate::common::assert_recorded;

const ADA: &str = "original/programs/program_philosophers.adb";
const PLAIN: &str = "examples/programs/program_philosophers.rs";
const MODULE: &str = "examples/programs/program_philosophers_rendezvous.rs";

const FIRST_LINE: &str = "left fork first, meals: 0 0 0 0 0\n";

#[test]
fn without_the_time_limit_the_module_reports_the_deadlock() {
    let ran = program(MODULE)
        .replace("call_timeout((), limit)", "call(()).map(Timed::Served)")
        .build()
        .run_at_most(HANG);
    assert_eq!((ran.status, &*ran.stdout), (Some(1), ""));
    assert_recorded("tests/book/altered/philosophers.txt", &ran.stderr);
}

#[test]
fn without_the_time_limit_the_plain_version_hangs() {
    program(PLAIN)
        .replace("send_timeout((), limit)", "send(()).map_err(Into::into)")
        .build()
        .hangs_after("");
}

#[test]
#[ignore = "needs GNAT"]
fn gnat_hangs_without_the_time_limit() {
    program(ADA)
        .replace("select\n         Forks", "Forks")
        .replace("or\n         delay 0.05;", "")
        .replace("unfed.\n      end select;", "")
        .build()
        .hangs_after("");
}

#[test]
fn without_the_second_meeting_a_philosopher_may_eat() {
    program(PLAIN)
        .replace("EVERYBODY.wait();\n    left.put_down", "left.put_down")
        .build()
        .sometimes(|ran| {
            ran.status == Some(0) && !ran.stdout.starts_with(FIRST_LINE)
        });
}

fn without_the_cure(path: &str) -> Program {
    program(path)
        .replace("me.min(next)", "me")
        .replace("me.max(next)", "next")
        .build()
}

fn hangs_at_the_second_dinner(ran: &Ran) -> bool {
    ran.status.is_none() && ran.stdout == FIRST_LINE
}

#[test]
fn without_the_cure_the_second_dinner_may_deadlock() {
    without_the_cure(PLAIN).sometimes(hangs_at_the_second_dinner);
    without_the_cure(MODULE).sometimes(|ran| {
        ran.stdout == FIRST_LINE && ran.stderr.starts_with("deadlock:")
    });
}

#[test]
#[ignore = "needs GNAT"]
fn gnat_may_deadlock_without_the_cure() {
    program(ADA)
        .replace("Seat'Min (Me, Me + 1)", "Me")
        .replace("Seat'Max (Me, Me + 1)", "Me + 1")
        .build()
        .sometimes(hangs_at_the_second_dinner);
}
