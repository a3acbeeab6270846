use crate::altered::harness::program;

#[test]
#[ignore = "needs GNAT"]
fn gnat_takes_an_expired_call_out_of_the_queue() {
    let output = program("original/pairs/pair_entry_queue.adb")
        .replace(
            r#"Put_Line ("waiting:""#,
            r#"declare
                  task Impatient;
                  task body Impatient is
                  begin
                     select Server.Serve (9); or delay 0.02; end select;
                  end Impatient;
               begin null; end;
               Put_Line ("waiting:""#,
        )
        .build()
        .output();
    assert_eq!(output, "waiting: 8\nserved: 1 2 3 4 5 6 7 8\n");
}

#[test]
fn a_buffered_call_is_counted_and_served_after_its_caller_has_given_up() {
    let output = program("examples/phrasebook/pair_entry_queue.rs")
        .replace(
            r#"println!("waiting:"#,
            r#"let (reply, answer) = bounded(1);
            serve.send((9, reply)).unwrap();
            answer.recv_timeout(Duration::from_millis(20)).unwrap_err();
            println!("waiting:"#,
        )
        .build()
        .output();
    let served = "waiting: 9\nserved: 1 2 3 4 5 6 7 8 9\n";
    assert!(output.ends_with(served), "{output}");
}
