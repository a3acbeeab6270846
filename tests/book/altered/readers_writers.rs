use crate::altered::harness::program;

const OVERTAKEN: &str = "a reader sees 0\nwaiting: 1\na reader sees 0\n";

#[test]
fn without_the_count_the_late_reader_overtakes_and_main_polls_for_ever() {
    program("examples/programs/program_readers_writers.rs")
        .replace(" && s.start_write.count() == 0", "")
        .build()
        .hangs_after(OVERTAKEN);
    program("examples/programs/program_readers_writers_rendezvous.rs")
        .replace(" && me.start_write.count() == 0", "")
        .build()
        .hangs_after(OVERTAKEN);
}

#[test]
#[ignore = "needs GNAT"]
fn gnat_lets_the_late_reader_overtake_without_the_count() {
    program("original/programs/program_readers_writers.adb")
        .replace(" and Start_Write'Count = 0", "")
        .build()
        .hangs_after(OVERTAKEN);
}

#[test]
fn the_crowd_shows_up_a_lock_that_lets_everybody_in() {
    let faulty = program("examples/programs/program_readers_writers.rs")
        .replace("    one_by_one(&lock);", "")
        .replace("!s.writing && s.readers == 0", "true")
        .build();
    faulty.sometimes(|ran| ran.stdout.contains("a writer got in"));
    faulty.sometimes(|ran| {
        ran.status == Some(0) && !ran.stdout.ends_with("crowd: 50\n")
    });
}
