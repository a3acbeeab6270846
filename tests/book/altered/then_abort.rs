use crate::altered::harness::program;

const ADA: &str = "original/pairs/pair_then_abort.adb";
const RUST: &str = "examples/phrasebook/pair_then_abort.rs";
const NAIVE: &str = "naive: 10 more steps after the alarm\n";
const ABANDONED: &str = "alarm: the work is abandoned\nsteps since: 0\n";

#[test]
fn work_that_never_listens_is_never_abandoned() {
    let deaf = program(RUST).replace("delay(STEP, trigger)?;", "");
    deaf.build().hangs_after(NAIVE);
}

#[test]
#[ignore = "needs GNAT"]
fn gnat_never_abandons_work_with_no_abort_completion_point() {
    // An alarm that came first would keep the work from starting.
    program(ADA)
        .replace(
            "task Alarm",
            "Busy : Boolean := False with Atomic; task Alarm",
        )
        .replace("delay 0.001;", "Busy := True;")
        .replace(
            "accept Ring;",
            "while not Busy loop delay 0.01; end loop; accept Ring;",
        )
        .build()
        .hangs_after("");
}

#[test]
fn after_is_a_trigger() {
    let output = program(RUST)
        .replace("Receiver<()>", "Receiver<std::time::Instant>")
        .replace(
            "(ring, trigger) = bounded(1);",
            "trigger = crossbeam_channel::after(WHILE);",
        )
        .replace("ring.send(()).unwrap();", "")
        .build()
        .output();
    assert_eq!(output, [NAIVE, ABANDONED].concat());
}

#[test]
#[ignore = "needs GNAT"]
fn gnat_takes_a_delay_as_a_trigger() {
    let timed = program(ADA)
        .replace("Alarm.Ring;", "delay 0.05;")
        .replace("accept Ring;", "");
    assert_eq!(timed.build().output(), ABANDONED);
}

#[test]
#[ignore = "needs GNAT"]
fn gnat_withdraws_the_trigger_when_the_work_ends_first() {
    let short = program(ADA)
        .replace("accept Ring;", "delay 60.0;")
        .replace("Steps := Steps + 1;", "exit;")
        .replace("Before := Steps;", "abort Alarm; Before := Steps;");
    assert_eq!(short.build().output(), "steps since: 0\n");
}
