//! The stepper, in which the reader plays the scheduler.
//!
//! The page knows no rule of the algorithm. It looks each step up in a table
//! that is made here, from the moves that the checker finds in the Rust rules.

mod code;
mod markup;
mod select;
mod table;

use std::path::Path;
use std::sync::LazyLock;
use std::{fs, thread};

use anyhow::Result;
use lamport_rendezvous::lab::Check;
pub use markup::{challenge, free_play};

use crate::playable::{self, Setup};
use crate::{links, progress, read};

/// In `theme/stepper`. Browsers refuse modules on `file://`, so these are
/// joined into one script.
const SCRIPTS: [&str; 10] = [
    "elements", "run", "scenario", "address", "boards", "sites", "diagram",
    "status", "keyboard", "page",
];

/// Each setup's table, made once for both editions. A table is a script
/// because `fetch` fails on `file://`.
static TABLES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let script = |setup: Setup| {
        let requests = vec![setup.requests(); setup.sites];
        let graph = Check::new(&requests, setup.fault).graph();
        let table = table::json(setup, &graph);
        format!("stepperTables.set({:?}, {table});\n", setup.name())
    };
    let spawn = |setup| thread::spawn(move || script(setup));
    let makers: Vec<_> = Setup::all().map(spawn).collect();
    let made = makers.into_iter().map(|maker| maker.join());
    made.collect::<Result<_, _>>().expect("the rules do not panic")
});

/// Gives the built pages their scripts and tables, if any has a stepper, and
/// links their diagrams to it.
pub fn install(built: &Path) -> Result<()> {
    let mut needed = false;
    for page in links::pages(built)? {
        // The page for printing keeps its static diagrams.
        if page.ends_with("print.html") {
            continue;
        }
        let depth = page.strip_prefix(built)?.components().count() - 1;
        let root = "../".repeat(depth);
        let mut html = read(&page)?;
        if built.join(playable::FREE_PLAY).exists() {
            html = playable::link(&html, &root);
        }
        if html.contains(markup::MARK) {
            let tag = format!("<script src=\"{root}stepper/all.js\"></script>");
            html = html.replace("</body>", &(tag + "</body>"));
            needed = true;
        }
        fs::write(page, html)?;
    }
    if needed { write_scripts(&built.join("stepper")) } else { Ok(()) }
}

fn write_scripts(folder: &Path) -> Result<()> {
    progress::begin("  the stepper's tables")?;
    fs::create_dir_all(folder.join("tables"))?;
    let source =
        |name| crate::in_repo(&format!("book/theme/stepper/{name}.js"));
    let scripts = SCRIPTS.iter().map(|name| read(&source(name)));
    fs::write(folder.join("all.js"), scripts.collect::<Result<String>>()?)?;
    for (setup, table) in Setup::all().zip(&*TABLES) {
        fs::write(folder.join(format!("tables/{}.js", setup.name())), table)?;
    }
    Ok(())
}
