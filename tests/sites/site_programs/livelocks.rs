//! Messages that never stop, in `ring.rs`.

use serde_json::Value;

use super::{command, on_program, run};

#[test]
fn a_site_that_the_token_never_reaches_is_in_a_livelock() {
    let check = |more| {
        on_program(&format!("check --requests 0,0,1{more}"), &["ring", "short"])
    };
    let text = check("");
    assert_eq!(text.status, Some(1));
    assert!(text.stdout.contains("livelock at step 1: site 3 waits"));

    let report: Value = check(" --format json").stdout.parse().unwrap();
    assert_eq!(report["verdict"], "livelock");
    let found = report["counterexample"].as_str().unwrap();
    let ending = "\ndemande 3\n# That was the point of no return.\n\
        #   recoit 1 from 3\n# This loop can repeat for ever:\n\
        #   recoit 2 from 1\n#   recoit 1 from 2\n";
    assert!(text.stdout.starts_with(found) && found.ends_with(ending));
    run(&mut command("replay -", &["ring", "short"]), found.as_bytes())
        .success();
}

#[test]
fn a_ring_passes_and_its_run_ends() {
    for arguments in
        ["check --requests 2,1,1", "run --sites 3", "run --processes"]
    {
        on_program(arguments, &["ring"]).success();
    }
}

#[test]
fn a_site_that_is_refused_until_another_asks_gets_a_warning() {
    let ran = on_program("check --requests 1,1", &["ring", "lazy"]);
    assert!(ran.stderr.contains("--requests 0,1 to see that"), "{ran:?}");
    ran.success();
    let ran = on_program("check --requests 0,1", &["ring", "lazy"]);
    assert!(ran.stdout.contains("livelock at step 1: site 2 waits"), "{ran:?}");
}

#[test]
fn a_loop_that_only_the_state_line_has_is_no_livelock() {
    let ran = on_program("check --requests 0,1", &["ring", "slow"]);
    assert!(ran.stderr.contains("state is incomplete"), "{ran:?}");
}
