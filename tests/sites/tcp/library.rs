//! `join`. In this process it keeps to its time limits, so a test that meets a
//! peer is left to CI.

use std::io::ErrorKind;
use std::net::TcpListener;
use std::thread;

use lamport_rendezvous::{Member, Resource, join};
use support::process::without_hanging;

use crate::tcp::site::{Site, entries, free_addresses, port};

/// Site 1 is a command, and site 2 is this process.
fn beside_a_command(options: &str) -> (Site, Member) {
    let mut site = Site::listening(1, options);
    let [address] = free_addresses();
    let peers = [site.address.clone(), address];
    site.types(&peers.join(","));
    (site, join(2, &peers, "default").unwrap())
}

#[test]
#[ignore = "has time limits"]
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
                    let member = join(me, peers, "test").unwrap();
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
#[ignore = "has time limits"]
fn a_dropped_member_answers_until_the_others_are_done() {
    let (site, member) = beside_a_command("--rounds 30");
    without_hanging(|| drop(member));
    assert_eq!(entries(&site.ended().success()), 30);
}

#[test]
#[ignore = "has time limits"]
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
#[ignore = "has time limits"]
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
fn join_says_what_is_wrong() {
    let (_held, address) = port();
    let kind = |me, group| join(me, &[&address], group).unwrap_err().kind();
    assert_eq!(kind(2, "test"), ErrorKind::InvalidInput);
    assert_eq!(kind(1, "two words"), ErrorKind::InvalidInput);
    assert_eq!(kind(1, "test"), ErrorKind::AddrInUse);
}
