//! A counterexample, with the student's own variables after each step.

use lamport_rendezvous::lab::{Entry, Step, World};
use lamport_rendezvous::protocol::{Message, Rules};

use super::{Checkable, Watched};

/// Returns the story, and the world at its end.
pub fn tell<R: Checkable>(
    mut world: World<Watched<R>>,
    steps: &[Step],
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
        if site.sc_accorde() && entry != Entry::Attente {
            notes.push("granted".to_owned());
        }
        let line = format!("{:17}{}", step.to_string(), notes.join(", "));
        let (line, state) = (line.trim_end(), &site.rules);
        story += &format!("{number:3}  {line}\n       {state:?}\n");
    }
    (story, world)
}
