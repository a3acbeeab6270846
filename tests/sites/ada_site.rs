//! `processus site`: the Ada task as a program under `lamport`.

use support::gnat;
use support::process::{Ran, run};

use crate::common::command::{lamport_command, unhurried};
use crate::common::rows;
use crate::common::schedules::assert_acts_as_the_threads;

fn site(ada: &gnat::Program, lines: &str) -> Ran {
    run(ada.command().arg("site"), lines.as_bytes())
}

fn lamport(ada: &gnat::Program, arguments: &str, input: &str) -> Ran {
    let mut lamport = lamport_command();
    lamport.args(unhurried(arguments.split(' ').chain(["--program"])));
    lamport.arg(ada.command().get_program()).arg("site");
    run(&mut lamport, input.as_bytes())
}

/// One build serves them all.
#[test]
#[ignore = "needs GNAT"]
fn gnat_site_speaks_the_protocol() {
    let ada = gnat::build("original/processus.adb");
    for (arguments, status, words) in [
        ("check", 0, " 2105 states"),
        ("check --fault reordering", 1, "violation"),
        ("run --sites 3 --rounds 5", 0, "entries: 15,"),
    ] {
        let ran = lamport(&ada, arguments, "");
        assert!(ran.stdout.contains(words), "{ran:?}");
        assert_eq!(ran.status, Some(status));
    }
    assert_acts_as_the_threads(|scenario| {
        lamport(&ada, "replay - --format json", scenario).success()
    });
    assert_eq!(site(&ada, "").success(), "");
    refuses_what_it_cannot_play(&ada);
    #[cfg(target_os = "linux")]
    frees_each_task_that_it_replaces(&ada);
}

fn refuses_what_it_cannot_play(ada: &gnat::Program) {
    for (lines, why) in rows(
        "demande                                   | the first line is
         start 1 of 65                             | 1 to 64 sites
         start 3 of 2                              | I from 1 to 2
         start 1 of 2;start 1 of 3                 | start I of 2
         start 1 of 2;request                      | not a step in the canonical
         start 1 of 2;recoit LIBERE 1 from 1       | the sender
         start 1 of 2;recoit LIBERE 1 from 3       | the sender
         start 1 of 2;recoit LIBERE 2147483648 from 2         | at most 2147483647
         start 1 of 2;recoit LIBERE 2147483647 from 2         | the clock
         start 1 of 2;recoit LIBERE 2147483646 from 2;demande | demande: the clock
         start 1 of 2;demande;demande                         | impossible
         start 1 of 2;demande;attente                         | impossible
         start 1 of 2;demande;recoit QUITTANCE 2 from 2;fin   | impossible",
    ) {
        let ran = site(ada, &lines.replace(';', "\n"));
        assert!(ran.status == Some(2) && ran.stderr.contains(why), "{ran:?}");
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
