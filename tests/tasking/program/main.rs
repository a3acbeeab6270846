//! The programs that `trace` and `explore` are tested on. The first argument
//! names one. `cargo test` starts it with none, and then it does nothing.

mod known;
mod philosophers;
mod random;
mod script;
mod shown;
mod sites;

use lamport_rendezvous::lab::fault_named;

fn main() -> known::Outcome {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let number = |n: usize| words[n].parse::<usize>().unwrap();
    match words.first().map_or("", String::as_str) {
        "script" => {
            println!("{:?}", script::script(number(1) as u64, number(2)))
        }
        name @ ("random" | "random-with-clocks") => {
            let script = script::script(number(1) as u64, number(2));
            random::play(&script, name != "random");
        }
        name @ ("philosophers" | "orderly") => {
            philosophers::dine(number(1), number(2), name == "orderly")?;
        }
        "sites" => sites::contend(fault_named(&words[1]).ok())?,
        "every-row" => shown::every_row()?,
        "echo" => shown::echo(&words[1])?,
        name => known::play(name)?,
    }
    Ok(())
}
