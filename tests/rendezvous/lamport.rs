//! Lamport's algorithm on the module: the example `port_rendezvous`.

#[path = "../../examples/five_ways/port_rendezvous.rs"]
#[allow(dead_code, reason = "its `main`")]
mod port;

use crossbeam_channel::{Sender, unbounded};
use lamport_rendezvous::Resource;
use lamport_rendezvous::lab::{self, Faulty, World};
use lamport_rendezvous::protocol::{Message, Rules, Sent};

use crate::common::schedules;
use crate::stage::*;

/// Rules that report each entry that ran, and the state that it left.
struct Watched(Faulty, Sender<(lab::Entry<Message>, Faulty)>);

impl Watched {
    fn take(&mut self, entry: lab::Entry<Message>, sent: Sent) {
        entry.run(&mut self.0, sent);
        self.1.send((entry, self.0.clone())).unwrap();
    }
}

impl Rules for Watched {
    fn may_ask(&self) -> bool {
        self.0.may_ask()
    }

    fn sc_accorde(&self) -> bool {
        self.0.sc_accorde()
    }

    fn demande(&mut self, sent: Sent) {
        self.take(lab::Entry::Demande, sent);
    }

    fn attente(&mut self) {
        self.take(lab::Entry::Attente, &mut |_, _| {});
    }

    fn fin(&mut self, sent: Sent) {
        self.take(lab::Entry::Fin, sent);
    }

    fn recoit(&mut self, message: Message, sent: Sent) {
        self.take(lab::Entry::Recoit(message), sent);
    }
}

fn play(scenario: lab::Scenario) -> Outcome {
    let mut world = World::start(scenario.sites, None);
    let new_site = Task::<port::ExclusionMutuelle>::new;
    let sites: Vec<_> = (1..=scenario.sites).map(new_site).collect();
    let ((report, reports), (post, posted)) = (unbounded(), unbounded());
    let mut sent = |message, j| post.send((message, j)).unwrap();
    master(|m| {
        for (site, host) in sites.iter().zip(&world.hosts) {
            let rules = Watched(host.rules.clone(), report.clone());
            m.start(site, move |me| port::serve(me, rules, &mut sent));
        }
        for step in scenario.steps {
            let (entry, outbox) = world.take(step).unwrap();
            let site = &sites[step.site - 1];
            match entry {
                lab::Entry::Demande => site.demande.call(()),
                lab::Entry::Attente => site.attente.call(()),
                lab::Entry::Fin => site.fin.call(()),
                lab::Entry::Recoit(message) => site.recoit.call(message),
            }?;
            let rules = &world.host(step.site).rules;
            assert_eq!(reports.recv(), Ok((entry, rules.clone())));
            assert_eq!(Vec::from_iter(posted.try_iter()), outbox);
            for (entry, open) in [
                (&site.demande, rules.may_ask()),
                (&site.attente, rules.sc_accorde()),
                (&site.fin, rules.sc_accorde()),
            ] {
                assert!(open || entry.try_call(())? == Withdrawn(()));
            }
        }
        Ok(())
    })
}

#[test]
fn the_select_loop_agrees_with_the_model_on_random_schedules() {
    for seed in 0..100 {
        println!("seed {seed}");
        check(move || play(schedules::random(seed, None)));
    }
}

fn short_runs(runs: usize) {
    for run in 0..runs {
        check(move || {
            let resource = Resource::default();
            port::run(1 + run % 8, 1 + run % 3, &resource)?;
            assert_eq!(resource.most_inside(), 1);
            Ok(())
        });
    }
}

#[test]
fn free_runs_end_and_keep_users_apart() {
    short_runs(24);
}

#[test]
#[ignore = "takes a minute"]
fn soak_10_000_short_runs_half_of_them_on_one_core() {
    short_runs(5_000);
    // Linux alone hands a thread's cores down to the threads that it starts.
    if cfg!(target_os = "linux") {
        let cores = core_affinity::get_core_ids().unwrap();
        assert!(core_affinity::set_for_current(cores[0]));
    }
    short_runs(5_000);
}
