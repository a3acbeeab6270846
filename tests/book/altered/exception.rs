use crate::altered::harness::{Source, program};

/// The bank, with no handler of its own yet, and a caller that asks twice.
fn ada_bank() -> Source {
    program("original/pairs/pair_exception.adb")
        .replace("accept Report;", "")
        .replace("Bank.Report;", r#"Bank.Withdraw (5); Put_Line ("paid 5");"#)
        .replace("(50);", r#"(50); Put_Line ("paid 50");"#)
        .replace(r#"Put_Line ("bank: " & Exception_Message (E));"#, "null;")
}

#[test]
#[ignore = "needs GNAT"]
fn gnat_hides_from_the_caller_what_the_body_handles() {
    let bank = ada_bank().replace(
        "end Withdraw;",
        "exception when Refused => null; end Withdraw;",
    );
    assert_eq!(bank.build().output(), "paid 50\n");
}

#[test]
#[ignore = "needs GNAT"]
fn gnat_refuses_and_serves_again_with_a_block_in_a_loop() {
    let bank = ada_bank()
        .replace(
            "accept Withdraw",
            "for Call in 1 .. 2 loop begin accept Withdraw",
        )
        .replace(
            "end Withdraw;",
            "end Withdraw; exception when Refused => null; end; end loop;",
        );
    assert_eq!(bank.build().output(), "caller: not enough money\npaid 5\n");
}

#[test]
fn in_rust_a_loop_is_enough() {
    let output = program("examples/phrasebook/pair_exception.rs")
        .replace(
            "let (amount, reply) = calls.recv().unwrap();\n        let outcome",
            "for (amount, reply) in calls { let outcome",
        )
        .replace("        outcome\n", "} Outcome::Ok(())")
        .replace(
            "if let Err(cause) = bank",
            r#"let (reply, answer) = bounded(1);
            withdraw.send((5, reply)).unwrap();
            println!("{:?}", answer.recv().unwrap());
            drop(withdraw);
            if let Err(cause) = bank"#,
        )
        .build()
        .output();
    assert!(output.ends_with("caller: not enough money\nOk(())\n"), "{output}");
}
