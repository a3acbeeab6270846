//! `cargo exercise` as a student types it, on the untouched starters.

use std::fs;
use std::process::ExitCode;

use exercises::build_and_run;
use exercises::catalogue::EXERCISES;
use support::in_repo;
use support::process::{BUILD, Ran, cargo, run_at_most};

use crate::says;

fn exercise(folder: &str, arguments: &[&str]) -> Ran {
    let mut cargo = cargo();
    cargo.current_dir(in_repo(folder)).arg("exercise").args(arguments);
    run_at_most(BUILD, &mut cargo, b"")
}

#[test]
fn each_starter_fails_for_its_reason() {
    let reasons: [&[&str]; EXERCISES.len()] = [
        &["step 2", "`clock` is still `?`"],
        &["There is no deadlock", "REQUETE 1 is in flight"],
        &["N = 2", "violation: sites 1 and 2"],
        &["took start_write", "Ada leaves Room { readers: 0, writing: true }"],
        &["Yours: nothing"],
        &["calls Far", "Ada waits for Near"],
        &["N = 3", "QUITTANCE 4", "sends REQUETE 3", " 15  attente"],
        &["deadlock: site 2"],
        &["1 rides 0 to 2", "aboard 0, 1 arrives"],
        &[
            "deadlock",
            "north waits for south",
            " book/exercises/starters/rare_bug.rs:",
        ],
        &["2 comes westbound", "waves on nobody", "Yours: waves on 2"],
    ];
    for (known, reason) in EXERCISES.iter().zip(reasons) {
        let ran = exercise("", &[known.name]);
        assert_eq!(ran.status, Some(1), "{ran:?}");
        says(&ran.stdout, reason);
        assert!(!ran.stderr.contains("warning"), "{}", ran.stderr);
    }
}

#[test]
fn the_list_is_the_same_from_the_starters_folder() {
    let list = exercise("", &[]).success();
    says(&list, &EXERCISES.map(|known| known.name));
    says(&list, &["break-it ", " break_it.txt", " timed_call.rs"]);
    assert_eq!(exercise("book/exercises/starters", &[]).success(), list);
}

#[test]
fn the_answer_comes_from_where_the_command_is_run_and_not_where_it_was_built() {
    let copy = tempfile::tempdir().unwrap();
    let run = || {
        let mut cargo = cargo();
        cargo.current_dir(&copy).args(["run", "--example", "exercise"]);
        cargo.arg("--manifest-path").arg(in_repo("book/exercises/Cargo.toml"));
        run_at_most(BUILD, cargo.arg("predict"), b"")
    };
    says(&run().stderr, &["run this in the repository"]);
    let starters = copy.path().join("book/exercises/starters");
    fs::create_dir_all(&starters).unwrap();
    for (answer, status) in [("solutions", 0), ("starters", 1)] {
        let answer = in_repo(&format!("book/exercises/{answer}/predict.txt"));
        fs::copy(answer, starters.join("predict.txt")).unwrap();
        assert_eq!(run().status, Some(status));
    }
}

#[test]
fn bad_usage_is_named_and_a_program_keeps_its_spelling() {
    for (words, why) in [
        ("ricart-agrawala --program No_Such --help", "`No_Such` cannot start"),
        ("ricart-agrawala --program", "needs a command"),
        ("ricart-agrawala --program-wait 0 --program mine", "whole seconds"),
        ("lift --program mine", "only `ricart-agrawala`"),
        ("--program mine", "give one name"),
        ("permision", "did you mean `permission`?"),
    ] {
        let ran = exercise("", &words.split(' ').collect::<Vec<_>>());
        assert_eq!(ran.status, Some(2), "{ran:?}");
        says(&(ran.stdout + &ran.stderr), &[why]);
    }
}

#[test]
fn each_page_keeps_its_solution_for_the_lecturer() {
    for known in EXERCISES {
        let path = in_repo(&format!("book/src/exercises/{}.md", known.name));
        let page = fs::read_to_string(path).unwrap();
        let (students, rest) = page.split_once("{{#lecturer}}").unwrap();
        let (lecturer, after) = rest.split_once("{{#end}}").unwrap();
        says(students, &[&format!("starters/{}", known.file())]);
        says(lecturer, &[&format!("solutions/{}", known.file())]);
        assert!(!students.contains("solutions/") && after.trim().is_empty());
    }
}

#[test]
fn a_program_that_cannot_announce_its_verdict_gets_a_status() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::create_dir_all(folder.join("examples")).unwrap();
    let manifest = "[package]\nname = 'answers'\nedition = '2024'\n[workspace]";
    fs::write(folder.join("Cargo.toml"), manifest).unwrap();
    for (name, body, status) in [
        ("right", "", 0),
        ("not_yet", "std::process::exit(1)", 1),
        ("does_not_compile", "1", 2),
        ("overflows_its_stack", "if std::hint::black_box(true) { main() }", 3),
    ] {
        let source = format!("fn main() {{ {body} }}");
        fs::write(folder.join(format!("examples/{name}.rs")), source).unwrap();
        let got = build_and_run(folder, name);
        assert_eq!(got, ExitCode::from(status), "{name}");
    }
}
