use crate::altered::harness::program;

#[test]
#[ignore = "needs GNAT"]
fn gnat_cannot_abort_a_caller_after_a_plain_requeue() {
    program("original/pairs/pair_requeue_abort.adb")
        .replace("Later with abort;", "Later;")
        .build()
        .hangs_after("parked: 2\n");
}

#[test]
#[ignore = "needs GNAT"]
fn gnat_serves_a_timed_call_late_after_a_plain_requeue() {
    program("original/pairs/pair_timed_requeue.adb")
        .replace("Later with abort;", "Later;")
        .replace("   Desk.Put;\n", "")
        .replace(
            "end Desk;\nbegin",
            "end Desk; task Late;
            task body Late is begin delay 3 * Limit; Desk.Put; end Late;
            begin",
        )
        .build()
        .sometimes(|ran| ran.stdout == "client: served\nleft: 0\n");
}

/// Items come before, at and after the limits of many callers.
#[test]
fn every_item_is_served_or_left_however_the_limits_fall() {
    let output = program("examples/phrasebook/pair_timed_requeue.rs")
        .replace("from_millis(50)", "from_millis(2)")
        .replace(
            r#"println!("client: {}", timed_call(ask));
        put.send(()).unwrap();"#,
            r#"thread::scope(|s| {
                for _client in 0..3 {
                    s.spawn(|| for _call in 0..100 {
                        println!("client: {}", timed_call(ask));
                    });
                }
                for item in 0..100 {
                    thread::sleep(LIMIT * (item % 5) / 2);
                    put.send(()).unwrap();
                }
            });"#,
        )
        .build()
        .output();
    let served = output.lines().filter(|&l| l == "client: served").count();
    let left = output.lines().last().unwrap().strip_prefix("left: ").unwrap();
    assert_eq!(served + left.parse::<usize>().unwrap(), 100);
    assert!(served > 0 && output.contains("client: gave up"), "{output}");
}
