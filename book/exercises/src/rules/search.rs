//! What the checker is to look for, and what its report means for an answer.

use std::hash::Hash;

use lamport_rendezvous::lab::{
    Check, Entry, Host, Outcome, Report, Step, Steps, World,
};
use lamport_rendezvous::protocol::Message;

use super::watched::Watched;
use crate::Rejection::{self, NoAnswer, Wrong};

pub fn check<R: Steps + Clone + Eq + Hash + Send + Sync + 'static>(
    world: &World<Watched<R>>,
    requests: &[u8],
) -> Check<Watched<R>> {
    let mut check = Check::of(world.clone(), requests);
    check.invariant = |hosts, _| offence(hosts).is_none();
    check
}

/// The count of messages cuts every loop short. So if the failure is too many
/// messages, this looks without that count for a livelock, which says more.
pub fn livelock<R: Steps + Clone + Eq + Hash + Send + Sync + 'static>(
    report: &Report,
    mut world: World<Watched<R>>,
    requests: &[u8],
    progress: impl FnMut(usize),
) -> Option<Report> {
    let Outcome::Failed(steps) = &report.outcome else { return None };
    let (_, end) = tell(world.clone(), steps, |_| String::new());
    offence(&Vec::from_iter(&end.hosts))
        .filter(|why| why.starts_with("too many"))?;
    world.hosts.iter_mut().for_each(|host| host.rules.sent = None);
    let mut check = check(&world, requests);
    (check.depth_first, check.max_states) = (false, 10_000);
    Some(check.run(progress))
        .filter(|r| matches!(r.outcome, Outcome::Livelock(_)))
}

/// Returns the number of states, or tells what went wrong from `world` on.
pub fn conclude<R: Steps>(
    report: Report,
    world: World<Watched<R>>,
    requests: &[u8],
    variables: impl FnMut(&R) -> String,
) -> Result<usize, Rejection> {
    match report.outcome {
        Outcome::Ok => Ok(report.states),
        Outcome::Failed(steps) => {
            let (story, end) = tell(world, &steps, variables);
            let hosts: Vec<_> = end.hosts.iter().collect();
            let failure = end.failure().map(|f| format!("{}: {f}", f.name()));
            let why = offence(&hosts).or(failure).unwrap_or_else(|| {
                "your rules depend on something outside their site".into()
            });
            Err(Wrong(why).after(&story))
        }
        Outcome::Livelock(found) => {
            let (story, _) = tell(world, &found.steps, variables);
            Err(Wrong(found.to_string()).after(&story))
        }
        Outcome::Inconclusive => Err(NoAnswer(format!(
            "With requests {requests:?} there are over {} states. Does a site \
             keep something that it no longer needs?",
            report.states
        ))),
    }
}

/// What is wrong, apart from a violation or a deadlock. The limit on messages
/// also makes every run finite, so with no deadlock every request is served.
fn offence<R>(hosts: &[&Host<Watched<R>>]) -> Option<String> {
    let sites = || hosts.iter().map(|host| &host.rules);
    let sent: usize = sites().filter_map(|site| site.sent).sum();
    let allowed: usize = sites().map(Watched::allowance).sum();
    sites().find_map(|site| site.offence.clone()).or_else(|| {
        (sent > allowed).then(|| {
            format!(
                "too many messages: {sent} were sent, and the requests so far \
                 allow {allowed}"
            )
        })
    })
}

/// A counterexample, and the world at its end. After each step, `variables` is
/// called once, with the site that took it.
pub fn tell<R: Steps>(
    mut world: World<Watched<R>>,
    steps: &[Step],
    mut variables: impl FnMut(&R) -> String,
) -> (String, World<Watched<R>>) {
    let name = |m: Message| format!("{} {}", m.msg_type, m.estampille);
    let when =
        if steps.is_empty() { "before any step" } else { "step by step" };
    let mut story = format!("With N = {}, {when}:\n", world.hosts.len());
    for (number, &step) in (1..).zip(steps) {
        let Ok((entry, sent)) = world.take(step) else { break };
        let site = &world.host(step.site).rules;
        let mut notes = vec![entry.narration()];
        for (message, to) in sent {
            notes.push(format!("sends {} to {to}", name(message)));
        }
        if site.is_granted() && entry != Entry::Attente {
            notes.push("granted".to_owned());
        }
        let line = format!("{:17}{}", step.to_string(), notes.join(", "));
        let (line, state) = (line.trim_end(), variables(&site.rules));
        story += &format!("{number:3}  {line}\n       {state}\n");
    }
    (story, world)
}
