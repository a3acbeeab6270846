//! `cargo exercise` as a student types it, on the untouched starters.

use std::fs;

use exercises::catalogue::EXERCISES;
use support::process::{BUILD, Ran, cargo, run_at_most};

use crate::{in_repo, says};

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
        &["Far accepts", "Ada waits for Near"],
        &[
            "N = 3",
            "QUITTANCE 4",
            "sends REQUETE 3",
            " 15  attente",
            "violation",
        ],
        &["deadlock: site 2"],
        &["1 rides 0 to 2", "aboard 0, 1 arrives"],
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
    assert_eq!(exercise("book/exercises/starters", &[]).success(), list);
}

#[test]
fn a_misspelt_name_gets_a_suggestion() {
    let ran = exercise("", &["permision"]);
    assert_eq!(ran.status, Some(2));
    says(&ran.stderr, &["did you mean `permission`?"]);
}

#[test]
fn a_program_goes_with_one_exercise_and_keeps_its_spelling() {
    for (words, why) in [
        ("ricart-agrawala --program No_Such --help", "`No_Such` cannot start"),
        ("ricart-agrawala --program", "needs a command"),
        ("lift --program mine", "only `ricart-agrawala`"),
        ("--program mine", "give one name"),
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
        let starter = format!("starters/{}", known.file());
        let command = format!("cargo exercise {}", known.name);
        let edit = format!("Edit `book/exercises/{starter}`");
        says(
            students,
            &[&edit, "top of the repository", &command, "<summary>Hint"],
        );
        says(lecturer, &[&format!("solutions/{}", known.file())]);
        assert!(!students.contains("solutions/") && after.trim().is_empty());
    }
}
