//! Programs that do what any process may: read, print, start others and die.

use std::io::{self, Write};
use std::process::{self, Command};
use std::time::Duration;
use std::{env, panic, thread};

use lamport_rendezvous::rendezvous::*;

use crate::known::{Outcome, ms, serve, with_server};

struct PanicsToo;

impl Drop for PanicsToo {
    fn drop(&mut self) {
        panic!("the second");
    }
}

/// Its destructor makes a call.
struct Loan<'a>(&'a Task<Entry>);

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        _ = self.0.call(());
    }
}

fn handle_a_failure() {
    assert!(master(|_| -> Outcome { raise("handled") }).is_err());
}

pub fn play(name: &str) -> Outcome {
    match name {
        "reads" => {
            let input = io::read_to_string(io::stdin()).unwrap();
            with_server(serve, |_, it| {
                Ok((it.try_call(())? == Timed::Served(()), input))
            })
        }
        "complains" => master(|_| {
            (1..=20).for_each(|line| eprintln!("complaint {line}"));
            process::exit(3)
        }),
        "panics-twice" => with_server(serve, |_, it| -> Outcome {
            _ = panic::catch_unwind(|| panic!("caught"));
            let _guards = (Loan(it), PanicsToo);
            panic!("the first")
        }),
        "handles-then-panics" => {
            handle_a_failure();
            panic!("the real one")
        }
        "handles-then-exits" => {
            handle_a_failure();
            delay(ms(1))?;
            process::exit(3)
        }
        "goes-on-then-fails" => {
            let failure = master(|_| raise("passed on"));
            delay(ms(1)).and(failure)
        }
        "locks-output" => with_server(serve, |_, it| {
            let mut output = io::stdout().lock();
            it.call(())?;
            writeln!(output, "under the lock").or_else(raise)
        }),
        "has-a-child" => with_server(serve, |_, _| {
            let mut child = Command::new(env::current_exe().unwrap());
            Ok(child.arg("abort").output().unwrap().status.success())
        }),
        "zero-byte" => master(|m| {
            m.spawn("a\0b", || delay(ms(1)));
            Ok(())
        }),
        "floods" => master(|_| {
            let piece = "\n".repeat(100_000);
            loop {
                print!("{piece}");
            }
        }),
        "draws-for-ever" => master(|_| {
            loop {
                thread::sleep(ms(seed() % 10));
            }
        }),
        "slow-start" => {
            thread::sleep(Duration::from_secs(3600));
            Ok(())
        }
        _ => panic!("no program {name}"),
    }
}
