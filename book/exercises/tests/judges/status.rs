//! Each exit status that the book states.

use std::fs;
use std::path::Path;
use std::process::ExitCode;

use exercises::{announce, build_and_run, permission, predict};

#[test]
fn each_verdict_has_its_status() {
    let solution = include_bytes!("../../solutions/predict.txt");
    for (verdict, status) in [
        (predict::judge(solution), 0),
        (permission::judge(|_, _, _| true), 1),
        (permission::judge(|_, _, _| panic!()), 1),
        (predict::judge(b""), 2),
        (Err(exercises::Rejection::NoAnswer("stood still".into())), 3),
    ] {
        assert_eq!(announce(verdict), ExitCode::from(status));
    }
}

#[test]
fn a_program_that_cannot_announce_its_verdict_gets_a_status() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("answers");
    fs::create_dir_all(folder.join("examples")).unwrap();
    let manifest = "[package]\nname = 'answers'\nedition = '2024'\n[workspace]";
    fs::write(folder.join("Cargo.toml"), manifest).unwrap();
    for (name, body, status) in [
        ("right", "", 0),
        ("not_yet", "std::process::exit(1)", 1),
        ("does_not_compile", "1", 2),
        ("overflows_its_stack", "if std::hint::black_box(true) { main() }", 3),
    ] {
        let source = format!("fn main() {{ {body} }}");
        fs::write(folder.join(format!("examples/{name}.rs")), source).unwrap();
        let got = build_and_run(&folder, name);
        assert_eq!(got, ExitCode::from(status), "{name}");
    }
}
