//! What README.md and CONTRIBUTING.md say of the repository.

use std::collections::{BTreeMap, BTreeSet};

use regex::{Captures, Regex};
use support::in_repo;

use crate::common::command::lamport;
use crate::common::read;

fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    text.split_once(start).unwrap().1.split_once(end).unwrap().0
}

#[test]
fn the_readme_opens_with_both_select_loops() {
    let readme = read("README.md");
    let top: String = readme.split_inclusive('\n').take(60).collect();
    // Folded statements, comments, the driver's call and white space.
    let unseen = r"(?s:(--|//) +FOLD:.*?FOLD_END)|(--|//).*|Driver\.[^;]*;|\s";
    let unseen = Regex::new(unseen).unwrap();
    for (fence, path) in [
        ("```ada", "original/processus.adb"),
        ("```rust", "src/port/exclusion_mutuelle.rs"),
    ] {
        let source = read(path);
        let source = between(&source, "ANCHOR: select", "ANCHOR_END: select");
        let [shown, real] = [between(&top, fence, "```"), source]
            .map(|code| unseen.replace_all(code, ""));
        assert_eq!(shown, real);
        assert!(top.contains(path));
    }
}

#[test]
fn the_readme_shows_a_real_trace() {
    let trace = lamport("replay uncontended", "").success();
    assert!(read("README.md").contains(&trace), "{trace}");
}

/// The text of each module below `folder`, by a name such as `src/lab/world`.
fn modules(folder: &str) -> Vec<(String, String)> {
    let below = |file: std::fs::DirEntry| {
        let path = format!("{folder}/{}", file.file_name().display());
        match path.strip_suffix(".rs") {
            Some(name) => {
                vec![(name.trim_end_matches("/mod").into(), read(&path))]
            }
            None if file.path().is_dir() => modules(&path),
            None => vec![],
        }
    };
    in_repo(folder).read_dir().unwrap().flatten().flat_map(below).collect()
}

/// For each module, the others that define what its `use` lines name.
fn imports() -> BTreeMap<String, BTreeSet<String>> {
    let modules = modules("src");
    let item = r"(?m)^(?:pub\S* )?(?:struct|enum|trait|type|fn|const) (\w+)";
    let import = r"(?m)^use ((?:crate|super)::(?:[a-z_]+::)*)([^;]*);";
    let [item, import, word] =
        [item, import, r"\w+"].map(|pattern| Regex::new(pattern).unwrap());
    let mut homes: Vec<(&str, &str)> = vec![];
    for (module, text) in &modules {
        let items = item.captures_iter(text).map(|it| it.extract::<1>().1[0]);
        homes.extend(items.map(|name| (name, &**module)));
    }
    let of = |(module, text): &(String, String)| {
        let mut used = BTreeSet::new();
        for (_, [path, names]) in
            import.captures_iter(text).map(|it| it.extract())
        {
            let step = |at: String, part| match part {
                "crate" => "src".to_owned(),
                "super" => at.rsplit_once('/').unwrap().0.to_owned(),
                _ => format!("{at}/{part}"),
            };
            let from = path.split_terminator("::").fold(module.clone(), step);
            for name in word.find_iter(names).map(|name| name.as_str()) {
                let near = homes.iter().filter(|(item, home)| {
                    *item == name
                        && format!("{home}/").starts_with(&format!("{from}/"))
                });
                let home = near.map(|it| it.1).min_by_key(|home| home.len());
                used.insert(
                    home.map_or(format!("{from}/{name}"), str::to_owned),
                );
            }
        }
        (module.clone(), used)
    };
    modules.iter().map(of).collect()
}

#[test]
fn imports_point_down_the_map() {
    let guide = read("CONTRIBUTING.md");
    let map = between(&guide, "| Path in `src/` |", "\n\n");
    let path = Regex::new(r"`([a-z_/]+?)(?:/|\.rs)`").unwrap();
    let row = |module: &str| {
        let holds = |it: Captures| module[4..].starts_with(&it[1]);
        let mut cells = map.lines().flat_map(|row| row.split(" | ").next());
        cells.position(|paths| path.captures_iter(paths).any(holds))
    };
    for (module, used) in imports() {
        for other in used.iter().filter(|other| row(other).is_some()) {
            assert!(row(&module) <= row(other), "{module} imports {other}");
        }
    }
}

#[test]
fn imports_form_no_circle() {
    let mut imports = imports();
    // A module in a circle imports one that is left, and one imports it.
    for _ in 0..imports.len() {
        let left = imports.clone();
        imports.retain(|module, used| {
            used.retain(|other| left.contains_key(other));
            !used.is_empty() && left.values().any(|it| it.contains(module))
        });
    }
    assert!(imports.is_empty(), "circles: {imports:#?}");
}
