use crate::altered::harness::program;

#[test]
fn a_call_in_an_unbounded_channel_is_told_of_the_end() {
    let output = program("examples/phrasebook/pair_finished_task.rs")
        .replace(
            "bounded::<Sender<()>>(1)",
            "crossbeam_channel::unbounded::<Sender<()>>()",
        )
        .build()
        .output();
    let told = "naive: buffered: channel is empty and disconnected\n";
    assert!(output.contains(told), "{output}");
}
