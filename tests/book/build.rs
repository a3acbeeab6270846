//! The versions in "Build the rendezvous".

use support::process::example;

#[test]
fn each_version_mends_a_flaw_and_shows_the_next() {
    for name in [
        "1_call",
        "2_queue",
        "3_select",
        "4_terminate",
        "5_requeue",
        "6_module",
    ] {
        let printed = example(&format!("build_{name}")).success();
        insta::assert_snapshot!(name, printed);
    }
}
