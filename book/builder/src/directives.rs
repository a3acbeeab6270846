//! Replaces each `{{#name arguments}}` with what it stands for.

use std::path::Path;

use anyhow::{Context, Result, bail};
use mdbook_driver::book::Book;
use regex::Regex;

use crate::excerpt::Excerpt;
use crate::{corrections, evidence, panes, stepper, steps, traces};

pub fn expand_all(book: &mut Book, source: &Path) -> Result<()> {
    let mut faults = vec![];
    book.for_each_chapter_mut(|chapter| {
        let Some(page) = &chapter.path else { return };
        match expand_page(&chapter.content, &source.join(page)) {
            Ok(content) => chapter.content = content,
            Err(error) => faults.push(format!("{}: {error:#}", page.display())),
        }
    });
    if !faults.is_empty() {
        bail!(faults.join("\n"));
    }
    Ok(())
}

fn expand_page(text: &str, page: &Path) -> Result<String> {
    let directive = Regex::new(r"\{\{\s*#([^\s}]+)([^}]*)\}\}")?;
    let (mut expanded, mut done) = (String::new(), 0);
    for found in directive.captures_iter(text) {
        let (whole, [name, arguments]) = found.extract();
        let arguments: Vec<_> = arguments.split_whitespace().collect();
        let range = found.get(0).expect("the whole match").range();
        expanded += &text[done..range.start];
        expanded +=
            &expand(name, &arguments, page).context(whole.to_owned())?;
        done = range.end;
    }
    steps::cite_all(&(expanded + &text[done..]))
}

fn expand(name: &str, arguments: &[&str], page: &Path) -> Result<String> {
    match (name, arguments) {
        ("include", [spec]) => {
            let folder = page.parent().expect("a page is in a folder");
            Ok(Excerpt::read(folder, spec)?.text())
        }
        ("show", [spec]) => panes::pane(spec),
        ("pair", [left, right]) => panes::pair(left, right),
        ("pair", [left, right, twins @ ..]) => {
            panes::twinned(left, right, &twins.join(" "))
        }
        ("versions", [name, anchor, twins @ ..]) => {
            panes::versions(name, anchor, &twins.join(" "))
        }
        // Left for when the page's traces are there.
        ("step", words) => Ok(format!("{{{{#step {}}}}}", words.join(" "))),
        ("lamport", arguments) => panes::lamport(arguments),
        ("trace", [scenario]) => traces::table_of(scenario),
        ("diagram", [scenario]) => traces::diagram_of(scenario),
        ("timeline", arguments) => evidence::timeline(arguments),
        ("stepper", [scenario]) => stepper::free_play(scenario),
        ("challenge", [scenario]) => stepper::challenge(scenario),
        ("counterexample", arguments) => evidence::counterexample(arguments),
        ("compiled", [name]) => evidence::compiled(name),
        ("erratum", [id]) => corrections::erratum(id),
        ("typos", []) => corrections::typos(),
        ("reconstruction", []) => corrections::reconstruction(),
        _ => bail!("unknown directive, or wrong number of arguments"),
    }
}
