//! Seeded random schedules, and traces to compare.

use lamport_rendezvous::lab::{Event, Fault, Replay, Scenario, Step, World};

use super::command::steps;

/// Up to 120 possible steps on 1 to 5 sites.
pub fn random(seed: u64, fault: Option<Fault>) -> Scenario {
    let mut rng = fastrand::Rng::with_seed(seed);
    let sites = 1 + (seed % 5) as usize;
    let mut world = World::start(sites, fault);
    let steps = (0..rng.usize(1..=120)).map_while(|_| {
        let step = rng.choice(world.steps())?;
        world.take(step).unwrap();
        Some(step)
    });
    let steps: Vec<_> = steps.collect();
    assert!(!steps.is_empty(), "an empty schedule would test nothing");
    Scenario::new(&format!("Seed {seed}"), sites, fault, steps)
}

/// The trace on real threads, as JSON.
pub fn threads_json(scenario: &Scenario) -> String {
    let events = (1..).zip(Replay::new(scenario).unwrap());
    events.map(|(step, event)| event.json(step) + "\n").collect()
}

/// Fails unless a site's program, whose JSON trace `replay` gives, sends and
/// grants as the threads do.
pub fn assert_acts_as_the_threads(replay: impl Fn(&str) -> String) {
    let acts = |trace: String| -> Vec<_> {
        let keys = ["site", "entry", "received", "sent", "granted"];
        steps(&trace).iter().map(|it| keys.map(|key| it[key].clone())).collect()
    };
    for scenario in (0..20).map(|seed| random(seed, None)) {
        let theirs = acts(replay(&scenario.to_string()));
        assert_eq!(theirs, acts(threads_json(&scenario)), "{scenario}");
    }
}

/// Takes a step in the model with no threads.
pub fn model_event(world: &mut World, step: Step) -> Event {
    let (entry, sent) = world.take(step).expect("a possible step");
    Event { entry, sent, site: world.host(step.site).rules.as_ref().clone() }
}
