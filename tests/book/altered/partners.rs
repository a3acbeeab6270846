//! Each pair, with one thread or task that stops before its work is done.
//! The other side must fare as it does in Ada, and report nothing untrue.
//!
//! `pair_overflow` and `pair_all_closed` have no partner to stop.

use support::process::HANG;

use crate::altered::harness::{Source, program};

/// How the program ends.
#[derive(Clone, Copy)]
enum End {
    Succeeds,
    /// `Tasking_Error` in the main procedure, or a panic in `main`.
    Fails,
    /// It waits for a call that never comes.
    Hangs,
}
use End::*;

fn check(program: Source, end: End, output: &str) {
    let program = program.build();
    if let Hangs = end {
        return program.hangs_after(output);
    }
    let ran = program.run_at_most(HANG);
    assert_eq!(ran.stdout, output, "{ran:?}");
    let told = ran.status == Some(101) || ran.stderr.contains("TASKING_ERROR");
    match end {
        Fails => assert!(told, "{ran:?}"),
        _ => assert_eq!(ran.status, Some(0), "{ran:?}"),
    }
}

/// A pair's Rust, less the statements of `main` that run the traps.
fn rust(name: &str, traps: &[&str]) -> Source {
    let source = program(&format!("examples/phrasebook/pair_{name}.rs"));
    let skip = |source: Source, trap: &&str| {
        source.replace(&format!("    {trap}"), &format!("    // {trap}"))
    };
    traps.iter().fold(source, skip)
}

fn ada(name: &str) -> Source {
    program(&format!("original/pairs/pair_{name}.adb"))
}

/// Each case stops the partner just before the text given: in Rust by a
/// `return` and by a panic, in Ada by an exception that ends the task.
macro_rules! cases {
    ($($name:ident {
        prints: $output:expr,
        ada: $ada:expr, before $ada_place:expr => $ada_end:ident,
        rust: $rust:expr, before $place:expr,
        returning $value:literal => $returned:ident,
        panicking => $panicked:ident,
    })*) => {$(mod $name {
        use super::*;

        fn stopped_by(stop: &str) -> Source {
            $rust.replace($place, &format!("if true {{ {stop} }} {}", $place))
        }

        #[test]
        fn rust_returns() {
            check(stopped_by(concat!("return ", $value)), $returned, $output);
        }

        #[test]
        fn rust_panics() {
            check(stopped_by("panic!()"), $panicked, $output);
        }

        #[test]
        #[ignore = "needs GNAT"]
        fn gnat_raises() {
            let stop = format!("raise Constraint_Error; {}", $ada_place);
            check($ada.replace($ada_place, &stop), $ada_end, $output);
        }
    })*};
}

const GUARD_TRAPS: &[&str] =
    &["test_inside_the_arm(0)", "disconnect_to_close();"];

// Where Ada succeeds and Rust fails, a task died in silence and a scope
// passed the panic on, as the page on masters says.
cases! {
    accept_body_server {
        prints: "",
        ada: ada("accept_body"), before "for Call in" => Fails,
        rust: rust("accept_body", &["no_reply();", "shared_reply(&"]),
        before "for (n, reply) in calls",
        returning "" => Fails, panicking => Fails,
    }
    activation_good_server {
        prints: "main: a server failed to start\n",
        ada: ada("activation")
            .replace("Put_Line (\"served on port\" & Served'Img)", "null"),
        before "delay 0.05;" => Succeeds,
        rust: rust("activation", &["spawn_and_go_on();", "println!(\"served"]),
        before "thread::sleep(",
        returning "Err(\"stopped\")" => Succeeds, panicking => Fails,
    }
    bodyless_accept_server {
        prints: "",
        ada: ada("bodyless_accept"), before "delay 0.05;" => Fails,
        rust: rust("bodyless_accept", &[]), before "// Arrive late.",
        returning "" => Fails, panicking => Fails,
    }
    delay_else_server {
        prints: "server: no call in 20 ms\n",
        ada: ada("delay_else").replace("(50)", "(60_000)"),
        before "loop\n         select" => Fails,
        rust: rust("delay_else", &[]).replace("(50)", "(60_000)"),
        before "loop {",
        returning "" => Fails, panicking => Fails,
    }
    entry_family_judge {
        prints: "",
        ada: ada("entry_family"), before "Done (Who) :=" => Fails,
        rust: rust("entry_family", &["lane_2_after_lane_1();"]),
        before "done[who] =",
        returning "" => Fails, panicking => Fails,
    }
    entry_queue_caller {
        prints: "",
        ada: ada("entry_queue"), before "Server.Serve (Id);" => Hangs,
        rust: rust("entry_queue", &["blocked_senders();"]),
        before "let (reply, answer)",
        returning "" => Hangs, panicking => Hangs,
    }
    exception_bank {
        prints: "",
        ada: ada("exception"), before "accept Withdraw" => Fails,
        rust: rust("exception", &["panicking_body();"]),
        before "let outcome =",
        returning "Ok(())" => Fails, panicking => Fails,
    }
    finished_task_server {
        prints: "first call: told\nwaiting call: told\nlater call: told\n",
        ada: ada("finished_task").replace("Exception_Name (E)", "\"told\""),
        before "accept Ask;" => Succeeds,
        rust: rust("finished_task", &[
            "borrowed_receiver();",
            "buffered_call();",
        ]).replace("{e}", "told"),
        before "calls.recv().unwrap();\n",
        returning "" => Succeeds, panicking => Succeeds,
    }
    guards_shelf {
        prints: "",
        ada: ada("guards"), before "for Turn in" => Fails,
        rust: rust("guards", GUARD_TRAPS),
        before "for _turn in",
        returning "" => Fails, panicking => Fails,
    }
    guards_supplier {
        prints: "guard: stock is 0\n",
        ada: ada("guards"), before "Shelf.Put;" => Hangs,
        rust: rust("guards", GUARD_TRAPS),
        before "// Arrive after Take.",
        returning "" => Hangs, panicking => Hangs,
    }
    nested_accept_broker {
        prints: "",
        ada: ada("nested_accept"), before "accept Sell" => Fails,
        rust: rust("nested_accept", &["println!(\"naive"]),
        before "let (price, seller)",
        returning "Ok(())" => Fails, panicking => Fails,
    }
    protected_entry_waiter {
        prints: "",
        ada: ada("protected_entry"), before "Shelf.Take;\n" => Hangs,
        rust: rust("protected_entry", &[])
            .replace("overtaken(wait_then_take)", "overtaken(book_then_wait)"),
        before "for _round in",
        returning "" => Hangs, panicking => Hangs,
    }
    protected_function_saver {
        prints: "wrong totals: 0\n",
        ada: ada("protected_function")
            .replace("Put_Line (\"saved:\" & Bank.Saved'Img)", "null"),
        before "Bank.Save;" => Succeeds,
        rust: rust("protected_function", &["lock_twice();", "println!(\"saved"]),
        before "bank.write().save();",
        returning "" => Succeeds, panicking => Fails,
    }
    requeue_abort_desk_before_the_calls {
        prints: "",
        ada: ada("requeue_abort"), before "for Call in" => Succeeds,
        rust: rust("requeue_abort", &["deaf_client();"]),
        before "let parked:",
        returning "" => Fails, panicking => Fails,
    }
    requeue_abort_desk_with_parked_calls {
        prints: "parked: 2\n",
        ada: ada("requeue_abort"), before "abort First;" => Succeeds,
        rust: rust("requeue_abort", &["deaf_client();"]),
        before "stop.send(()).unwrap();\n        first",
        returning "" => Fails, panicking => Fails,
    }
    terminate_node_with_the_token {
        prints: "token at node 0\n",
        ada: ada("terminate")
            .replace("Put_Line (\"the ring has ended\")", "null"),
        before "if Left > 0" => Succeeds,
        rust: rust("terminate", &[
            "each_holds_the_next();",
            "println!(\"the ring",
        ]),
        before "if token.left > 0",
        returning "" => Succeeds, panicking => Fails,
    }
    terminate_clients_customer {
        prints: "",
        ada: ada("terminate_clients")
            .replace("Put_Line (\"the shelf has ended\")", "null"),
        before "Shelf.Take;" => Succeeds,
        rust: rust("terminate_clients", &[
            "each_client_owns_its_entry();",
            "println!(\"the shelf",
        ]),
        before "take.send(()).unwrap();",
        returning "" => Succeeds, panicking => Fails,
    }
    then_abort_alarm {
        prints: "",
        ada: ada("then_abort"), before "accept Ring;" => Fails,
        rust: rust("then_abort", &["stop_waiting();"]),
        before "ring.send(())",
        returning "" => Fails, panicking => Fails,
    }
    timed_call_office {
        prints: "shut: conditional call refused\nshut: timed call withdrawn\n",
        ada: ada("timed_call"), before "accept Buy" => Fails,
        rust: rust("timed_call", &["timed_reply();"]),
        before "let reply = calls.recv().unwrap();\n        thread",
        returning "" => Fails, panicking => Fails,
    }
    timed_requeue_desk_with_a_parked_call {
        prints: "",
        ada: ada("timed_requeue").replace("0.05", "60.0"),
        before "or\n            when" => Fails,
        rust: rust("timed_requeue", &["println!(\"naive: left"])
            .replace("(50)", "(60_000)"),
        before "while stock > 0",
        returning "0" => Fails, panicking => Fails,
    }
}

#[test]
fn a_conditional_call_of_an_ended_office_is_not_a_refusal() {
    let office = rust("timed_call", &["timed_reply();"])
        .replace("opens.recv().unwrap();", "drop(calls); drop(opens); /*")
        .replace("reply.send(1).unwrap();\n    });", "*/ }).join().unwrap();")
        .replace(
            "(open, opens) = bounded(0)",
            "(open, opens) = bounded::<()>(0)",
        );
    check(office, Fails, "");
}

#[test]
fn a_scope_passes_on_the_panic_of_the_worker_that_it_did_not_join() {
    let slow = "thread::sleep(Duration::from_millis(50));";
    let naive = "naive: the master panicked too\n";
    check(rust("masters", &[]).replace(slow, "panic!();"), Fails, naive);
}

#[test]
fn the_panic_of_a_server_with_several_ready_is_passed_on() {
    let server = rust("several_ready", &[])
        .replace("let turn =", "if true { panic!() } let turn =");
    check(server, Fails, "");
}
