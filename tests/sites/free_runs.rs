//! Threads that run as they like.

use std::ops::ControlFlow::Continue;

use lamport_rendezvous::Resource;
use lamport_rendezvous::lab::{Faulty, Pick, Step, Summary, World, free_run};
use support::process::without_hanging;

use crate::common::schedules::model_event;

fn run_and_check(sites: usize, rounds: u32) {
    let (summary, trace) = without_hanging(move || {
        let mut trace = vec![];
        let watch = |event| {
            trace.push(event);
            Continue(())
        };
        let rules = Faulty::sites(sites, None);
        (free_run(rules, rounds, std::thread::yield_now, watch), trace)
    });
    let entries = sites as u64 * u64::from(rounds);
    let messages = entries * 3 * (sites as u64 - 1);
    let most_inside = usize::from(rounds > 0);
    assert_eq!(summary, Ok(Summary { entries, messages, most_inside }));
    // The model, on FIFO links, gives exactly this trace.
    let mut world = World::start(sites, None);
    for event in trace {
        let entry = event.entry.map(|m| Pick { from: m.emetteur, skip: 0 });
        let step = Step { site: event.site.me, entry };
        assert_eq!(event, model_event(&mut world, step));
        assert_eq!(world.failure(), None);
    }
    assert!(world.links.is_empty(), "a message was lost");
}

#[test]
fn every_request_is_served_alone_for_3_messages_a_peer() {
    for (sites, rounds) in [(1, 50), (2, 0), (2, 100), (3, 30), (8, 4), (64, 1)]
    {
        run_and_check(sites, rounds);
    }
    // The last LIBERE races with the end of the run.
    (0..100).for_each(|_| run_and_check(3, 1));
}

#[test]
fn the_resource_notices_a_second_occupant_and_remembers_it() {
    let resource = Resource::default();
    resource.visit(|| resource.visit(|| {}));
    resource.visit(|| {});
    assert_eq!(resource.most_inside(), 2);
}

#[test]
#[ignore = "takes minutes"]
fn soak_10_000_short_runs_half_of_them_on_one_core() {
    let half = || {
        for run in 0..5_000 {
            run_and_check(1 + run % 16, 1 + run as u32 % 3);
        }
    };
    half();
    // Only on Linux does a new thread keep to the cores of its parent.
    if cfg!(target_os = "linux") {
        let first_core = core_affinity::get_core_ids().unwrap()[0];
        assert!(core_affinity::set_for_current(first_core));
    }
    half();
}
