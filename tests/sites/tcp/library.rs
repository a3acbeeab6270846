//! `join`, between threads of this process and beside the command.

use std::io::ErrorKind;
use std::net::TcpListener;
use std::thread;
use std::time::Duration;

use lamport_rendezvous::{Limits, Member, Resource, join, join_with};
use support::process::without_hanging;

use crate::tcp::site::{Site, entries, free_addresses, port};

/// So that a busy machine cannot pass for a silent peer.
const ENDLESS: Limits = Limits { wait: Duration::MAX, silence: Duration::MAX };

/// Site 1 is a command, and site 2 is this process.
fn beside_a_command(options: &str) -> (Site, Member) {
    let mut site = Site::listening(1, options);
    let [address] = free_addresses();
    let peers = [site.address.clone(), address];
    site.types(&peers.join(","));
    let member =
        without_hanging(move || join_with(2, &peers, "default", ENDLESS));
    (site, member.unwrap())
}

#[test]
fn members_and_their_threads_take_turns_and_free_their_ports() {
    without_hanging(|| {
        let (peers, resource) = (&free_addresses::<3>(), &Resource::default());
        let user = |member: &Member| {
            for _ in 0..20 {
                let _guard = member.lock().unwrap();
                resource.visit(thread::yield_now);
            }
        };
        thread::scope(|scope| {
            for me in 1..=3 {
                scope.spawn(move || {
                    let member = join_with(me, peers, "test", ENDLESS).unwrap();
                    thread::scope(|scope| {
                        scope.spawn(|| user(&member));
                        user(&member);
                    });
                    member.leave().unwrap();
                    // Another test's child may hold it until it has started.
                    while TcpListener::bind(&peers[me - 1]).is_err() {
                        thread::yield_now();
                    }
                });
            }
        });
        assert_eq!(resource.most_inside(), 1);
    });
}

#[test]
fn a_dropped_member_answers_until_the_others_are_done() {
    let (site, member) = beside_a_command("--rounds 30");
    without_hanging(|| drop(member));
    assert_eq!(entries(&site.ended().success()), 30);
}

#[test]
fn lock_and_leave_name_the_lost_site() {
    let (mut site, member) = beside_a_command("");
    site.types("demande");
    site.stderr.shows("you are inside");
    drop(site);
    without_hanging(|| {
        for error in [member.lock().unwrap_err(), member.leave().unwrap_err()] {
            assert_eq!(error.kind(), ErrorKind::ConnectionAborted);
            assert_eq!(error.to_string(), "lost site 1: its connection closed");
        }
    });
}

#[test]
fn a_member_that_panics_is_lost() {
    let (site, member) = beside_a_command("");
    let user = thread::spawn(move || {
        let _guard = member.lock().unwrap();
        panic!("on purpose");
    });
    site.fails(1, "lost site 2: ");
    assert!(user.join().is_err());
}

#[test]
fn a_lone_member_enters_at_once() {
    let member = join(1, &free_addresses::<1>(), "test").unwrap();
    drop(member.lock().unwrap());
    member.leave().unwrap();
}

#[test]
fn a_member_with_no_time_to_wait_names_the_absent_site() {
    let ([ours], (_mute, theirs)) = (free_addresses(), port());
    let limits = Limits { wait: Duration::ZERO, ..ENDLESS };
    let error = join_with(1, &[ours, theirs], "test", limits).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TimedOut);
    assert!(error.to_string().starts_with("site 2 has not come after 0 s"));
}

#[test]
fn join_says_what_is_wrong() {
    let (_held, address) = port();
    let kind = |me, group| join(me, &[&address], group).unwrap_err().kind();
    assert_eq!(kind(2, "test"), ErrorKind::InvalidInput);
    assert_eq!(kind(1, "two words"), ErrorKind::InvalidInput);
    assert_eq!(kind(1, "test"), ErrorKind::AddrInUse);

    let hasty = Limits { silence: Duration::from_secs(1), ..ENDLESS };
    let error = join_with(1, &[&address], "test", hasty).unwrap_err();
    assert_eq!(error.to_string(), "the limit on silence is at least 2s");
}
