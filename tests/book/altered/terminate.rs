use support::process::HANG;

use crate::altered::harness::{Source, program};

const RING: &str = "examples/phrasebook/pair_terminate.rs";

fn without_the_wait() -> Source {
    program(RING).replace("idle.recv().unwrap_err();", "")
}

#[test]
fn without_the_wait_a_slow_token_finds_no_ring() {
    let ran = without_the_wait()
        .replace(
            "token.left -= 1;",
            "token.left -= 1;
            while ring.strong_count() > 0 { thread::yield_now() }",
        )
        .build()
        .run_at_most(HANG);
    assert_eq!(ran.status, Some(101));
    assert!(ran.stderr.contains("on a `None` value"), "{ran:?}");
    assert!(ran.stderr.contains("a scoped thread panicked"), "{ran:?}");
}

#[test]
fn without_the_wait_a_run_panics_or_looks_right_and_never_hangs() {
    let ring =
        without_the_wait().replace("    each_holds_the_next();", "").build();
    for _run in 0..30 {
        let ran = ring.run_at_most(HANG);
        let right = ran.stdout.ends_with("node 0\nthe ring has ended\n");
        assert_eq!(ran.status, Some(if right { 0 } else { 101 }), "{ran:?}");
    }
    ring.sometimes(|ran| ran.stderr.contains("on a `None` value"));
}

#[test]
fn joining_the_naive_ring_hangs() {
    program(RING)
        .replace(
            "nodes.retain(|node| !node.is_finished());",
            "nodes.pop().unwrap().join().unwrap();",
        )
        .build()
        .hangs_after("");
}

#[test]
fn a_shelf_that_fills_up_loses_nothing_when_its_supplier_ends() {
    let output = program("examples/phrasebook/pair_terminate_clients.rs")
        .replace("    each_client_owns_its_entry();", "")
        .replace("ITEMS: u32 = 3", "ITEMS: u32 = 100")
        .build()
        .output();
    assert_eq!(output, "customer: took 100\nthe shelf has ended\n");
}
