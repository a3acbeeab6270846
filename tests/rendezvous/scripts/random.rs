//! Seeded scripts.

use fastrand::Rng;

use super::play::place;

const OBJECT: usize = 2;

pub fn script(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    // In half of the scripts, task 2 may end early.
    let mortal = rng.bool();
    let mut calls = vec![];
    let events = (0..24).map(|_| event(&mut rng, mortal, &mut calls) + "\n");
    events.collect::<String>() + "finish\n"
}

/// Draws a `u8`, which is the same on every machine.
fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[usize::from(rng.u8(..items.len() as u8))]
}

/// `calls` has the verb and the route of each call so far.
fn event(
    rng: &mut Rng,
    mortal: bool,
    calls: &mut Vec<(&str, String)>,
) -> String {
    // GNAT forgets an abort that a requeue has held off, at a later one `with
    // abort`. So the victim is one of the latest calls with no such route.
    let may_stop = |&n: &usize| {
        !calls[n].1.split_once('>').is_some_and(|(_, rest)| rest.contains('~'))
    };
    let victim = (0..calls.len())
        .rev()
        .filter(may_stop)
        .take(pick(rng, &[1, 1, 2, 3]))
        .last();
    match rng.u8(..if victim.is_some() { 44 } else { 40 }) {
        40.. => {
            let n = victim.unwrap();
            // One of the `DEPARTURES` is the abort of a task with a trigger.
            let is_trigger = calls[n].0 == "trigger";
            let verb = if is_trigger { "end_work" } else { "abort_caller" };
            format!("{verb} {}", n + 1)
        }
        0..19 => {
            let verb = pick(
                rng,
                &["call", "call", "patient", "trigger", "try", "brief"],
            );
            let route = route(rng, verb, mortal);
            calls.push((verb, route.clone()));
            format!("{verb} {route}")
        }
        19..32 => {
            let verb =
                pick(rng, &["wait", "wait", "linger", "offer", "poll", "nap"]);
            let guards =
                ["1", "1a", "1b", "1ab", "1ab", "2", "2c", "2d", "2cd", "2cd"];
            format!("{verb} {}", pick(rng, &guards))
        }
        32 if mortal => pick(rng, &["quit 2", "abort_task 2"]).to_owned(),
        _ => {
            let verb = pick(rng, &["open", "open", "close"]);
            format!("{verb} {}", rng.char('e'..='f'))
        }
    }
}

fn route(rng: &mut Rng, verb: &str, mortal: bool) -> String {
    let mut route = rng.char('a'..='f').to_string();
    for _ in 0..rng.u8(..5) {
        let (sign, to) = (pick(rng, &['>', '~']), rng.char('a'..='f'));
        if is_comparable(verb, &route, (sign, to), mortal) {
            route.extend([sign, to]);
        }
    }
    route + pick(rng, &[".", ".", ".", "!"])
}

/// Whether a requeue has one possible result, and GNAT keeps to the Reference
/// Manual on it. `DEPARTURES`, in mod.rs, shows some where it does not.
fn is_comparable(
    verb: &str,
    route: &str,
    (sign, to): (char, char),
    mortal: bool,
) -> bool {
    let (from, to) = (place(route.chars().last().unwrap()).0, place(to).0);
    if mortal && to == 1 && from != 1 {
        return false; // The task may have ended.
    }
    match (verb, sign, to) {
        // If another task's requeue makes a trigger abortable, GNAT may never
        // start the work: `Wait_Until_Abortable`, in its s-taenca.adb, sleeps in
        // a state that the requeue does not wake.
        ("trigger", '~', _) => (from, to) == (OBJECT, OBJECT),
        ("call" | "patient" | "trigger", ..)
        | (_, '>', OBJECT)
        | ("brief", '>', _) => true,
        (_, '>', _) => false, // GNAT withdraws the conditional call.
        // An expired call that is requeued `with abort` to the object can
        // leave GNAT's caller, or those behind it, waiting.
        ("try", _, OBJECT) => from != OBJECT || !route.contains('>'),
        (_, _, OBJECT) => route.chars().all(|c| "ef~".contains(c)),
        // No program can tell whether another task has reached its select.
        _ => from == to,
    }
}
