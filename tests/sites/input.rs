//! Scenario files as people save them, and as they get them wrong.

use std::fs;

use insta::assert_snapshot;
use lamport_rendezvous::lab::{
    Fault, MAX_BYTES, MAX_STEPS, Scenario, built_in,
};

use crate::common::command::{lamport, lamport_in};
use crate::common::schedules::random;

const CLEAN: &str =
    "sites 2\ndemande 2\nrecoit 1 from 2\nrecoit 2 from 1\nattente 2\nfin 2\n";

#[test]
fn however_a_file_is_saved_it_gives_the_same_scenario() {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        let text = format!("\u{feff}{}", CLEAN.replace("recoit", "reçoit"));
        text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    let numbered = |mark: &str| {
        let lines = (9..).zip(CLEAN.lines());
        let lines = lines.map(|(n, line)| format!("{n}{mark}{line}\n"));
        lines.collect::<String>().into_bytes()
    };
    let english = CLEAN
        .replace("demande", "request")
        .replace("recoit", "receive")
        .replace("attente", "enter")
        .replace("fin", "release");
    let saved: Vec<Vec<u8>> = vec![
        english.into(),
        CLEAN.trim_end().into(),
        CLEAN.replace("recoit", "reçoit").to_uppercase().into(),
        CLEAN.replace("recoit", "rec\u{327}oit").into(),
        CLEAN.replace("fin", "\u{fb01}n").into(),
        CLEAN.replace('2', "２").into(),
        CLEAN.replace(' ', "\u{a0}").into(),
        CLEAN.replace(' ', "\u{3000}").into(),
        CLEAN.replace(' ', " \t ").replace('\n', " \n\n  ").into(),
        CLEAN.replace('\n', "# why\r").into(),
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")).into(),
        CLEAN.replace('\n', ";\n").into(),
        CLEAN.replace(" 2\n", "(2);\n").replace(" 1 ", " (1) ").into(),
        numbered(". "),
        numbered("."),
        numbered(") "),
        numbered(":\t"),
        numbered(" "),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        // Comments in Latin-1 and in GBK.
        [b"# d\xe9j\xe0\n# \xc7\xeb\xc7\xf3\n", CLEAN.as_bytes()].concat(),
    ];
    let clean = Scenario::parse(CLEAN.as_bytes()).unwrap();
    assert_eq!(clean.steps.len(), 5);
    for bytes in saved {
        let scenario = Scenario::parse(&bytes).unwrap();
        assert_eq!((scenario.sites, &scenario.steps), (2, &clean.steps));
    }
}

#[test]
fn the_fault_may_stand_before_or_after_the_sites() {
    for text in ["sites 2\nfault Reordering", "fault reordering\nsites 2"] {
        let scenario = Scenario::parse(text.as_bytes()).unwrap();
        assert_eq!(scenario.fault, Some(Fault::Reordering));
    }
}

#[test]
fn any_dash_will_do_in_the_name_of_a_fault() {
    for dash in "‐‑‒–—―−﹣－_".chars() {
        let text = format!("sites 2\nfault no{dash}clock{dash}merge");
        let scenario = Scenario::parse(text.as_bytes()).unwrap();
        assert_eq!(scenario.fault, Some(Fault::NoClockMerge));
    }
}

#[test]
fn a_line_that_cannot_be_read_gets_a_correct_one_of_its_kind() {
    for (typed, meant) in [
        ("site 1 demande", "demande 1"),
        ("Site 3 asks", "demande 3"),
        ("2 demande", "demande 2"),
        ("wait 1", "attente 1"),
        ("4. wait 2", "attente 2"),
        ("leave 3", "fin 3"),
        ("exit 2", "fin 2"),
        ("recv 3 2", "recoit 3 from 2"),
        ("recoit(2, 3)", "recoit 2 from 3"),
        ("recoit 2 de 3", "recoit 2 from 3"),
        ("site 2 receives from 1", "recoit 2 from 1"),
        ("demande 2; attente 2", "demande 2"),
        ("site2.demande()", "demande 2"),
        ("demande2", "demande 2"),
    ] {
        let text = format!("sites 3\n{typed}");
        let cause = Scenario::parse(text.as_bytes()).unwrap_err().cause;
        assert!(cause.ends_with(&format!("is `{meant}`")), "{typed}: {cause}");
    }
}

#[test]
fn our_own_output_is_named_for_what_it_is() {
    for (command, name) in [
        ("replay tie", "a trace"),
        ("replay tie --format json", "a trace"),
        ("replay tie --format svg", "a trace"),
        ("run", "a trace"),
        ("check", "the output of `lamport check`"),
        ("check --max-states 9", "the output of `lamport check`"),
        ("check --fault reordering", "the output of `lamport check`"),
        ("check --format json", "the output of `lamport check`"),
    ] {
        let ran = lamport("replay -", lamport(command, "").stdout);
        assert_eq!(ran.status, Some(2));
        assert!(ran.stderr.contains(&format!("this is {name}")), "{ran:?}");
    }
}

/// Each scenario, with `;` for a line end, and the message that refuses it.
fn refusals(scenarios: &[&[u8]]) -> String {
    let refusal = |scenario: &&[u8]| {
        let lines = scenario.split(|&byte| byte == b';');
        let file = lines.collect::<Vec<_>>().join(&b"\r\n"[..]);
        let ran = lamport("replay - --format json", file);
        assert_eq!((ran.status, &*ran.stdout), (Some(2), ""));
        format!("> {}\n{}", scenario.escape_ascii(), ran.stderr)
    };
    scenarios.iter().map(refusal).collect()
}

#[test]
fn malformed_scenarios() {
    assert_snapshot!(refusals(&[
        b"",
        b"# only a comment",
        b"fin 1",
        b"sites",
        b"sites two",
        b"sites 0",
        b"sites 65",
        b"sites 99999999999999999999999",
        b"sites 2 3",
        b"sites 2;sites 2",
        b"stes 2",
        b"sites 2;;atente 1",
        b"sites 2;hello",
        b"sites 2;re\xe7oit 1 from 2",
        b"s\0i\0t\0e\0s\0 \x002\0",
        b"sites 2;fin\xe2\x80\x8b 1",
        b"sites 2;fault no-tie-break",
        b"sites 2;fault",
        b"sites 2;fault reordering;fault precedence",
        b"sites 2;demande 1;fault reordering",
        b"sites 2;demande",
        b"sites 2;demande 0",
        b"sites 2;demande -1",
        b"sites 2;demande 1 now",
        b"sites 2;recoit 1",
        b"sites 2;recoit 1 form 2",
        b"sites 2;recoit 1 from 3",
        b"sites 2;recoit 1 from 1",
        b"sites 2;recoit 1 from 2 skip 0",
        b"sites 2;fault reordering;recoit 1 from 2 skp 1",
    ]));
}

#[test]
fn impossible_steps() {
    assert_snapshot!(refusals(&[
        b"sites 2;attente 1",
        b"sites 2;demande 1;attente 1",
        b"sites 2;demande 1;demande 1",
        b"sites 2;demande 1;demande 2;recoit 2 from 1;attente 2",
        b"sites 2;fault no-tiebreak;demande 1;demande 2;recoit 1 from 2;attente 1",
        b"sites 1;demande 1;fin 1",
        b"sites 1;demande 1;attente 1;attente 1",
        b"sites 2;fault unguarded-demande;demande 1;demande 2;recoit 1 from 2;\
          attente 1;demande 1;fin 1",
        b"sites 2;recoit 1 from 2",
        b"sites 2;fault reordering;demande 2;recoit 1 from 2 skip 1",
    ]));
}

#[test]
fn an_impossible_step_is_bad_input_even_after_a_violation() {
    let scenario = built_in("reordering").unwrap().to_string() + "attente 1";
    let ran = lamport("replay -", scenario);
    assert_eq!(ran.status, Some(2));
    assert_eq!(ran.stdout.matches("ENTERS").count(), 2, "the steps before it");
    assert!(ran.stderr.contains("line 10"), "{}", ran.stderr);
}

#[test]
fn an_error_names_the_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("my run.txt"), "sites 2\nfin 3").unwrap();
    fs::write(folder.path().join("empty.txt"), "").unwrap();
    fs::write(folder.path().join("tie"), "a file wins over a built-in")
        .unwrap();
    fs::create_dir(folder.path().join("folder")).unwrap();
    let names = ["my run.txt", "empty.txt", "tie", "folder", "tei", "gone.txt"];
    let messages = names.map(|name| {
        let ran = lamport_in(&folder, &["replay", name]);
        assert_eq!(ran.status, Some(2));
        ran.stderr
    });
    assert_snapshot!(messages.concat());
}

#[test]
fn each_limit_is_allowed_and_one_more_is_refused() {
    let cause = |text: String| Scenario::parse(text.as_bytes()).err();
    let steps = |n| format!("sites 64\n{}", "fin 64\n".repeat(n));
    assert_eq!(cause(steps(MAX_STEPS)), None);
    assert_eq!(
        cause(steps(MAX_STEPS + 1)).unwrap().to_string(),
        "line 100002: a scenario has at most 100000 steps"
    );
    let bytes = |n: usize| format!("sites 1#{}", "x".repeat(n - 8));
    assert_eq!(cause(bytes(MAX_BYTES)), None);
    assert_eq!(
        cause(bytes(MAX_BYTES + 1)).unwrap().to_string(),
        "a scenario is at most 4 MiB"
    );
}

#[test]
fn printing_then_parsing_is_the_identity() {
    for fault in Fault::ALL.map(Some).into_iter().chain([None]) {
        for seed in 0..100 {
            let scenario = random(seed, fault);
            let text = scenario.to_string();
            assert_eq!(Scenario::parse(text.as_bytes()), Ok(scenario));
        }
    }
}

#[test]
fn damaged_files_are_played_or_refused_and_never_panic() {
    let mut rng = fastrand::Rng::with_seed(1978);
    let mut outcomes = [0; 2];
    for seed in 0..5_000 {
        let fault = rng.choice(Fault::ALL);
        let mut bytes = random(seed, fault).to_string().into_bytes();
        for _ in 0..rng.usize(1..4) {
            let place = rng.usize(..bytes.len());
            match rng.u8(..4) {
                0 => bytes[place] = rng.u8(..),
                1 => bytes[place] = rng.u8(b'0'..=b'9'),
                2 => bytes.insert(place, rng.choice(*b" \n\r#9").unwrap()),
                _ => bytes.truncate(place + 1),
            }
        }
        let verdict = Scenario::parse(&bytes).and_then(|s| s.verdict());
        outcomes[usize::from(verdict.is_ok())] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 100), "{outcomes:?}");
}
