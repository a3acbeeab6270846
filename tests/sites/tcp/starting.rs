//! Sites that come late, never, or with the wrong command line.

use crate::common::command::lamport;
use crate::tcp::mock::{Connection, Mock, hello};
use crate::tcp::site::{Site, entries, free_addresses, port};

#[test]
fn sites_start_in_any_order_and_say_whom_they_wait_for() {
    let [a, b, c] = free_addresses();
    // Typed with spaces, the list is the same, quoted or not.
    let start =
        |me| Site::start(me, &format!("{a}, {b},"), &format!("{c} --rounds 2"));
    let mut two = start(2);
    two.stderr.shows(&format!("waiting for site 1 at {a}, site 3 at {c}\n"));
    let three = start(3);
    two.stderr.shows(&format!("waiting for site 1 at {a}\n"));
    for site in [start(1), two, three] {
        assert_eq!(entries(&site.ended().success()), 2);
    }
}

#[test]
fn a_site_that_stops_waiting_is_not_taken_for_lost() {
    let ([one, two], [mut mock, _other]) = Mock::among("");
    mock.to_site.says("absent 3\n");
    one.fails(2, "site 3 has not come, and site 3 has stopped waiting");
    two.fails(2, "site 3 has not come, and site 1 has stopped waiting");
}

#[test]
#[ignore = "waits out a time-out"]
fn a_peer_that_does_not_come_is_named_to_the_user_and_to_callers() {
    let mut site = Site::listening(1, "--wait 8");
    let (_mute, address) = port();
    let peers = format!("{},{address}", site.address);
    let mut caller = Connection::to(&site.address);
    caller.says(hello(2, 7, &peers));
    site.types(&peers);
    assert!(caller.line().starts_with("lamport 1 site 1 "));
    assert_eq!(caller.hears(), "absent 2");
    let error = format!("site 2 has not come after 8 s\n  site 2 at {address}");
    site.fails(2, &error);
}

#[test]
fn a_site_with_no_time_to_wait_gives_up() {
    let mut site = Site::listening(1, "--wait 0");
    let (_mute, address) = port();
    site.types(&format!("{},{address}", site.address));
    site.fails(2, "site 2 has not come after 0 s");
}

#[test]
fn the_time_limits_have_their_documented_defaults() {
    let help = lamport("site -h", "").success();
    for (option, seconds) in
        [("--wait", 60), ("--silence", 10), ("--program-wait", 5)]
    {
        let line = help.lines().find(|line| line.contains(option)).unwrap();
        assert!(line.ends_with(&format!("[default: {seconds}]")), "{line}");
    }
}

#[test]
fn both_ends_hear_of_a_disagreement() {
    let (_mute, c) = port();
    for (me, options, list, message) in [
        (2, "", "A,B,C", "the peer lists disagree"),
        (2, "--group other", "A,B", "it has another group word"),
        (1, "", "B,A", "it is site 1 too"),
    ] {
        let mut one = Site::listening(1, "");
        let mut two = Site::listening(me, options);
        let (a, b) = (one.address.clone(), two.address.clone());
        one.types(&format!("{a},{b}"));
        two.types(&list.replace('A', &a).replace('B', &b).replace('C', &c));
        one.stderr.shows(&format!("no link with {b}: {message}"));
        two.stderr.shows(&format!("no link with {a}: {message}"));
    }
}

#[test]
fn a_site_with_the_wrong_list_can_start_again() {
    let mut one = Site::listening(1, "--rounds 1");
    let ([b], (_mute, c)) = (free_addresses(), port());
    let peers = format!("{},{b}", one.address);
    one.types(&peers);
    let mut wrong = Site::start(2, &format!("{c},{b}"), "");
    wrong.stderr.shows("the peer lists disagree");
    one.stderr.shows(&format!("site 2 has `{c}` for site 1"));
    drop(wrong);
    for site in [Site::start(2, &peers, "--rounds 1"), one] {
        assert_eq!(entries(&site.ended().success()), 1);
    }
}

#[test]
fn what_could_never_be_a_network_is_refused_at_once() {
    let (_held, a) = port();
    let long = format!("--group {}", "g".repeat(4096));
    let in_use = format!("site 1 cannot listen on {a}: the port is in use");
    for (me, peers, options, error) in [
        (1, a.clone(), "", &*in_use),
        (0, a.clone(), "", "there is no site 0"),
        (2, a.clone(), "", "there is no site 2"),
        (1, format!("{a},"), "", "site 2's address is ``; write HOST:PORT"),
        (1, a.clone(), &a, "site 1's address is"),
        (1, "127.0.0.1:0".into(), "", "site 1's address is"),
        (1, format!("{a},{a}"), "", "sites 1 and 2 both have"),
        (1, [&*a; 65].join(","), "", "a network has at most 64 sites"),
        (1, a.clone(), "--group=", "the group must be one word"),
        (1, a.clone(), &long, "the group word and the peer list must fit"),
        (1, a.clone(), "--silence 1", "invalid value '1' for '--silence"),
        (1, a.clone(), "--format svg", "invalid value 'svg'"),
    ] {
        Site::start(me, &peers, options).fails(2, error);
    }
}
