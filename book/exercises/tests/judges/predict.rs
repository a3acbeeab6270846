use exercises::predict::judge;

use crate::{as_saved, right, unreadable, wrong};

const SOLUTION: &str = include_str!("../../solutions/predict.txt");

fn with(old: &str, new: &str) -> Vec<u8> {
    assert!(SOLUTION.contains(old));
    SOLUTION.replacen(old, new, 1).into_bytes()
}

#[test]
fn the_solution_passes_however_it_is_saved() {
    right(judge(SOLUTION.as_bytes()));
    as_saved(SOLUTION).iter().for_each(|bytes| right(judge(bytes)));
}

#[test]
fn the_comments_are_optional() {
    let bare = SOLUTION.lines().map(|line| line.split('#').next().unwrap());
    right(judge(bare.collect::<Vec<_>>().join("\n").as_bytes()));
}

#[test]
fn the_comments_name_the_steps_of_the_question() {
    let question = include_str!("../../questions/predict.txt").lines().skip(2);
    let rows = include_str!("../../starters/predict.txt").lines().skip(2);
    assert!(rows.map(|row| row.split_once("# ").unwrap().1).eq(question));
}

#[test]
fn a_near_miss_gets_the_rule_that_it_broke() {
    let overwritten = with("5      R3      R1", "5 R3 Q2");
    wrong(judge(&overwritten), &["step 7", "`slot 2`", "never replaces"]);
    let ticked = with("4      R3      L4", "5 R3 L5");
    wrong(judge(&ticked), &["step 8", "Only `demande` and `recoit`"]);
    wrong(judge(&with("yes", "no")), &["step 4", "`granted` is not `no`"]);
}

#[test]
fn a_table_of_the_wrong_shape_is_refused() {
    unreadable(judge(b""), &["9 steps", "0 rows"]);
    unreadable(judge(&with("yes", "")), &["line 5", "four cells"]);
}

#[test]
fn other_spellings_pass() {
    let rows = SOLUTION.lines().skip(1);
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
        right(judge(answer.as_bytes()));
        let mistaken = answer.replacen('6', "7", 2);
        assert!(judge(mistaken.as_bytes()).is_err(), "{mistaken}");
    }
}

#[test]
fn a_cell_that_cannot_be_read_is_not_called_wrong() {
    unreadable(judge(&with("yes", "maybe")), &["line 5", "`yes` or `no`"]);
    unreadable(judge(&with("Q2", "X2")), &["line 5", "like `R1`"]);
    unreadable(judge(&with("6 ", "six ")), &["line 10", "a number"]);
    wrong(judge(&with("yes", "false")), &["step 4", "is not `no`"]);
}

#[test]
fn the_verdict_says_what_it_covers() {
    let covered = judge(SOLUTION.as_bytes()).unwrap();
    assert!(covered.contains("2 sites, with 2 requests"), "{covered}");
}
