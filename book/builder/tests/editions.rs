//! Builds small books: what each edition holds, and what fails a build.

use std::fs;
use std::path::{Path, PathBuf};

use book_builder::{Options, build, hand_out};
use tempfile::TempDir;

const SETTINGS: &str = "[book]
title = \"Small\"
[build]
create-missing = false
use-default-preprocessors = false
[output.html]
hash-files = false
";

const SUMMARY: &str = "- [Lesson](lesson.md)
  - [Marking](lecturer/marking.md)
- [Other](other.md)
- [After you](challenges/no-tiebreak.md)
- [Quokka](lecturer/notes.md)
";

/// A page's text, a page's title, a nested page's text, and a block.
const SECRETS: [&str; 4] = ["wombat", "quokka", "numbat", "dugong"];

const LESSON: &str = "Everyone reads of the platypus.

{{#lecturer}}
The dugong is in [the notes](lecturer/notes.md).
{{#end}}

And of [the other](other.md#section): {{#include ../code.rs:part}}
";

fn small_book(lesson: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in [
        ("book.toml", SETTINGS),
        ("code.rs", "// ANCHOR: part\nlet kiwi = 1;\n// ANCHOR_END: part\n"),
        ("src/SUMMARY.md", SUMMARY),
        ("src/lesson.md", &format!("# Lesson\n\n{lesson}\n")),
        ("src/challenges/no-tiebreak.md", "# After you\n"),
        ("src/other.md", "# Other\n\n## Section\n"),
        ("src/lecturer/notes.md", "# Quokka\n\nThe wombat.\n"),
        ("src/lecturer/exam.txt", "The wombat.\n"),
        ("src/lecturer/marking.md", "# Marking\n\nThe numbat.\n"),
    ] {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn edition(book: &TempDir, students: bool) -> anyhow::Result<PathBuf> {
    build(book.path(), &Options { students, ..Options::default() })
}

/// The names of the files that hold `word`, in any letter case.
fn files_with(word: &str, folder: &Path) -> Vec<String> {
    let mut found = vec![];
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            found.extend(files_with(word, &entry.path()));
            continue;
        }
        let bytes = fs::read(entry.path()).unwrap();
        if String::from_utf8_lossy(&bytes).to_lowercase().contains(word) {
            found.push(entry.file_name().into_string().unwrap());
        }
    }
    found
}

#[track_caller]
fn assert_printed_and_indexed(word: &str, built: &Path) {
    let files = files_with(word, built);
    let has = |start| files.iter().any(|name| name.starts_with(start));
    assert!(has("searchindex") && has("print.html"), "{word}: {files:?}");
}

#[test]
fn the_students_edition_has_no_lecturers_text_even_over_a_full_build() {
    let book = small_book(LESSON);
    let built = edition(&book, false).unwrap();
    assert_printed_and_indexed("do not hand it out", &built);
    for secret in SECRETS {
        assert_printed_and_indexed(secret, &built);
    }

    let built = edition(&book, true).unwrap();
    for secret in SECRETS {
        assert_eq!(files_with(secret, &built), [""; 0], "{secret}");
    }
    for word in ["platypus", "kiwi", "leaves out the solutions"] {
        assert_printed_and_indexed(word, &built);
    }
}

#[test]
fn the_seed_reaches_the_worksheet() {
    let book = small_book("{{#worksheet}}");
    let built = build(book.path(), &Options { seed: 41, ..Options::default() });
    assert_printed_and_indexed("sheet 41", &built.unwrap());
}

#[test]
fn a_mistake_in_a_page_fails_the_build() {
    for (lesson, error) in [
        ("{{#include ../gone.rs}}", "cannot read"),
        ("{{#include ../code.rs:gone}}", "no anchor `gone`"),
        ("[On](gone.md)", "broken link gone.html"),
        ("[On](other.md#gone)", "broken link other.html#gone"),
        ("[On](../code.rs)", "broken link ../code.rs"),
        ("<p id=\"lesson\"></p>", "the id lesson occurs twice"),
        ("Steps {{#step tie 5 attente}} and\n8.", "8` is not checked"),
        ("{{#reconstruction}}", "broken link #precedence"),
        // These two would give the lecturer's text to the students.
        ("[On](lecturer/notes.md)", "broken link lecturer/notes.html"),
        ("{{#lecturer}}\nThe dugong.", "{{#lecturer}}"),
    ] {
        let said = edition(&small_book(lesson), true).unwrap_err();
        assert!(format!("{said:#}").contains(error), "{said:#}");
    }
}

#[test]
fn a_run_that_wins_a_challenge_stays_with_the_lecturer() {
    let book = small_book("{{#trace no-tiebreak}}\n\n{{#diagram no-tiebreak}}");
    assert!(
        !files_with("deadlock", &edition(&book, false).unwrap()).is_empty()
    );
    let built = edition(&book, true).unwrap();
    assert_eq!(files_with("deadlock", &built), [""; 0]);
    let page = fs::read_to_string(built.join("lesson.html")).unwrap();
    assert_eq!(page.matches("replay no-tiebreak").count(), 1);
    assert!(page.contains("challenges/no-tiebreak.html\">a challenge"));
}

#[test]
fn a_handout_replaces_nothing() {
    for part in ["class", "lecturer"] {
        let folder = tempfile::tempdir().unwrap();
        let mine = folder.path().join(part);
        fs::write(&mine, "mine").unwrap();
        let error = hand_out(folder.path(), &Options::default()).unwrap_err();
        assert!(error.to_string().contains("exists already"), "{error}");
        assert_eq!(fs::read_to_string(mine).unwrap(), "mine");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}

#[test]
#[cfg(unix)]
#[ignore = "runs `cargo book`, and needs Chromium"]
fn a_handout_says_what_it_is_doing_and_ctrl_c_leaves_nothing() {
    use std::io::{BufRead, BufReader};
    use std::os::unix::process::CommandExt;
    use std::process::{Command, Stdio};

    let folder = tempfile::tempdir().unwrap();
    let mut cargo = support::process::cargo();
    cargo.args(["--quiet", "book", "--hand-out"]).arg(folder.path());
    let cargo = cargo.process_group(0).stderr(Stdio::piped());
    let mut child = cargo.spawn().unwrap();
    let said = BufReader::new(child.stderr.take().unwrap());
    let mut said = said.lines().map(Result::unwrap);
    assert!(said.any(|line| line.starts_with("Building")));
    // As a terminal does, signal the whole group.
    let ctrl_c = format!("kill -s INT -- -{}", child.id());
    Command::new("sh").args(["-c", &ctrl_c]).status().unwrap();
    assert_eq!(said.filter(|line| line == "Error: interrupted").count(), 1);
    assert!(!child.wait().unwrap().success());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}
