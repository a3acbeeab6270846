//! A network in which nothing goes wrong.

use crate::common::command::steps;
use crate::tcp::mock::Mock;
use crate::tcp::site::{Site, entries};

#[test]
fn sites_with_unequal_rounds_lose_no_message() {
    let sites = Site::network(["--rounds 20", "--rounds 0", "--rounds 7"]);
    let logs = sites.map(|site| site.ended().success());
    assert_eq!(logs.each_ref().map(|log| entries(log)), [20, 0, 7]);
    assert_eq!(logs.concat().matches("recoit").count(), 27 * 3 * 2);
}

#[test]
fn the_wire_has_the_documented_lines() {
    let ([mut site], [mut mock]) = Mock::among("--rounds 1 --format json");
    site.stdout.shows(r#"{"step":1,"site":1,"entry":"demande""#);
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
    let last = steps(&site.ended().success()).pop().unwrap();
    assert!(last["step"] == 6 && last["received"]["stamp"] == 9, "{last}");
}

#[test]
fn a_wrong_line_at_the_keyboard_gets_a_hint_and_the_end_finishes_the_turn() {
    let [mut site] = Site::network(["--format json"]);
    site.types("fin\nattente\n\x1b[2Jquit\n  Demande \r\ndemande");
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
    site.stderr.shows("its slot for site 2 has nothing later than its request");
    mock.to_site.says("QUITTANCE 2\n");
    site.stderr.shows("your user is done");
}
