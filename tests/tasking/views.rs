//! A run as a table, as JSON and as a timeline.

use crate::on;

/// What `lamport trace` prints of a program that fails.
fn shown(format: &str, words: &str) -> String {
    let ran = on(&format!("trace --format {format}"), words);
    assert_eq!(ran.status, Some(1), "{}", ran.stderr);
    ran.stdout
}

/// Each row of the table, with who is not running after it, from the JSON.
#[test]
fn every_kind_of_row() {
    let table = shown("text", "every-row")
        .replace('\\', "/")
        .replace("tests/tasking/program/", "");
    let json = shown("json", "every-row");
    let waiting = json.lines().map(|line| {
        let mut row: serde_json::Value = serde_json::from_str(line).unwrap();
        let tasks = row["tasks"].as_object_mut().unwrap();
        tasks.retain(|_, doing| doing != "running");
        row["tasks"].to_string().replace('"', "")
    });
    let rows = table.lines().skip(1).zip(waiting);
    let rows = rows.map(|(row, waiting)| format!("{row:84}{waiting}\n"));
    insta::assert_snapshot!(rows.collect::<String>());

    let svg = shown("svg", "every-row");
    let count = |class| svg.matches(&format!("class=\"{class}\"")).count();
    // The key has one of each, and the second list of names cuts two bars.
    let bars = ["waiting", "held", "accepting", "object"].map(count);
    assert_eq!(bars, [5, 4, 4, 3]);
}

#[test]
fn names_and_output_stay_text() {
    let words = "echo \x1b[2J</text>&amp;\r\u{202e}\n\n<b>";
    let spelt = r"\u{1b}[2J</text>&amp;\r\u{202e}";
    let table = shown("text", words);
    assert!(!table.contains(['\x1b', '\r', '\u{202e}']), "{table:?}");

    let svg = shown("svg", words);
    let picture = roxmltree::Document::parse(&svg).unwrap();
    let texts = picture.descendants().filter(|node| node.has_tag_name("text"));
    let drawn: String = texts.filter_map(|node| node.text()).collect();
    for view in [table, drawn] {
        assert!(
            view.contains(&format!(r"starts {spelt}\n\n<b> (2)")),
            "{view}"
        );
        assert!(view.contains(&format!("prints: {spelt}")), "{view}");
        assert!(view.contains(&format!(r"FAILS: {spelt}\n\n<b>")), "{view}");
    }
}
