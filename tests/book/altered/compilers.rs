use crate::altered::harness::program;

#[test]
fn rustc_has_no_warning_for_two_calls_that_cross() {
    program("examples/phrasebook/pair_bodyless_accept.rs")
        .replace(
            "ring_calls.recv()",
            "resume.send(()).unwrap(); ring_calls.recv()",
        )
        .replace("        resume_calls.recv().unwrap();", "")
        .replace(
            "    resume.send(()).unwrap();\n",
            "resume_calls.recv().unwrap();",
        )
        .switches(&["-Dwarnings"])
        .build()
        .hangs_after("server: before the accept\n");
}

#[test]
#[ignore = "needs GNAT"]
fn gnat_has_no_warning_for_two_calls_that_cross() {
    program("original/pairs/pair_bodyless_accept.adb")
        .replace(
            "task body Server is",
            "task Other is entry Ring; end Other;
             task body Other is begin Server.Ring; accept Ring; end Other;
             task body Server is",
        )
        .replace("accept Ring;\n", "Other.Ring; accept Ring;\n")
        .switches(&["-gnatwa", "-gnatwe"])
        .build()
        .hangs_after("server: before the accept\n");
}

#[test]
fn rustc_tells_a_wrapped_number_from_a_bare_one() {
    let wrapped = || {
        program("tests/book/compilers/swapped_numbers.rs")
            .replace("type Site = u32;", "struct Site(u32);")
            .replace("Site = 2", "Site = Site(2)")
            .replace("from: Site", "Site(from): Site")
    };
    wrapped().replace("(me, clock)", "(clock, me)").build();
    let error = wrapped().compile_error();
    assert!(error.contains("E0308"), "{error}");
}
