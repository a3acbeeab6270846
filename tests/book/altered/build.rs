//! "Build the rendezvous". Where an answer tells of an unlucky order of
//! events, the test brings that order about.

use crate::altered::harness::{Source, program};

fn module(name: &str) -> Source {
    program(&format!("examples/build/{name}.rs"))
}

fn version(name: &str) -> Source {
    let all =
        ["customers", "kernel", "queue", "requeue", "select", "terminate"];
    let main = program(&format!("examples/build/build_{name}.rs"));
    all.map(module).into_iter().fold(main, Source::with)
}

/// Runs `statements` in place of the version's `main`.
fn staged(name: &str, statements: &str) -> Source {
    let main = format!("fn main() {{ {statements} }} fn unused() {{");
    version(name).replace("fn main() {", &main)
}

#[test]
fn notify_one_leaves_the_server_asleep_beside_a_call() {
    let notify = |source: Source, before: &str| {
        let all = format!("{before}self.changed.notify_all();");
        source.replace(&all, &all.replace("_all", "_one"))
    };
    let looks_later = program("examples/build/build_1_call.rs").replace(
        "(1..=3).for_each(",
        r#"s.spawn(|| {
            thread::sleep(Duration::from_millis(300));
            println!("the slot is {:?}", *square.slot.lock());
            std::process::exit(0);
        });
        (1..=3).for_each("#,
    );
    [
        "Called(argument);\n        ",
        "Empty;\n                ",
        "body(argument));\n                ",
    ]
    .into_iter()
    .fold(looks_later, notify)
    .build()
    .sometimes(|ran| ran.stdout.contains("the slot is Called"));
}

#[test]
fn a_server_that_marks_itself_running_takes_two_calls_and_loses_one() {
    // Both calls arrive before the server's thread gets the lock.
    let two_calls = || {
        staged(
            "2_queue",
            r#"let server = start("server", |me| accept(me, "square", |n| {
                println!("serving {n}");
                n * n
            }));
            let mut kernel = until(|k| k.is_accepting("server"));
            for (caller, argument) in [("a", 1), ("b", 2)] {
                kernel.deliver(Call { caller, entry: "square", argument });
            }
            drop(kernel);
            server.join().unwrap();
            KERNEL.lock().print();"#,
        )
    };
    assert_eq!(
        two_calls().build().output(),
        "serving 1\n  a is Running\n  b is Queued(\"square\")\n"
    );
    let left_to_the_server = module("queue")
        .replace(
            "self.wake(server, Called(call));",
            "self.news.insert(server, Called(call));",
        )
        .replace(
            "let result =",
            "KERNEL.lock().set(me, Running); let result =",
        );
    assert_eq!(
        two_calls().with(left_to_the_server).build().output(),
        "serving 2\n  a is Held\n  b is Running\n"
    );
}

#[test]
fn a_select_that_locks_its_entries_in_turn_sleeps_beside_a_call() {
    let in_turn = module("select").replace(
        "let mut kernel = KERNEL.lock();
    match open.iter().find_map(|entry| kernel.dequeue(entry)) {",
        r#"let found = open.iter().find_map(|&entry| {
            if entry == "second" {
                start("caller", |me| _ = super::queue::call(me, "first", 0));
                drop(until(|k| k.count("first") == 1));
            }
            KERNEL.lock().dequeue(entry)
        });
        let mut kernel = KERNEL.lock();
        match found {"#,
    );
    let server = staged(
        "3_select",
        r#"start("server", |me| {
            select(me, &[(true, "first"), (true, "second")]);
        });
        until(|k| k.is_accepting("server")).print();"#,
    );
    assert_eq!(
        server.with(in_turn).build().output(),
        "  caller is Queued(\"first\")\n  \
         server is Accepting([\"first\", \"second\"])\n"
    );
}

#[test]
fn joining_a_shelf_that_has_no_terminate_hangs() {
    staged(
        "3_select",
        r#"let shelf = start("shelf", shelf);
        println!("put gets {}", call("main", "put", 1));
        shelf.join().unwrap();"#,
    )
    .build()
    .hangs_after("put gets 1\n");
}

#[test]
fn a_ring_that_ends_before_the_master_has_finished_loses_the_token() {
    // An empty master applies the rule at once, in mid-body.
    version("4_terminate")
        .replace(
            r#"call(me, "a", 3);"#,
            r#"master(|_| {});
            println!("the nodes have ended");
            call(me, "a", 3);"#,
        )
        .build()
        .hangs_after("the nodes have ended\n");
}

#[test]
fn a_guard_on_the_stock_spins_and_never_reaches_put() {
    // The shelf never waits, so the customers must not wait until it does.
    let customers = module("customers")
        .replace(r#" && k.is_accepting("shelf")).print()"#, ")");
    let printed = version("5_requeue")
        .with(customers.replace("    until(", "    _ = until("))
        .replace("(to_retry > 0, ", "(stock > 0, ")
        .replace("    loop {", "let mut spins = 0; loop {")
        .replace(
            r#"to_retry -= usize::from(call.entry == "later");"#,
            r#"spins += KERNEL.lock().count("put");
            if spins == 1000 {
                println!("{} of {}, and put waits", call.entry, call.argument);
                std::process::exit(0);
            }"#,
        )
        .build()
        .output();
    assert_eq!(
        printed,
        "3 in stock, and big wants 5:\nlater of 5, and put waits\n"
    );
}
