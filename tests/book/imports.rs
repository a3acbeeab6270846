//! Which parts of `src/` may import which. Privacy cannot say so within a crate.

use std::collections::{BTreeMap, BTreeSet};

use regex::Regex;
use support::in_repo;

use crate::common::read;

/// A part imports from its own row and those below it. What is not listed, such
/// as a small shared file, lies below them all.
const LAYERS: &[&[&str]] = &[
    &["main", "lib", "cli"],
    &["lab"],
    &["lab/replay", "lab/free_run", "lab/check"],
    &["lab/program"],
    &["lab/merge"],
    &["lab/scenario", "lab/trace"],
    &["lab/world"],
    &["lab/faults"],
    &["tcp"],
    &["port"],
    &["explorer"],
    &["rendezvous"],
];

/// These import nothing else of ours.
const SELF_CONTAINED: [&str; 2] = ["protocol", "rendezvous"];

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

fn is_in(part: &str, module: &str) -> bool {
    format!("{module}/").starts_with(&format!("src/{part}/"))
}

/// The last row that fits, so `lab/world` is not taken for `lab`.
fn layer(module: &str) -> usize {
    let fits = |row: &&[&str]| row.iter().any(|part| is_in(part, module));
    LAYERS.iter().rposition(fits).unwrap_or(LAYERS.len())
}

/// The other tests would pass if no import were found.
#[test]
fn an_import_is_followed_to_the_file_that_defines_it() {
    let used = &imports()["src/port/network"];
    for home in ["src/port/entry", "src/protocol/site"] {
        assert!(used.contains(home), "{used:?}");
    }
}

#[test]
fn imports_point_down() {
    for (module, used) in imports() {
        for other in used {
            assert!(
                layer(&module) <= layer(&other),
                "{module} imports {other}"
            );
            for part in SELF_CONTAINED {
                let leaves = is_in(part, &module) && !is_in(part, &other);
                assert!(!leaves, "{module} imports {other}");
            }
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
