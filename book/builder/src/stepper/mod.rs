//! The stepper, in which the reader plays the scheduler.
//!
//! The page knows no rule of the algorithm. It looks each step up in a table
//! that is made here, from the moves that the checker finds in the Rust rules.

mod address;
mod code;
mod markup;
mod select;
mod table;

use std::path::Path;
use std::{fs, thread};

pub use address::mark;
use anyhow::Result;
use lamport_rendezvous::lab::{Check, Fault};
pub use markup::{challenge, free_play};

use crate::{links, read};

/// In `theme/stepper`. Browsers refuse modules on `file://`, so these share
/// one scope.
const SCRIPTS: [&str; 9] = [
    "elements", "run", "scenario", "address", "sites", "diagram", "status",
    "keyboard", "page",
];

/// A system that the reader can choose.
#[derive(Clone, Copy, PartialEq)]
struct Setup {
    sites: usize,
    fault: Option<Fault>,
}

impl Setup {
    fn all() -> impl Iterator<Item = Self> {
        let two = [None].into_iter().chain(Fault::ALL.map(Some));
        let three = [None, Some(Fault::Precedence)];
        let on = |sites| move |fault| Self { sites, fault };
        two.map(on(2)).chain(three.map(on(3)))
    }

    /// How often each site may ask. The bound keeps the table finite.
    fn requests(self) -> u8 {
        if self.sites == 2 { 2 } else { 1 }
    }

    fn name(self) -> String {
        format!("{}-{}", self.sites, self.fault.map_or("correct", Fault::name))
    }
}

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
        if built.join(address::FREE_PLAY).exists() {
            html = address::link(&html, &root);
        }
        if html.contains(markup::MARK) {
            let tags = SCRIPTS.map(|name| {
                format!("<script src=\"{root}stepper/{name}.js\"></script>")
            });
            html = html.replace("</body>", &(tags.concat() + "</body>"));
            needed = true;
        }
        fs::write(page, html)?;
    }
    if needed { write_scripts(&built.join("stepper")) } else { Ok(()) }
}

fn write_scripts(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder.join("tables"))?;
    for name in SCRIPTS {
        let source = crate::in_repo(&format!("book/theme/stepper/{name}.js"));
        fs::write(folder.join(format!("{name}.js")), read(&source)?)?;
    }
    // A table is a script because `fetch` fails on `file://`.
    let write = |setup: Setup| {
        let requests = vec![setup.requests(); setup.sites];
        let graph = Check::new(&requests, setup.fault).graph();
        let table = table::json(setup, &graph);
        let name = setup.name();
        let script = format!("stepperTables.set({name:?}, {table});\n");
        fs::write(folder.join(format!("tables/{name}.js")), script)
    };
    thread::scope(|scope| {
        let spawn = |setup| scope.spawn(move || write(setup));
        let writers: Vec<_> = Setup::all().map(spawn).collect();
        for writer in writers {
            writer.join().expect("the rules do not panic")?;
        }
        Ok(())
    })
}
