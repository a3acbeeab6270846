//! A run as a table, as JSON and as a timeline.

use std::io::Write;

use crate::{on, on_with_file};

/// What `lamport trace` prints of a program that fails.
fn shown(format: &str, words: &str) -> String {
    let ran = on(&format!("trace --format {format}"), words);
    assert_eq!(ran.status, Some(1), "{}", ran.stderr);
    ran.stdout
}

/// Each row of the table, with who is not running after it, from the JSON.
#[test]
fn every_kind_of_row() {
    let table =
        shown("text", "every-row").replace("tests/tasking/program/", "");
    let json = shown("json", "every-row");
    let waiting = json.lines().map(|line| {
        let mut row: serde_json::Value = serde_json::from_str(line).unwrap();
        let tasks = row["tasks"].as_object_mut().unwrap();
        tasks.retain(|_, doing| doing != "running");
        row["tasks"].to_string().replace('"', "")
    });
    let rows = table
        .lines()
        .skip_while(|it| !it.starts_with("step"))
        .skip(1)
        .zip(waiting);
    let rows = rows.map(|(row, waiting)| format!("{row:84}{waiting}\n"));
    insta::assert_snapshot!(rows.collect::<String>());

    let svg = shown("svg", "every-row");
    let count = |class| svg.matches(&format!("class=\"{class}\"")).count();
    // The key has one of each, and the second list of names cuts a bar.
    let bars = ["waiting", "held", "accepting", "object"].map(count);
    assert_eq!(bars, [4, 4, 4, 2]);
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

#[test]
fn a_long_run_shows_its_start_and_its_end_unless_all_is_asked_for() {
    let brief = on("trace", "endless never-opened").success();
    let (verdict, _) = brief.split_once("\n\n").unwrap();
    assert!(brief.trim_end().ends_with(verdict), "{brief}");
    insta::assert_snapshot!(verdict);
    assert!(
        brief.lines().count() < 100 && brief.contains("rows are left out"),
        "{brief}"
    );

    let rows = on("trace --format json", "endless never-opened")
        .stdout
        .lines()
        .count();
    let whole = on("trace --max-steps 2000", "endless never-opened").success();
    assert!(
        rows > 2000
            && whole.lines().count() > rows
            && !whole.contains("left out")
    );

    let svg = on("trace --format svg", "endless never-opened").stdout;
    let picture = roxmltree::Document::parse(&svg).unwrap();
    let height: f32 =
        picture.root_element().attribute("height").unwrap().parse().unwrap();
    assert!(height < 4000.0 && svg.contains("rows are left out"));
}

#[test]
fn a_timeline_that_is_cut_leaves_the_tasks_to_its_lanes() {
    let cut = |format| {
        let command = format!("trace --max-steps 5 --format {format}");
        on(&command, "endless never-opened").stdout
    };
    let (text, svg) = (cut("text"), cut("svg"));
    assert!(text.contains("since step") && !svg.contains("since step"));
    assert!(svg.contains("cut after 5 steps"));
}

#[test]
fn a_task_that_has_ended_gives_up_its_lane() {
    let width = |words| {
        let svg = on("trace --format svg", words).stdout;
        let picture = roxmltree::Document::parse(&svg).unwrap();
        picture.root_element().attribute("width").unwrap().to_owned()
    };
    assert_eq!(width("relay"), width("lost-update"));
    assert_ne!(width("orderly 5 1"), width("lost-update"));
}

#[test]
fn a_timeline_has_a_key_and_no_backtick_and_no_folder() {
    let svg = shown("svg", "every-row") + &shown("svg", "sites no-tiebreak");
    for words in
        [">abortable part<", ">its trigger comes<", ">reply<", ">queued<"]
    {
        assert!(svg.contains(words), "{words}");
    }
    assert!(
        !svg.contains('`')
            && !svg.contains("tests/")
            && svg.contains("shown.rs:")
    );
}

#[test]
fn a_reply_is_never_merged_into_the_row_of_another_rendezvous() {
    let mut schedule = tempfile::NamedTempFile::new().unwrap();
    let steps = "the master calls first
        first accepts
        first goes on
        caller calls second
        first continues
        second goes on";
    schedule.write_all(steps.as_bytes()).unwrap();
    let table = on_with_file("trace --schedule", schedule.path(), "two-bodies")
        .success();
    for caller in ["the master", "caller"] {
        assert_eq!(
            table.matches(&format!("replies to {caller}")).count(),
            1,
            "{table}"
        );
    }
}
