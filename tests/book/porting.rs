//! The programs of the page "Porting your own program". `.ci/install` builds
//! its Cargo.toml outside the workspace.

use std::time::Duration;

use lamport_rendezvous::rendezvous::*;

// ANCHOR: protected
entries! {
    struct Pool { take: Entry<(), u32> }
}

struct Stock {
    free: Vec<u32>,
    lent: u32,
}

// protected type Pool (Size : Positive)
fn pool(size: u32) -> Protected<Pool, Stock> {
    let stock = Stock { free: (1..=size).collect(), lent: 0 };
    Protected::<Pool, Stock>::new("pool", stock, move |stock, me| {
        me.take.when(!stock.free.is_empty(), |()| {
            stock.lent += 1;
            Ok(stock.free.remove(0))
        });
    })
}
// ANCHOR_END: protected

#[test]
fn a_timed_call_is_served_and_then_withdrawn() -> Result<(), Error> {
    let (pool, mut lines) = (pool(1), vec![]);
    for _ in 1..=2 {
        // ANCHOR: timed
        let limit = Duration::from_secs_f64(0.01);
        let line = match pool.take.call_timeout((), limit)? {
            Timed::Served(item) => format!("got {item}"),
            Timed::Withdrawn(()) => "gave up".to_owned(),
        };
        // ANCHOR_END: timed
        lines.push(line);
    }
    assert_eq!(lines, ["got 1", "gave up"]);
    assert_eq!(pool.function(|stock| stock.lent), 1);
    Ok(())
}

#[test]
fn both_sides_handle_an_exception_and_go_on() -> Result<(), Error> {
    let mut lines = vec![];
    // ANCHOR: handler
    entries! {
        struct Halver { halve: Entry<u32, u32> }
    }
    let halver = &Task::<Halver>::new("halver");
    master(|m| {
        m.start(halver, move |me| {
            loop {
                let outcome = select! {
                    accept(me.halve) do |n| {
                        if n % 2 == 1 {
                            return raise("Odd");
                        }
                        Ok(n / 2)
                    }
                    or terminate
                };
                match outcome {
                    // exception when Odd => null;
                    Err(Error::Failed(name)) if name == "Odd" => {}
                    other => other?,
                }
            }
        });
        for n in [3, 4] {
            lines.push(match halver.halve.call(n) {
                Err(Error::Failed(name)) => format!("raised {name}"),
                other => format!("half is {}", other?),
            });
        }
        Ok(())
    })?;
    // ANCHOR_END: handler
    assert_eq!(lines, ["raised Odd", "half is 2"]);
    Ok(())
}

// ANCHOR: new
entries! {
    struct Adder { add: Entry<u32, u32> }
}

// new Adder (Step), where `m` is the access type's master
fn new_adder(m: Master, step: u32) -> Task<Adder> {
    let adder = Task::<Adder>::new(format!("adder {step}"));
    m.start(&adder, move |me| me.add.accept_do(|n| Ok(n + step)));
    adder
}
// ANCHOR_END: new

#[test]
fn a_task_made_by_new_outlives_the_function_that_made_it() {
    assert_eq!(master(|m| new_adder(m, 2).add.call(40)), Ok(42));
}

#[test]
fn image_leaves_room_for_the_sign() {
    // ANCHOR: image
    fn image(n: i32) -> String {
        if n < 0 { format!("{n}") } else { format!(" {n}") }
    }
    // ANCHOR_END: image
    assert_eq!([-1, 0, 7].map(image), ["-1", " 0", " 7"]);
}
