//! `processus site`: the Ada task as a program under `lamport`.

use support::gnat;
use support::process::{Ran, run};

use crate::common::command::lamport_command;
use crate::common::schedules::assert_acts_as_the_threads;

fn site(ada: &gnat::Program, lines: &str) -> Ran {
    run(ada.command().arg("site"), lines.as_bytes())
}

fn lamport(ada: &gnat::Program, arguments: &str, input: &str) -> Ran {
    let mut lamport = lamport_command();
    lamport.args(arguments.split(' ')).arg("--program");
    lamport.arg(ada.command().get_program()).arg("site");
    run(&mut lamport, input.as_bytes())
}

/// One build serves them all.
#[test]
#[ignore = "needs GNAT"]
fn gnat_site_speaks_the_protocol() {
    let ada = gnat::build("original/processus.adb");
    for (arguments, status, words) in [
        ("check --requests 1,1", 0, " 104 states"),
        ("check", 0, " 2105 states"),
        ("check --fault reordering", 1, "violation"),
        ("run --sites 3 --rounds 5", 0, "entries: 15,"),
    ] {
        let ran = lamport(&ada, arguments, "");
        assert!(
            ran.status == Some(status) && ran.stdout.contains(words),
            "{ran:?}"
        );
    }
    assert_acts_as_the_threads(|scenario| {
        lamport(&ada, "replay - --format json", scenario).success()
    });
    reads_lines_as_editors_save_them(&ada);
    refuses_what_it_cannot_play(&ada);
    #[cfg(target_os = "linux")]
    frees_each_task_that_it_replaces(&ada);
}

fn reads_lines_as_editors_save_them(ada: &gnat::Program) {
    let clean = "start 1 of 2\ndemande\nrecoit REQUETE 1 from 2\nattente\n\
                 start 2 of 2\ndemande\n";
    let expected = "\
state new\nnot granted
send REQUETE 1 to 2\nstate clock 1, file REQUETE 1 LIBERE 0\nnot granted
send QUITTANCE 2 to 2\nstate clock 2, file REQUETE 1 REQUETE 1\ngranted
state clock 2, file REQUETE 1 REQUETE 1\ngranted
state new\nnot granted
send REQUETE 1 to 1\nstate clock 1, file LIBERE 0 REQUETE 1\nnot granted\n";
    for saved in [
        clean.to_owned(),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\t# reçu\n\n"),
        format!("\u{feff}{}", clean.trim_end()),
    ] {
        assert_eq!(site(ada, &saved).success(), expected, "{saved:?}");
    }
    assert_eq!(site(ada, "").success(), "");
}

fn refuses_what_it_cannot_play(ada: &gnat::Program) {
    let first = [
        ("demande", "the first line is \"start I of N\""),
        ("start 1 of 65", "1 to 64 sites"),
        ("start 1 of two", "1 to 64 sites"),
        ("start 3 of 2", "I from 1 to 2"),
        ("start 2", "start I of 2"),
        ("s\0t\0a\0r\0t\0", "the input is UTF-16"),
    ];
    let later = [
        ("start 1 of 3", "start I of 2"),
        ("request", "request: not a step in the canonical"),
        ("recoit MERCI 1 from 2", "canonical"),
        ("recoit LIBERE -1 from 2", "canonical"),
        ("recoit LIBERE 1 from 1", "the sender"),
        ("recoit LIBERE 1 from 3", "the sender"),
        ("recoit LIBERE 2147483648 from 2", "at most 2147483647"),
        ("recoit LIBERE 2147483647 from 2", "the clock"),
        ("recoit LIBERE 2147483646 from 2\ndemande", "demande: the clock"),
        ("demande\ndemande", "impossible"),
        ("demande\nattente", "impossible"),
        ("demande\nrecoit QUITTANCE 2 from 2\nfin", "impossible"),
    ];
    let first = first.map(|(lines, why)| (lines.to_owned(), why));
    let later = later.map(|(l, why)| (format!("start 1 of 2\n{l}"), why));
    for (lines, why) in first.into_iter().chain(later) {
        let ran = site(ada, &lines);
        assert_eq!(ran.status, Some(2), "{lines}");
        assert!(ran.stderr.contains(why), "{lines}: {}", ran.stderr);
    }
}

#[cfg(target_os = "linux")]
fn frees_each_task_that_it_replaces(ada: &gnat::Program) {
    use std::io::{BufRead, BufReader, Write};
    use std::process::Stdio;

    let mut site = ada.command();
    site.arg("site").stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut site = site.spawn().unwrap();
    let status = format!("/proc/{}/status", site.id());
    let mut input = site.stdin.take().unwrap();
    let mut output = BufReader::new(site.stdout.take().unwrap()).lines();
    let mut kilobytes_after = move |starts| -> usize {
        for _ in 0..starts {
            input.write_all(b"start 1 of 2\ndemande\n").unwrap();
            assert_eq!(output.nth(4).unwrap().unwrap(), "not granted");
        }
        let status = std::fs::read_to_string(&status).unwrap();
        let (_, size) = status.split_once("VmRSS:").unwrap();
        size.split_whitespace().next().unwrap().parse().unwrap()
    };
    let (early, late) = support::process::without_hanging(move || {
        (kilobytes_after(200), kilobytes_after(3000))
    });
    assert!(site.wait().unwrap().success());
    // The record that GNAT keeps for one task is over 3 kB.
    assert!(late < early + 3000, "{early} kB, then {late} kB");
}
