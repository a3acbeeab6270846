//! The programs that `trace` and `explore` are tested on. The first argument
//! names one. `cargo test` starts it with none, and then it does nothing.

mod bounded;
mod clocks;
mod endless;
mod handles;
mod known;
mod labs;
mod philosophers;
mod process;
mod random;
mod script;
mod shown;
mod sites;
mod subtle;
mod unreturned;

use std::thread;

use fastrand::Rng;
use lamport_rendezvous::lab::fault_named;

fn main() -> known::Outcome {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let number = |n: usize| words[n].parse::<usize>().unwrap();
    let script = || script::script(number(1) as u64, number(2));
    match words.first().map_or("", String::as_str) {
        "script" => println!("{:?}", script()),
        "random" => println!("{}", random::play(&script(), None)),
        // So many plain runs, side by side.
        "stalled" => thread::scope(|scope| {
            for seed in 0..number(3) as u64 {
                scope.spawn(move || {
                    println!(
                        "{}",
                        random::play(&script(), Some(Rng::with_seed(seed)))
                    )
                });
            }
        }),
        name @ ("philosophers" | "orderly") => {
            philosophers::dine(number(1), number(2), name == "orderly")?;
        }
        "sites" => sites::contend(fault_named(&words[1]).ok())?,
        "every-row" => shown::every_row()?,
        "two-bodies" => shown::two_bodies()?,
        "echo" => shown::echo(&words[1])?,
        "relay" => shown::relay()?,
        "subtle" => subtle::play(&words[1])?,
        "bounded" => bounded::play(&words[1])?,
        "unreturned" => unreturned::play(&words[1])?,
        "clocks" => clocks::play(&words[1])?,
        "handles" => handles::play(&words[1])?,
        "process" => process::play(&words[1])?,
        "endless" => endless::play(&words[1])?,
        "lab" => labs::play(&words[1], words.len() > 2)?,
        name => known::play(name)?,
    }
    Ok(())
}
