//! A network in which nothing goes wrong.

use serde_json::json;

use crate::tcp::mock::Mock;
use crate::tcp::site::{Site, entries, steps};

#[test]
fn sites_with_unequal_rounds_lose_no_message() {
    let rounds = [20, 0, 7];
    let options = rounds.map(|r| format!("--format json --rounds {r}"));
    let sites = Site::network(options.each_ref().map(String::as_str));
    let mut received = 0;
    for (i, site) in sites.into_iter().enumerate() {
        let log = site.ended().success();
        assert_eq!(entries(&log), rounds[i]);
        received += log.matches("recoit").count();
        for (number, step) in (1..).zip(steps(&log)) {
            assert_eq!(step["step"], number);
            assert_eq!(step["site"], i + 1);
        }
    }
    assert_eq!(received, 27 * 3 * 2);
}

#[test]
fn the_wire_has_the_documented_lines() {
    let ([site], [mut mock]) = Mock::among("--rounds 1 --format json");
    assert_eq!(mock.from_site.hears(), "REQUETE 1");
    assert_eq!(mock.from_site.line(), "alive");
    mock.to_site.says("alive\r\nQUITTANCE 2\r\n");
    assert_eq!(mock.from_site.hears(), "LIBERE 3");
    assert_eq!(mock.from_site.hears(), "done");
    mock.to_site.says("REQUETE 4\n");
    assert_eq!(mock.from_site.hears(), "QUITTANCE 5");
    mock.to_site.says("done\n");
    assert_eq!(mock.from_site.hears(), "");
    // The site has closed its sending side, and still reads.
    mock.to_site.says("LIBERE 9\n");
    drop(mock);
    assert_eq!(
        steps(&site.ended().success()).pop().unwrap(),
        json!({
            "step": 6, "site": 1, "entry": "recoit", "sent": [], "clock": 10,
            "received": {"from": 2, "kind": "LIBERE", "stamp": 9},
            "file": [{"kind": "LIBERE", "stamp": 3}, {"kind": "LIBERE", "stamp": 9}],
            "granted": false,
        })
    );
}

#[test]
fn a_step_is_in_the_log_while_the_site_still_waits() {
    let ([mut site], _mock) = Mock::among("--rounds 1 --format json");
    site.stdout.shows(r#"{"step":1,"site":1,"entry":"demande""#);
}

#[test]
fn the_keyboard_user_sees_why_the_site_is_not_granted() {
    let [mut one, mut two] = Site::network(["", ""]);
    one.types("");
    one.stderr.shows("nothing later than its request has come from site 2");
    one.stderr.shows("you are inside");
    two.types("  Demande \r");
    two.stderr.shows("not granted yet: site 1's request is ahead of its own");
    // Each finishes its turn: site 1 leaves, and site 2 enters and leaves.
    two.end_input();
    one.end_input();
    for site in [one, two] {
        let log = site.ended().success();
        assert_eq!((entries(&log), log.matches("LEAVES").count()), (1, 1));
    }
}

#[test]
fn a_wrong_line_at_the_keyboard_gets_a_hint_and_takes_no_step() {
    let [mut site] = Site::network(["--format json"]);
    site.types("fin\nattente\n\x1b[2Jquit\ndemande\ndemande\nfin");
    site.end_input();
    site.stderr.shows("you are not inside; press Enter, or type `demande`");
    site.stderr.shows("`attente` follows `demande` by itself");
    site.stderr.shows(r"`\u{1b}[2jquit` is not a call");
    site.stderr.shows("you are already inside; press Enter, or type `fin`");
    assert_eq!(steps(&site.ended().success()).len(), 3);
}

#[test]
#[ignore = "waits out a time-out"]
fn with_rounds_a_site_that_waits_long_says_why() {
    let ([mut site], [mut mock]) = Mock::among("--rounds 1");
    site.stderr.shows("nothing later than its request has come from site 2");
    mock.to_site.says("QUITTANCE 2\n");
    site.stderr.shows("your user is done");
}
