//! Edits a copy of a program, and builds it.

use std::env::consts::EXE_EXTENSION;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;
use support::process::{BUILD, Ran, cargo, run, run_at_most};
use support::{gnat, in_repo};

use super::table::Row;
use crate::common::{names_in, read};

fn folder_of(file: &str) -> String {
    let chapters = names_in("examples", "").into_iter();
    let others = ["original/pairs", "original/programs", "tests/rendezvous"];
    let mut folders = chapters
        .map(|name| format!("examples/{name}"))
        .chain(others.map(String::from));
    folders.find(|folder| in_repo(folder).join(file).exists()).expect(file)
}

/// The path and the edited text of the row's program, and then of its modules.
pub fn sources(row: &Row) -> Vec<(String, String)> {
    let folder = folder_of(&row.file);
    let comment = if row.file.ends_with(".adb") { "--" } else { "//" };
    let load = |file: &str| {
        let path = format!("{folder}/{file}");
        let code =
            |line: &str| line.split(comment).next().unwrap().to_owned() + "\n";
        let text: String = read(&path).lines().map(code).collect();
        (path, text)
    };
    let mut files = vec![load(&row.file)];
    for line in files[0].1.clone().lines() {
        let module =
            line.strip_prefix("mod ").and_then(|m| m.strip_suffix(';'));
        files.extend(module.map(|name| load(&format!("{name}.rs"))));
    }
    for (old, new) in &row.edits {
        let old_code = pattern(old);
        let times: usize = files
            .iter()
            .map(|(_, text)| old_code.find_iter(text).count())
            .sum();
        assert_eq!(times, 1, "line {}: `{old}` in {}", row.line, row.file);
        for (_, text) in &mut files {
            *text = old_code.replace(text, new.replace("$0", "${0}")).into();
        }
    }
    files
}

/// Matches these words and signs, however they are spaced.
fn pattern(code: &str) -> Regex {
    static TOKEN: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(\w+)|\S").unwrap());
    let tokens = TOKEN.captures_iter(code).map(|token| match &token[0] {
        "…" => "(?s:.*?)".to_owned(),
        word if token.get(1).is_some() => format!(r"\b{word}\b"),
        sign => regex::escape(sign),
    });
    Regex::new(&Vec::from_iter(tokens).join(r"\s*")).unwrap()
}

/// Gives `then` what the compiler said, and the command that runs the program.
pub fn build<T>(row: &Row, then: impl FnOnce(Ran, Command) -> T) -> T {
    let (copy, sources) = (tempfile::tempdir().unwrap(), sources(row));
    let main = copy.path().join(&sources[0].0);
    fs::create_dir_all(main.parent().unwrap()).unwrap();
    for (path, text) in &sources {
        fs::write(copy.path().join(path), text).unwrap();
    }
    let switches: Vec<_> = row.switches.iter().map(String::as_str).collect();
    if row.file.ends_with(".adb") {
        let (gnat, program) = gnat::gnatmake(&main, &switches);
        return then(gnat, program.command());
    }
    // By its path in the repository, which a report of the module's may quote.
    let program = main.with_extension(EXE_EXTENSION);
    let mut rustc = Command::new("rustc");
    rustc.current_dir(&copy).arg(&sources[0].0).arg("-o").arg(&program);
    rustc.args(["--edition=2024", "-Cstrip=debuginfo", "--error-format=short"]);
    then(run(rustc.args(&*CRATES).args(switches), b""), Command::new(program))
}

/// Points rustc at the crates that Cargo has built, wherever it put them.
static CRATES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let used = ["crossbeam_channel", "lamport_rendezvous", "parking_lot"];
    let mut cargo = cargo();
    cargo.args(["build", "--example", "tie", "--message-format=json"]);
    let mut switches = vec![];
    for line in run_at_most(BUILD, &mut cargo, b"").success().lines() {
        let built: Value = serde_json::from_str(line).unwrap();
        let name = built["target"]["name"].as_str().unwrap_or_default();
        for file in built["filenames"].as_array().into_iter().flatten() {
            let file = file.as_str().unwrap();
            let folder = Path::new(file).parent().unwrap();
            switches.push(format!("-Ldependency={}", folder.display()));
            switches.extend(
                used.contains(&name).then(|| format!("--extern={name}={file}")),
            );
        }
    }
    switches.sort();
    switches.dedup();
    switches
});
