//! The question's times are scaled down: the server means to tidy up after
//! 300 ms, and a call comes every 10 ms for 600 ms.

use support::process::Ran;

use crate::altered::harness::{Program, program};

const ADA: &str = "original/pairs/pair_delay_else.adb";

fn ada_server(alternative: &str) -> Program {
    program(ADA)
        .replace("accept Start;", "accept Start; Next := Clock + Period;")
        .replace(
            "task body Server is",
            "Period : constant Time_Span := Milliseconds (300);
             Next   : Time;
             task body Server is",
        )
        .replace(
            "else\n            null;",
            &format!(
                r#"or {alternative}; Put_Line ("tidy"); Next := Next + Period;"#
            ),
        )
        .replace("Milliseconds (50)", "Milliseconds (600)")
        .replace("Polls := Polls + 1;", "Server.Ping; delay 0.01;")
        .build()
}

fn rust_server(arm: &str) -> Program {
    program("examples/phrasebook/pair_delay_else.rs")
        .replace(
            "starts.recv().unwrap();",
            "starts.recv().unwrap();
            let period = Duration::from_millis(300);
            let ticks = crossbeam_channel::tick(period);
            let next = Instant::now() + period;",
        )
        .replace("default => {}", &format!(r#"{arm} => println!("tidy"),"#))
        .replace("from_millis(50)", "from_millis(600)")
        .replace(
            "polls += 1;",
            "ping.send(()).unwrap(); thread::sleep(Duration::from_millis(10));",
        )
        .build()
}

fn never_tidies(ran: &Ran) -> bool {
    ran.status == Some(0) && !ran.stdout.contains("tidy")
}

fn tidies_between_calls(ran: &Ran) -> bool {
    ran.stdout.contains("20 ms\ntidy\n")
}

#[test]
fn each_rust_select_starts_a_new_delay_unless_the_deadline_is_fixed() {
    rust_server("default(period)").sometimes(never_tidies);
    rust_server("recv(ticks) -> _").sometimes(tidies_between_calls);
    rust_server("recv(crossbeam_channel::at(next)) -> _")
        .sometimes(tidies_between_calls);
}

#[test]
#[ignore = "needs GNAT"]
fn gnat_starts_a_new_delay_unless_the_deadline_is_fixed() {
    ada_server("delay 0.3").sometimes(never_tidies);
    ada_server("delay until Next").sometimes(tidies_between_calls);
}

#[test]
#[ignore = "needs GNAT"]
fn gnat_refuses_a_delay_beside_an_else() {
    let error =
        program(ADA).replace("exit;", "exit; or delay 1.0;").compile_error();
    assert!(error.contains("part not allowed"), "{error}");
}
