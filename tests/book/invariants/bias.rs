//! The bound of "Why `recoit` gets its turn".

use std::thread;

use lamport_rendezvous::Network;
use lamport_rendezvous::lab::{Entry, Event, Faulty, Traced};
use lamport_rendezvous::protocol::SiteId;

use crate::invariants::claims::calls_in_a_row;
use crate::invariants::history::Run;
use crate::invariants::search::search;

#[test]
fn three_calls_in_a_row_do_happen() {
    let at_most_two = |run: &Run| calls_in_a_row(run, 1, 4) <= 2;
    assert_eq!(search(Run::start(2, None), &[1, 0], at_most_two), None);
}

#[test]
fn a_lone_site_takes_calls_without_end_and_has_no_message_to_starve() {
    assert_eq!(calls_in_a_row(&Run::start(1, None), 1, 100), 100);
    let quiet = |run: &Run| run.world.links.is_empty();
    assert!(search(Run::start(1, None), &[3], quiet).is_some());
}

#[test]
fn several_users_on_real_threads_get_at_most_three_calls_in_a_row() {
    const USERS: [SiteId; 5] = [1, 1, 1, 2, 2];
    const ROUNDS: usize = 50;
    let (publisher, events) = crossbeam_channel::unbounded();
    let traced = Faulty::sites(2, None).into_iter().map(|rules| {
        let publisher = publisher.clone();
        Traced { rules, publish: move |event| publisher.send(event).unwrap() }
    });
    let network = Network::with_rules(traced.collect());
    thread::scope(|scope| {
        for site in USERS.map(|me| network.site(me)) {
            let enter = move |_| drop(site.lock().unwrap());
            scope.spawn(move || (0..ROUNDS).for_each(enter));
        }
    });
    network.end().unwrap();

    let (mut in_a_row, mut calls) = ([0; 2], 0);
    for Event { entry, site, .. } in events.try_iter() {
        let run = &mut in_a_row[site.me - 1];
        *run = if Entry::OF_USER.contains(&entry) { *run + 1 } else { 0 };
        calls += usize::from(*run > 0);
        assert!(*run <= 3, "site {} accepted {run} in a row", site.me);
    }
    assert_eq!(calls, 3 * ROUNDS * USERS.len());
}

#[test]
fn a_granted_site_accepts_attente_again_and_again() {
    support::process::without_hanging(|| {
        let network = Network::new(2);
        let site = network.site(1);
        site.demande().unwrap();
        (0..100).for_each(|_| site.attente().unwrap());
        site.fin().unwrap();
    });
}
