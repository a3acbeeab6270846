//! The library, used well and badly.

use std::ops::ControlFlow::Continue;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Barrier};
use std::thread;

use lamport_rendezvous::lab::{Event, Traced, free_run};
use lamport_rendezvous::protocol::{Message, MsgType, Site, Stamp};
use lamport_rendezvous::{Error, Network, Resource, call, spawn};
use support::process::without_hanging;

#[test]
fn a_panic_inside_the_critical_section_releases_the_lock() {
    without_hanging(|| {
        let network = Network::new(2);
        let site = network.site(1);
        let panicked = catch_unwind(AssertUnwindSafe(|| {
            let _guard = site.lock().unwrap();
            panic!("inside");
        }));
        assert!(panicked.is_err());
        assert!(network.site(2).lock().is_ok());
        assert_eq!(network.end(), Ok(()));
    });
}

#[test]
fn ending_fails_each_call_that_waits_or_comes_and_a_guard_may_outlive_it() {
    without_hanging(|| {
        let network = Network::new(2);
        let (holder, waiter) = (network.site(1), network.site(2));
        let guard = holder.lock().unwrap();
        waiter.demande().unwrap();
        let waiting = thread::spawn(move || waiter.attente());
        drop(network);
        assert_eq!(waiting.join().unwrap(), Err(Error::Ended));
        drop(guard);
        let calls = [holder.demande(), holder.fin(), holder.lock().map(drop)];
        assert_eq!(calls, [Err(Error::Ended); 3]);
    });
}

#[test]
fn dropping_in_any_order_ends_every_thread() {
    for seed in 0..30 {
        // Each site's thread holds a count of this until it ends.
        let alive = Arc::new(());
        let watched = |me| {
            let alive = Arc::clone(&alive);
            let publish = move |_: Event| drop(Arc::clone(&alive));
            Traced { rules: Site::new(me, 3), publish }
        };
        let sites = (1..=3).map(watched).collect();
        without_hanging(move || {
            let network = Network::with_rules(sites);
            let mut handles: Vec<Box<dyn Send>> = vec![];
            for me in 1..=3 {
                network.site(me).demande().unwrap();
                handles.push(Box::new(network.site(me)));
            }
            handles.push(Box::new(network));
            fastrand::Rng::with_seed(seed).shuffle(&mut handles);
        });
        assert_eq!(Arc::strong_count(&alive), 1);
    }
}

#[test]
fn several_users_of_each_site_take_turns_until_the_network_ends_under_them() {
    without_hanging(|| {
        for sites in [1, 3] {
            let (network, resource) =
                (Network::new(sites), Resource::default());
            let (resource, served) = (&resource, &Barrier::new(3 * sites + 1));
            thread::scope(|scope| {
                for user in 0..3 * sites {
                    let site = network.site(1 + user % sites);
                    scope.spawn(move || {
                        let visit = |_guard| resource.visit(thread::yield_now);
                        (0..20).for_each(|_| visit(site.lock().unwrap()));
                        served.wait();
                        while site.lock().is_ok() {}
                    });
                }
                served.wait();
                assert_eq!(
                    (resource.most_inside(), network.end()),
                    (1, Ok(()))
                );
            });
        }
    });
}

#[test]
fn a_site_that_panics_ends_the_others_with_an_error() {
    without_hanging(|| {
        // A clock never wraps, so site 2 panics at its first tick.
        let mut sites: Vec<_> = (1..=3).map(|me| Site::new(me, 3)).collect();
        sites[1].time_logique = Stamp::MAX;
        let network = Network::with_rules(sites.clone());
        assert_eq!(network.site(1).lock().err(), Some(Error::Ended));
        assert_eq!(network.end(), Err(Error::Panicked(2)));

        let run = free_run(sites, 5, || {}, |_| Continue(()));
        assert_eq!(run, Err(Error::Panicked(2)));
    });
}

#[test]
fn a_call_of_recoit_lasts_until_its_body_ends() {
    without_hanging(|| {
        let (msg_type, emetteur) = (MsgType::Requete, 2);
        let request = |estampille| Message { msg_type, estampille, emetteur };
        let (link, sent) = crossbeam_channel::unbounded();
        let (_users, recoit, thread) =
            spawn(Site::new(1, 2), move |_, j| link.send(j).unwrap());
        for stamp in 1..200 {
            assert_eq!(call(&recoit, request(stamp)), Ok(()));
            assert_eq!(sent.try_recv(), Ok(2));
        }
        // A body that panics never replies.
        assert_eq!(call(&recoit, request(Stamp::MAX)), Err(Error::Ended));
        assert!(thread.join().is_err());
    });
}

#[test]
#[should_panic(expected = "no site 0: sites are 1 to 2")]
fn sites_are_numbered_from_1() {
    Network::new(2).site(0);
}

#[test]
fn sites_given_out_of_order_fail_and_do_not_hang() {
    without_hanging(|| {
        let sites = [1, 3, 2].map(|me| Site::new(me, 3));
        let network = Network::with_rules(sites.into());
        assert_eq!(network.site(1).lock().err(), Some(Error::Ended));
        assert!(matches!(network.end(), Err(Error::Panicked(_))));
    });
}
