use support::process::HANG;

use crate::altered::harness::program;
use crate::common::read;

const ADA: &str = "original/programs/program_watchdog.adb";
const PLAIN: &str = "examples/programs/program_watchdog.rs";
const MODULE: &str = "examples/programs/program_watchdog_rendezvous.rs";

fn usual_lines() -> String {
    read("original/recordings/programs/program_watchdog.txt")
}

#[test]
#[ignore = "needs GNAT"]
fn gnat_refuses_terminate_beside_a_delay() {
    let error = program(ADA)
        .replace("accept Kick;", "accept Kick; or terminate;")
        .compile_error();
    assert!(error.contains("at most one of"), "{error}");
}

#[test]
fn the_module_refuses_terminate_beside_a_delay() {
    let error = program(MODULE)
        .replace("accept(me.kick)", "accept(me.kick) or terminate")
        .compile_error();
    assert!(error.contains("never two of them"), "{error}");
}

#[test]
#[ignore = "needs GNAT"]
fn gnat_loses_a_watchdog_that_is_left_armed() {
    let armed = program(ADA).replace("Watchdog.Disarm;", "").build();
    assert_eq!(armed.output(), usual_lines());
}

#[test]
fn a_watchdog_that_is_left_armed_fails_and_says_why() {
    for (path, disarm, why) in [
        (PLAIN, "dog.disarm.send(()).unwrap();", "the sensor has ended"),
        (MODULE, "dog.disarm.call(())?;", "sensor.reset was called, but"),
    ] {
        let ran = program(path).replace(disarm, "").build().run_at_most(HANG);
        assert_eq!(ran.stdout, usual_lines());
        assert!(ran.status != Some(0) && ran.stderr.contains(why), "{ran:?}");
    }
}

/// The limit is shorter than the period, as if every cycle were late.
#[test]
fn false_alarms_change_no_line() {
    for path in [PLAIN, MODULE] {
        let jumpy = program(path).replace("from_millis(50)", "from_millis(1)");
        assert_eq!(jumpy.build().output(), usual_lines());
    }
}

#[test]
#[ignore = "needs GNAT"]
fn gnat_false_alarms_change_no_line() {
    let jumpy = program(ADA).replace(":= 0.05;", ":= 0.001;");
    assert_eq!(jumpy.build().output(), usual_lines());
}
