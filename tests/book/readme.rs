//! What README.md shows is real.

use regex::Regex;

use crate::common::command::lamport;
use crate::common::read;

fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    text.split_once(start).unwrap().1.split_once(end).unwrap().0
}

#[test]
fn the_readme_opens_with_both_select_loops() {
    let readme = read("README.md");
    let top: String = readme.split_inclusive('\n').take(60).collect();
    // Folded statements, comments, the driver's call and white space.
    let unseen = r"(?s:(--|//) +FOLD:.*?FOLD_END)|(--|//).*|Driver\.[^;]*;|\s";
    let unseen = Regex::new(unseen).unwrap();
    for (fence, path) in [
        ("```ada", "original/processus.adb"),
        ("```rust", "src/port/exclusion_mutuelle.rs"),
    ] {
        let source = read(path);
        let source = between(&source, "ANCHOR: select", "ANCHOR_END: select");
        let [shown, real] = [between(&top, fence, "```"), source]
            .map(|code| unseen.replace_all(code, ""));
        assert_eq!(shown, real);
        assert!(top.contains(path));
    }
}

#[test]
fn the_readme_shows_a_real_trace() {
    let trace = lamport("replay uncontended", "").success();
    assert!(read("README.md").contains(&trace), "{trace}");
}
