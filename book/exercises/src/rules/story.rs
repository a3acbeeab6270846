//! A counterexample, with the student's own variables after each step.

use lamport_rendezvous::lab::{Entry, Step, Steps, World};
use lamport_rendezvous::protocol::Message;

use super::watched::Watched;

/// Returns the story, and the world at its end. `variables` is called once
/// for each step, in order, with the site that took it.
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
