//! What each compiler says of the same mistake. The book shows the
//! recordings; `RENEW=1` rewrites them.

use std::process::Command;
use std::{env, fs};

use regex::Regex;
use support::process::{Ran, run};
use support::{gnat, in_repo};

use crate::common::{assert_recorded, read};

#[derive(Debug, PartialEq)]
enum Verdict {
    Silent,
    Warns,
    Refuses,
}
use Verdict::{Refuses, Silent, Warns};

/// Each mistake, with the verdicts of GNAT and of rustc.
const MISTAKES: [(&str, Verdict, Verdict); 4] = [
    ("blocking_in_lock", Warns, Silent),
    ("data_race", Silent, Refuses),
    ("mixed_logic", Refuses, Silent),
    ("use_after_send", Silent, Refuses),
];

fn verdict(compiler: &Ran) -> Verdict {
    match (compiler.status, compiler.stderr.is_empty()) {
        (Some(0), true) => Silent,
        (Some(0), false) => Warns,
        _ => Refuses,
    }
}

fn transcript(command: &str, compiler: &Ran) -> String {
    let Ran { status, stdout, stderr } = compiler;
    format!("$ {command}\n{stdout}{stderr}[exit status {}]\n", status.unwrap())
}

/// The part of a transcript that every recent rustc words alike.
fn codes_and_status(transcript: &str) -> Vec<&str> {
    let stable = Regex::new(r"error\[E\d+\]|\[exit status \d+\]").unwrap();
    stable.find_iter(transcript).map(|found| found.as_str()).collect()
}

#[test]
#[ignore = "compiles programs"]
fn rustc_gives_the_recorded_error_codes() {
    let out = tempfile::tempdir().unwrap();
    for (name, _, expected) in MISTAKES {
        let command = format!("rustc --edition 2024 {name}.rs");
        let mut rustc = Command::new("rustc");
        rustc
            .current_dir(in_repo("tests/book/compilers"))
            .args(command.split(' ').skip(1))
            .args(["--emit=metadata", "--out-dir"])
            .arg(out.path());
        let rustc = run(&mut rustc, b"");
        // A later rustc may add a warning, and that must not fail the test.
        let refused = verdict(&rustc) == Refuses;
        assert_eq!(refused, expected == Refuses, "{name}: {}", rustc.stderr);

        let path = format!("tests/book/compilers/{name}.txt");
        let fresh = transcript(&command, &rustc);
        if env::var_os("RENEW").is_some() {
            fs::write(in_repo(&path), &fresh).unwrap();
        }
        assert_eq!(
            codes_and_status(&read(&path)),
            codes_and_status(&fresh),
            "{path} is out of date; RENEW=1 rewrites it"
        );
    }
}

#[test]
#[ignore = "needs GNAT"]
fn gnat_gives_the_recorded_diagnostics() {
    let folder = in_repo("original/compilers/");
    for (name, expected, _) in MISTAKES {
        let file = format!("{name}.adb");
        let (mut gnat, _) = gnat::gnatmake(&folder.join(&file), &["-gnatwa"]);
        assert_eq!(verdict(&gnat), expected, "{name}: {}", gnat.stderr);

        gnat.stderr = gnat.stderr.replace(folder.to_str().unwrap(), "");
        assert_recorded(
            &format!("original/recordings/compilers/{name}.txt"),
            &transcript(&format!("gnatmake -q -gnatwa {file}"), &gnat),
        );
    }
}
