//! The screens that the chapter shows, from the keys that it says to press.

use crate::common::assert_recorded;
use crate::tcp::site::{Site, free_addresses};

fn two_laptops(peers: &[String; 2], options: &str) -> [Site; 2] {
    let peers = peers.join(",");
    let mut sites = [1, 2].map(|me| Site::on_a_terminal(me, &peers, options));
    sites.iter_mut().for_each(|site| site.stdout.shows("to ask"));
    sites
}

/// `first` enters, and then `second` asks and has its answer.
fn one_inside_and_one_waiting(first: &mut Site, second: &mut Site) {
    first.types("");
    first.stdout.shows("you are inside");
    second.types("");
    second.stdout.shows("QUITTANCE 4 from");
}

/// Waits for `site` to end. The book gives the sites the ports 7001 and 7002.
fn assert_ending(name: &str, [a, b]: &[String; 2], site: Site, status: i32) {
    let ran = site.ended();
    assert_eq!(ran.status, Some(status), "{ran:?}");
    assert!(status == 0 || !ran.stdout.contains("ENTERS"));
    let screen = ran.stdout.replace(a, "127.0.0.1:7001");
    let screen = screen.replace(b, "127.0.0.1:7002");
    assert_recorded(&format!("book/recordings/{name}.txt"), &screen);
}

#[test]
fn two_terminals_take_turns() {
    let peers = free_addresses();
    let [mut one, mut two] = two_laptops(&peers, "");
    one_inside_and_one_waiting(&mut one, &mut two);
    one.types("");
    two.stdout.shows("you are inside");
    two.types("");
    two.stdout.shows("you have left");
    one.stdout.shows("LIBERE 6 from 2");
    one.end_input();
    two.end_input();
    assert_ending("turns-1", &peers, one, 0);
    assert_ending("turns-2", &peers, two, 0);
}

/// A stopped process is like a sleeping laptop: it closes no connection, and
/// says nothing.
#[cfg(unix)]
#[test]
#[ignore = "slow"]
fn a_closed_laptop_is_named_and_nobody_enters() {
    use nix::sys::signal::{Signal, kill};
    use nix::unistd::Pid;

    let peers = free_addresses();
    let [mut one, mut two] = two_laptops(&peers, "--silence 10");
    one_inside_and_one_waiting(&mut two, &mut one);
    let process = Pid::from_raw(two.child.id().try_into().unwrap());
    kill(process, Signal::SIGSTOP).unwrap();
    assert_ending("closed-1", &peers, one, 1);
}
