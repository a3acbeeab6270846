//! The programs of the page "Porting your own program". `.ci/install` builds
//! its Cargo.toml outside the workspace.

use std::{env, hint::black_box, process::Command, time::Duration};

use lamport_rendezvous::rendezvous::*;
use support::process::run;

// ANCHOR: protected
entries! {
    struct Loans { take: Entry<(), u32> } // entry Take (Item : out Positive);
}
type Pool = Protected<Loans, Vec<u32>>;

// protected type Pool (Size : Positive)
fn new_pool(size: u32) -> Pool {
    Pool::new("pool", (1..=size).collect(), move |free, me| {
        me.take.when(!free.is_empty(), |()| Ok(free.remove(0)));
    })
}
// ANCHOR_END: protected

// ANCHOR: new
type Adder = Task<Entry<(), u32>>;

// new Adder (Step), where `m` is the access type's master
fn new_adder<'a>(m: Master<'a, '_>, pool: &'a Pool, step: u32) -> Adder {
    let adder = Adder::new(format!("adder {step}"));
    m.start(&adder, move |get| {
        let item = pool.take.call(())?; // Pool.Take (Item);
        get.accept_do(|()| Ok(item + step))
    });
    adder
}
// ANCHOR_END: new

#[test]
fn a_task_made_by_new_outlives_the_function_that_made_it() {
    let pool = &new_pool(1);
    assert_eq!(master(|m| new_adder(m, pool, 41).call(())), Ok(42));
    assert_eq!(pool.take.try_call(()), Ok(Timed::Withdrawn(())));
}

// ANCHOR: nested
entries! {
    struct Bank { withdraw: Entry<u32, u32> }
}

struct Vault {
    cash: u32, // A variable of the task's body.
}

impl Vault {
    // function Pay_Out (N : Natural) return Natural, in that body
    fn pay_out(&mut self, n: u32) -> Result<u32, Error> {
        if n > self.cash {
            return raise("Overdrawn");
        }
        self.cash -= n;
        Ok(self.cash)
    }
}

fn bank_body(me: Me<Bank>) -> Result<(), Error> {
    let mut vault = Vault { cash: 10 };
    loop {
        let outcome = select! {
            accept(me.withdraw) do |n| { Ok(vault.pay_out(n)?) }
            or terminate
        };
        match outcome {
            // exception when Overdrawn => null;
            Err(Error::Failed(name)) if name == "Overdrawn" => {}
            other => other?,
        }
    }
}
// ANCHOR_END: nested

#[test]
fn a_typed_error_reaches_the_caller_alone() -> Result<(), Error> {
    master(|m| {
        // ANCHOR: typed
        struct Odd(u32);
        let halver = Task::<Entry<u32, Result<u32, Odd>>>::new("halver");
        let half = |n| if n % 2 == 0 { Ok(n / 2) } else { Err(Odd(n)) };
        m.start(&halver, move |halve| halve.accept_do(|n| Ok(half(n))));
        assert!(matches!(halver.call(3)?, Err(Odd(3))));
        // ANCHOR_END: typed
        Ok(())
    })
}

#[test]
fn a_library_task_handles_an_exception_and_serves_on() -> Result<(), Error> {
    // ANCHOR: library
    mod branch {
        use {super::*, std::sync::LazyLock};
        pub static BANK: LazyLock<Task<Bank>> =
            LazyLock::new(|| Task::new("bank"));
    }

    master(|library| {
        library.start(&*branch::BANK, bank_body);
        master(|m| {
            // The main procedure: its own tasks, and then its statements.
            m.spawn("client", || branch::BANK.withdraw.call(4).map(drop));
            assert_eq!(branch::BANK.withdraw.call(11), raise("Overdrawn"));
            assert!(branch::BANK.withdraw.call(1)? < 10);
            Ok(())
        })
    })?;
    // ANCHOR_END: library
    assert!(branch::BANK.is_terminated());
    Ok(())
}

#[test]
fn an_endless_task_is_aborted() -> Result<(), Error> {
    // ANCHOR: endless
    let ticker = &Task::<()>::new("ticker");
    master(|m| {
        m.start(ticker, move |()| {
            let mut dice = fastrand::Rng::with_seed(seed()); // Reset (Dice);
            loop {
                delay(Duration::from_millis(dice.u64(1..=6)))?;
            }
        });
        delay(Duration::from_secs_f64(0.01))?;
        abort(ticker) // abort Ticker;
    })?;
    // ANCHOR_END: endless
    assert!(ticker.is_terminated());
    Ok(())
}

#[test]
fn a_task_dies_as_quietly_as_in_ada() -> Result<(), Error> {
    // ANCHOR: on_failure
    master(|m| {
        m.on_failure(|task, error| {
            assert_eq!(task, "fuse", "{error}");
        });
        m.spawn("fuse", || raise("Blown"));
        Ok(())
    })
    // ANCHOR_END: on_failure
}

#[test]
fn a_task_gets_the_stack_that_the_variable_asks_for() -> Result<(), Error> {
    if env::var_os("RUST_MIN_STACK").is_none() {
        let mut again = Command::new(env::current_exe().unwrap());
        again.arg("gets_the_stack").env("RUST_MIN_STACK", "16000000");
        assert!(run(&mut again, b"").success().contains("1 passed"));
        return Ok(());
    }
    master(|m| {
        // ANCHOR: stack
        // Run with RUST_MIN_STACK=16000000 in the environment.
        m.spawn("hungry", || {
            black_box(&mut [0_u8; 4_000_000]); // An array on the stack.
            Ok(())
        });
        // ANCHOR_END: stack
        Ok(())
    })
}
