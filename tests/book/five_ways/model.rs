//! `port_std` and `port_tokio` against the model, and running freely.

use std::sync::mpsc::channel;
use std::thread;

use lamport_rendezvous::Resource;
use lamport_rendezvous::lab::{Entry, Scenario, Traced, World};
use lamport_rendezvous::protocol::{Message, Rules, Site, SiteId};
use support::process::without_hanging;
use tokio::runtime::Builder;

use crate::common::schedules::{model_event, random};
use crate::five_ways::{port_std, port_tokio};

/// Calls the entries of a loop that runs on a thread of its own.
type Caller = Box<dyn Fn(Entry<Message>)>;

fn on_std(
    rules: impl Rules + Send + 'static,
    mut sent: impl FnMut(Message, SiteId) + Send + 'static,
) -> Caller {
    let (site, mut own) = port_std::entries();
    thread::spawn(move || port_std::serve(&mut own, rules, &mut sent));
    Box::new(move |entry| {
        let entry = match entry {
            Entry::Demande => port_std::Entry::Demande,
            Entry::Attente => port_std::Entry::Attente,
            Entry::Fin => port_std::Entry::Fin,
            Entry::Recoit(message) => port_std::Entry::Recoit(message),
        };
        port_std::call(&site, entry).unwrap();
    })
}

fn block_on<F: Future>(future: F) -> F::Output {
    Builder::new_current_thread().build().unwrap().block_on(future)
}

fn on_tokio(
    rules: impl Rules + Send + 'static,
    sent: impl FnMut(Message, SiteId) + Send + 'static,
) -> Caller {
    use port_tokio::{call, entries, serve};
    let ([demande, attente, fin], recoit, mut own) = entries();
    thread::spawn(move || block_on(serve(&mut own, rules, sent)));
    Box::new(move |entry| {
        let served = match entry {
            Entry::Demande => block_on(call(&demande, ())),
            Entry::Attente => block_on(call(&attente, ())),
            Entry::Fin => block_on(call(&fin, ())),
            Entry::Recoit(message) => block_on(call(&recoit, message)),
        };
        served.unwrap();
    })
}

fn play(is_std: bool, scenario: Scenario) {
    let mut world = World::start(scenario.sites, None);
    let ((report, events), (post, posted)) = (channel(), channel());
    let start = |me| {
        let (report, post) = (report.clone(), post.clone());
        let publish = move |event| report.send(event).unwrap();
        let rules = Traced { rules: Site::new(me, scenario.sites), publish };
        let sent = move |message, j| post.send((message, j)).unwrap();
        if is_std { on_std(rules, sent) } else { on_tokio(rules, sent) }
    };
    let sites: Vec<_> = (1..=scenario.sites).map(start).collect();
    for step in scenario.steps {
        let event = model_event(&mut world, step);
        sites[step.site - 1](event.entry);
        assert_eq!(events.recv().unwrap(), event);
        let sent: Vec<_> = posted.iter().take(event.sent.len()).collect();
        assert_eq!(sent, event.sent);
    }
    drop((sites, report, post));
    // These end once every loop has.
    assert_eq!((events.iter().count(), posted.iter().count()), (0, 0));
}

#[test]
fn both_loops_agree_with_the_model_on_random_schedules() {
    for is_std in [true, false] {
        for seed in 0..100 {
            println!("seed {seed}, on std: {is_std}");
            without_hanging(move || play(is_std, random(seed, None)));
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
