//! Shortens the paths that the compiler gives to a student's files.

/// A runner finds its starter by way of `..`. On Windows, Cargo's part of that
/// path has backslashes, and the runner's part has none.
const DETOURS: [&str; 3] = [
    "book/exercises/runners/../",
    r"book\exercises\runners\../",
    r"book\exercises\runners/../",
];

/// Starts each starter's path in `text` with `folder`, and then `starters/`.
pub fn starting_at(folder: &str, text: &str) -> String {
    let shorten = |text: String, detour| text.replace(detour, folder);
    DETOURS.into_iter().fold(text.to_owned(), shorten)
}

#[test]
fn a_starter_has_one_path_on_every_system() {
    for place in [
        "at book/exercises/runners/../starters/lift.rs:7",
        r"at book\exercises\runners\../starters/lift.rs:7",
    ] {
        assert_eq!(starting_at("", place), "at starters/lift.rs:7");
    }
}
