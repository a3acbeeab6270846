//! Peers that are killed, that vanish, or that talk nonsense.

use crate::tcp::mock::Mock;
use crate::tcp::site::{Site, entries, port};

#[test]
fn nobody_enters_when_the_site_inside_is_killed() {
    let [mut one, mut two, mut three, four] =
        Site::network(["", "", "", "--rounds 0"]);
    two.types("demande");
    two.stderr.shows("you are inside");
    for site in [&mut one, &mut three] {
        site.types("demande");
        site.stderr.shows("not granted yet");
    }
    drop(two);
    for site in [one, three, four] {
        assert_eq!(entries(&site.fails(1, "lost site 2: ")), 0);
    }
}

#[test]
fn a_survivor_names_the_first_site_lost_and_not_the_one_that_told_it() {
    let ([one, two], [with_one, mut with_two]) = Mock::among("");
    drop(with_one);
    one.fails(1, "lost site 3: its connection closed");
    two.fails(1, "lost site 3: site 1 reports it");
    assert_eq!(with_two.from_site.hears(), "lost 3");
}

#[test]
#[ignore = "waits out a time-out"]
fn a_vanished_peer_is_lost_and_an_idle_one_is_not() {
    let mut idle = Site::network(["--silence 6"; 2]);
    idle.iter_mut().for_each(|site| site.stderr.shows("every site is here"));
    let ([site], _silent) = Mock::among("--rounds 1 --silence 7");
    let log = site.fails(1, "lost site 2: it has been silent for 7 s");
    assert_eq!(entries(&log), 0);
    idle.iter_mut().for_each(Site::end_input);
    for site in idle {
        site.ended().success();
    }
}

#[test]
fn a_link_that_ends_before_the_users_at_both_ends_are_done_is_a_loss() {
    for (options, ours, theirs, error) in [
        ("", "", "done\n", "2: its connection closed"),
        ("--rounds 0", "done", "", "2: its connection closed"),
        ("", "", "lost 1\n", "1: that is this site, and site 2 has given"),
    ] {
        let ([site], [mut mock]) = Mock::among(options);
        assert!(ours.is_empty() || mock.from_site.hears() == ours);
        mock.to_site.says(theirs);
        drop(mock);
        site.fails(1, &format!("lost site {error}"));
    }
}

#[test]
fn a_peer_can_be_lost_before_the_last_has_come() {
    let mut site = Site::listening(1, "");
    let ((_mute, b), (listener, c)) = (port(), port());
    let peers = format!("{},{b},{c}", site.address);
    site.types(&peers);
    drop(Mock::meet(&listener, &peers));
    site.fails(1, "lost site 3: ");
}

#[test]
fn a_bad_line_loses_its_sender_and_gets_nobody_in() {
    let long = format!("QUITTANCE 5{}\n", " ".repeat(4085));
    for (bytes, why) in [
        (&b"QUITTANCE 2147483648\n"[..], "it sent the stamp 2147483648"),
        (b"QUITTANCE 99999999999999999999\n", "it sent `QUITTANCE 9"),
        (b"QUITTANCE 5 from 1\n", "it sent `QUITTANCE 5 from 1`"),
        (b"lost 0\n", "it sent `lost 0`"),
        (b"absent 3\n", "it sent `absent 3`"),
        (b"\x1b[2J\xff\n", "it sent `\\u{1b}[2J\u{fffd}`"),
        (long.as_bytes(), "it sent a line of more than 4096 bytes"),
        (b"QUITTANCE 5", "its connection closed"),
    ] {
        let ([site], [mut mock]) = Mock::among("--rounds 1");
        assert_eq!(mock.from_site.hears(), "REQUETE 1");
        mock.to_site.says(bytes);
        drop(mock);
        assert_eq!(entries(&site.fails(1, &format!("lost site 2: {why}"))), 0);
    }
}
