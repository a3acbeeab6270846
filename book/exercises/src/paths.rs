//! Shortens the paths that the compiler gives to a student's files.

/// A runner finds its starter by way of `..`. On Windows, Cargo's part of that
/// path has backslashes, and the runner's part has none.
const DETOURS: [&str; 3] = [
    "book/exercises/runners/../",
    r"book\exercises\runners\../",
    r"book\exercises\runners/../",
];

/// Gives each starter in `text` the path at which a student edits it.
pub fn shortened(text: &str) -> String {
    let shorten =
        |text: String, detour| text.replace(detour, "book/exercises/");
    DETOURS.into_iter().fold(text.to_owned(), shorten)
}

#[test]
fn a_starter_has_one_path_on_every_system() {
    for place in [
        "at book/exercises/runners/../starters/lift.rs:7",
        r"at book\exercises\runners\../starters/lift.rs:7",
    ] {
        assert_eq!(shortened(place), "at book/exercises/starters/lift.rs:7");
    }
}
