//! Scenario files as people save them, and as they get them wrong.

use std::fs;

use insta::assert_snapshot;
use lamport_rendezvous::lab::{Fault, MAX_BYTES, MAX_STEPS, Scenario};

use crate::common::assert_refused;
use crate::common::command::{lamport, lamport_in};
use crate::common::schedules::random;
use crate::refusal::refusal;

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
        CLEAN.replace('2', "２").into(),
        CLEAN.replace(' ', "\u{a0}").into(),
        CLEAN.replace(' ', " \t ").replace('\n', " \n\n  ").into(),
        CLEAN.replace('\n', "# why\r").into(),
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")).into(),
        CLEAN.replace(" 2\n", "(2);\n").replace(" 1 ", " (1) ").into(),
        numbered(". "),
        numbered("."),
        numbered(") "),
        numbered(":\t"),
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
fn a_fault_may_come_first_and_have_any_dash() {
    for dash in "‐‑‒–—―−﹣－_".chars() {
        let text = format!("fault No{dash}clock{dash}merge\nsites 2");
        let scenario = Scenario::parse(text.as_bytes()).unwrap();
        assert_eq!(scenario.fault, Some(Fault::NoClockMerge));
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
        assert_refused(ran, &format!("this is {name}"));
    }
}

/// Each scenario, with `;` for a line end, and the message that refuses it.
fn refusals(scenarios: &[&[u8]]) -> String {
    let mut text = String::new();
    for scenario in scenarios {
        let lines: Vec<_> = scenario.split(|&byte| byte == b';').collect();
        let ran = lamport("replay - --format json", lines.join(&b"\r\n"[..]));
        text += &refusal(&scenario.escape_ascii().to_string(), ran);
    }
    text
}

#[test]
fn malformed_scenarios() {
    let refusals = refusals(&[
        b"# only a comment",
        b"fin 1",
        b"sites",
        b"sites two",
        b"sites 0",
        b"sites 65",
        b"sites 99999999999999999999",
        b"sites 2 3",
        b"sites 2;sites 2",
        b"site 2",
        b"sites 2;;atente 1",
        b"sites 2;4. wait 2",
        b"sites 2;Site 1 asks",
        b"sites 2;recoit(2, 1)",
        b"sites 2;hello",
        b"s\0i\0t\0e\0s\0",
        b"sites 2;fin\xe2\x80\x8b 1",
        b"sites 2;fault no-tie-break",
        b"sites 2;fault",
        b"sites 2;demande 0",
        b"sites 2;demande 1 now",
        b"sites 2;recoit 1 form 2",
        b"sites 2;recoit 1 from 3",
        b"sites 2;recoit 1 from 1",
        b"sites 2;recoit 1 from 2 skip 0",
        b"sites 2;demande 1;fault reordering",
        b"fault reordering;fault precedence",
        b"sites 2;fault reordering;recoit 1 from 2 skp 1",
        b"sites 2;re\xe7oit 1 from 2",
        b"sites 2;demande",
        b"sites 2;demande -1",
        b"sites 2;recoit 1",
    ]);
    assert_snapshot!(refusals);
}

#[test]
fn impossible_steps() {
    let refusals = refusals(&[
        b"sites 2;attente 1",
        b"sites 2;demande 1;attente 1",
        b"sites 2;demande 1;demande 2;recoit 2 from 1;attente 2",
        b"sites 2;demande 1;demande 1",
        b"sites 1;demande 1;fin 1",
        b"sites 2;recoit 1 from 2",
        b"sites 1;demande 1;attente 1;attente 1",
        b"sites 2;fault reordering;demande 2;recoit 1 from 2 skip 1",
        b"sites 2;fault no-tiebreak;demande 1;demande 2;recoit 1 from 2;attente 1",
        b"sites 2;fault unguarded-demande;demande 1;demande 2;recoit 1 from 2;\
          attente 1;demande 1;fin 1",
    ]);
    assert_snapshot!(refusals);
}

#[test]
fn an_error_names_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let save = |name, text| fs::write(folder.path().join(name), text).unwrap();
    save("my run.txt", "sites 2\nfin 3");
    save("tie", ""); // A file wins over a built-in.
    let refusals = ["my run.txt", "tie", ".", "tei", "gone.txt"]
        .map(|name| refusal(name, lamport_in(&folder, &["replay", name])));
    assert_snapshot!(refusals.concat());
}

#[test]
fn each_limit_is_allowed_and_one_more_is_refused() {
    let parse = |text: String| Scenario::parse(text.as_bytes());
    let cause = |text| parse(text).unwrap_err().to_string();
    let steps = |n| format!("sites 64\n{}", "fin 64\n".repeat(n));
    let bytes = |n: usize| format!("sites 1#{}", "x".repeat(n - 8));
    assert!(parse(steps(MAX_STEPS)).and(parse(bytes(MAX_BYTES))).is_ok());
    assert!(cause(steps(MAX_STEPS + 1)).ends_with("at most 100000 steps"));
    assert!(cause(bytes(MAX_BYTES + 1)).ends_with("at most 4 MiB"));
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
