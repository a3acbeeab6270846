//! The answers that are text: `predict` and `break-it`.

use exercises::{break_it, predict};
use lamport_rendezvous::lab::{BUILT_IN, built_in};

use crate::{RIGHT, is};

const TABLE: &str = include_str!("../../solutions/predict.txt");
const SCHEDULE: &str = include_str!("../../solutions/break_it.txt");

/// The same text, as several editors would save it.
fn as_saved(text: &str) -> [Vec<u8>; 5] {
    let text = text.replace("\r\n", "\n");
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    [
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into_bytes(),
        text.to_uppercase().replace(' ', "\t\u{3000}").into_bytes(),
        text.to_lowercase().replace('\n', " \n\n").into_bytes(),
    ]
}

#[test]
fn the_table_passes_however_it_is_saved() {
    for bytes in as_saved(TABLE) {
        is(predict::judge(&bytes), RIGHT, &["2 sites, with 2 requests"]);
    }
}

#[test]
fn only_a_possible_schedule_with_a_deadlock_breaks_it() {
    let judge = |text: &str| break_it::judge(text.as_bytes());
    let (one_short, _) = SCHEDULE.trim_end().rsplit_once('\n').unwrap();
    let violation = built_in("reordering").unwrap().to_string();
    let deadlock =
        "fin 1\nrecoit 2 from 1 skip 1\nrecoit 2 from 1\nrecoit 1 from 2";
    verdicts! {
        judge(SCHEDULE) => RIGHT "After step 9", "with 2 requests";
        judge(one_short) => WRONG "in flight: recoit 1 from 2";
        judge(&violation) => WRONG "no deadlock", "site 1 is granted";
        judge(&format!("{violation}{deadlock}")) => RIGHT;
        judge(&format!("{SCHEDULE}attente 2")) => UNREADABLE "line 13", "LEAVES";
    }
    assert!(BUILT_IN.iter().all(|(_, text)| judge(text).is_err()));
}

#[test]
fn a_wrong_cell_gets_its_rule_and_an_unreadable_one_its_form() {
    let with =
        |old, new| predict::judge(TABLE.replacen(old, new, 1).as_bytes());
    verdicts! {
        with("5      R3      R1", "5 R3 Q2") => WRONG "step 7", "never replaces";
        with("4      R3      L4", "5 R3 L5") => WRONG "step 8", "Only `demande`";
        with("yes", "false") => WRONG "step 4", "`granted` is not `no`";
        with("yes", "") => UNREADABLE "line 5", "four cells";
        with("yes", "maybe") => UNREADABLE "line 5", "`yes` or `no`";
        with("Q2", "X2") => UNREADABLE "line 5", "like `R1`";
        with("6 ", "six ") => UNREADABLE "line 10", "a number";
        predict::judge(b"") => UNREADABLE "9 steps", "0 rows";
    }
}

#[test]
fn the_comments_name_the_steps_of_the_question() {
    let question = include_str!("../../questions/predict.txt").lines().skip(2);
    let rows = include_str!("../../starters/predict.txt").lines().skip(2);
    assert!(rows.map(|row| row.split_once("# ").unwrap().1).eq(question));
}

#[test]
fn other_spellings_pass() {
    let rows = TABLE.lines().skip(1);
    let rows: Vec<Vec<_>> =
        rows.map(|row| row.split_whitespace().take(4).collect()).collect();
    let table = |row: fn(usize, &[&str]) -> String| -> String {
        (1..).zip(&rows).map(|(step, cells)| row(step, cells) + "\n").collect()
    };
    let plain = table(|_, cells| cells.join(" "));
    let heading = "| clock | slot 1 | slot 2 | granted |\n|---|---|---|---|\n";
    for answer in [
        table(|_, cells| cells.join(", ")),
        table(|_, cells| cells.join("；")),
        table(|_, cells| format!("\"{}\"", cells.join("\",\""))),
        table(|step, cells| format!("{step}. {}", cells.join(" "))),
        table(|_, c| format!("0{} [{}, {}] {}.", c[0], c[1], c[2], c[3])),
        heading.to_owned() + &table(|_, c| format!("| {} |", c.join(" | "))),
        plain.replace("yes", "True").replace("no", "false"),
        plain.replace("yes", "y").replace("no", "n"),
        plain.replace("yes", "1").replace("no", "0"),
        plain
            .replace('R', "Requête ")
            .replace('L', "LIBERE:")
            .replace('Q', "q-"),
    ] {
        is(predict::judge(answer.as_bytes()), RIGHT, &[]);
        let mistaken = answer.replacen('6', "7", 2);
        assert!(predict::judge(mistaken.as_bytes()).is_err(), "{mistaken}");
    }
}
