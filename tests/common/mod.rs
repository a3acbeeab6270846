//! What the test files share: the command, schedules and recordings.
#![allow(dead_code, reason = "each test file uses its own part")]

pub mod command;
pub mod schedules;

use std::collections::BTreeSet;
use std::{env, fs};

use support::in_repo;
use support::process::Ran;

/// A file of the repository, whatever line ends the checkout gave it.
pub fn read(path: &str) -> String {
    fs::read_to_string(in_repo(path))
        .unwrap_or_else(|error| panic!("{path}: {error}"))
        .replace("\r\n", "\n")
}

/// The names in `folder` that start with `prefix`, without their extensions.
pub fn names_in(folder: &str, prefix: &str) -> BTreeSet<String> {
    fs::read_dir(in_repo(folder))
        .unwrap_or_else(|error| panic!("{folder}: {error}"))
        .map(|entry| entry.unwrap().path())
        .map(|path| path.file_stem().unwrap().to_str().unwrap().to_owned())
        .filter(|name| name.starts_with(prefix) && !name.starts_with('.'))
        .collect()
}

/// The output of a program that succeeded with nothing on standard error.
#[track_caller]
pub fn clean(ran: Ran) -> String {
    assert_eq!(ran.stderr, "");
    ran.success()
}

/// Fails unless the program refused its input, with `cause` and no output.
#[track_caller]
pub fn assert_refused(ran: Ran, cause: &str) {
    assert!(ran.stderr.contains(cause), "no {cause:?} in {ran:?}");
    assert_eq!((ran.status, &*ran.stdout), (Some(2), ""), "{ran:?}");
}

/// The lines of a table, each split at its `|`.
pub fn rows(table: &str) -> impl Iterator<Item = (&str, &str)> {
    let cells = table.lines().map(|row| row.split_once('|').unwrap());
    cells.map(|(left, right)| (left.trim(), right.trim()))
}

/// Fails unless the recording at `path` equals `fresh`, apart from the
/// figures on lines that start with `measured:`. `RENEW=1` rewrites it.
pub fn assert_recorded(path: &str, fresh: &str) {
    if env::var_os("RENEW").is_some() {
        let file = in_repo(path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, fresh).unwrap();
    }
    assert_eq!(
        without_measurements(&read(path)),
        without_measurements(fresh),
        "{path} is out of date; RENEW=1 rewrites it"
    );
}

/// Puts `#` for each number on the lines that start with `measured:`.
pub fn without_measurements(output: &str) -> String {
    let number = regex::Regex::new(r"\d+").unwrap();
    let mask = |line: &str| {
        if line.starts_with("measured:") {
            number.replace_all(line, "#").into_owned()
        } else {
            line.to_owned()
        }
    };
    output.split_inclusive('\n').map(mask).collect()
}
