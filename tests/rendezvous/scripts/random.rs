//! Seeded scripts.

use fastrand::Rng;

use super::play::place;

const OBJECT: usize = 2;

pub fn script(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    // In half of the scripts, task 2 may quit early.
    let mortal = rng.bool();
    let events = (0..24).map(|_| event(&mut rng, mortal) + "\n");
    events.collect::<String>() + "finish\n"
}

/// Draws a `u8`, which is the same on every machine.
fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[usize::from(rng.u8(..items.len() as u8))]
}

fn event(rng: &mut Rng, mortal: bool) -> String {
    match rng.u8(..40) {
        0..19 => {
            let verb = pick(rng, &["call", "call", "patient", "try", "brief"]);
            format!("{verb} {}", route(rng, verb, mortal))
        }
        19..32 => {
            let verb =
                pick(rng, &["wait", "wait", "linger", "offer", "poll", "nap"]);
            let guards =
                ["1", "1a", "1b", "1ab", "1ab", "2", "2c", "2d", "2cd", "2cd"];
            format!("{verb} {}", pick(rng, &guards))
        }
        32 if mortal => "quit 2".to_owned(),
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
        ("call" | "patient", ..) | (_, '>', OBJECT) | ("brief", '>', _) => true,
        (_, '>', _) => false, // GNAT withdraws the conditional call.
        // An expired call that is requeued `with abort` to the object can
        // leave GNAT's caller, or those behind it, waiting.
        ("try", _, OBJECT) => from != OBJECT || !route.contains('>'),
        (_, _, OBJECT) => route.chars().all(|c| "ef~".contains(c)),
        // No program can tell whether another task has reached its select.
        _ => from == to,
    }
}
