//! `port_std` and `port_tokio` against the model, and running freely.

use std::sync::mpsc::channel;

use lamport_rendezvous::Resource;
use lamport_rendezvous::lab::{Entry, Scenario, Traced, World};
use lamport_rendezvous::protocol::Site;
use support::process::without_hanging;

use crate::common::schedules::{model_event, random};
use crate::five_ways::ways::{User, Way};
use crate::five_ways::{port_std, port_tokio};

fn play(way: Way, scenario: Scenario) {
    let mut world = World::start(scenario.sites, None);
    let ((report, events), (post, posted)) = (channel(), channel());
    let start = |me| {
        let (report, post) = (report.clone(), post.clone());
        let publish = move |event| report.send(event).unwrap();
        let rules = Traced { rules: Site::new(me, scenario.sites), publish };
        way.start(rules, move |message, j| post.send((message, j)).unwrap())
    };
    let sites: Vec<_> = (1..=scenario.sites).map(start).collect();
    for step in scenario.steps {
        let (event, site) =
            (model_event(&mut world, step), &sites[step.site - 1]);
        match event.entry {
            Entry::Demande => (site.user)(User::Demande),
            Entry::Attente => (site.user)(User::Attente),
            Entry::Fin => (site.user)(User::Fin),
            Entry::Recoit(message) => assert!((site.recoit)(message, None)),
        }
        assert_eq!(events.recv().unwrap(), event);
        assert_eq!(
            Vec::from_iter(posted.iter().take(event.sent.len())),
            event.sent
        );
    }
    drop((sites, report, post));
    // These end once every loop has.
    assert_eq!((events.iter().count(), posted.iter().count()), (0, 0));
}

#[test]
fn both_loops_agree_with_the_model_on_random_schedules() {
    for way in [Way::Std, Way::Tokio] {
        for seed in 0..100 {
            println!("{way:?}, seed {seed}");
            without_hanging(move || play(way, random(seed, None)));
        }
    }
}

#[test]
fn free_runs_end_and_keep_users_apart() {
    let runs: [fn(_, _, &'static Resource); 2] =
        [port_std::run, port_tokio::run];
    for run in runs {
        for size in 0..24 {
            let resource: &Resource = Box::leak(Box::default());
            without_hanging(move || run(1 + size % 8, 1 + size % 3, resource));
            assert_eq!(resource.most_inside(), 1);
        }
    }
}
