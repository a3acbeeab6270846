//! The generated parts of the corrections chapter.

mod faulty;

use anyhow::{Context, Result, ensure};
use mdbook_driver::book::Book;

use crate::{in_repo, panes, read};
use support::errata::{self, Erratum, Kind};

const PAGE: &str = "corrections.md";
const PROGRAM: &str = "original/processus.adb";

fn errata() -> Result<Vec<Erratum>> {
    Ok(errata::parse(&read(&in_repo("original/errata.toml"))?)?)
}

pub fn ensure_all_placed(book: &Book) -> Result<()> {
    let mut pages = book.chapters();
    let Some(page) = pages.find(|page| page.path == Some(PAGE.into())) else {
        return Ok(());
    };
    for Erratum { id, kind, .. } in errata()? {
        let place = match kind {
            Kind::Typo => "{{#typos}}".to_owned(),
            _ => format!("{{{{#erratum {id}}}}}"),
        };
        ensure!(
            page.content.contains(&place),
            "the erratum `{id}` has no place in {PAGE}: add {place}"
        );
    }
    Ok(())
}

pub fn erratum(id: &str) -> Result<String> {
    let mut errata = errata()?.into_iter();
    card(&errata.find(|erratum| erratum.id == id).context("no such erratum")?)
}

pub fn typos() -> Result<String> {
    let typos = errata()?.into_iter().filter(|each| each.kind == Kind::Typo);
    let cards: Result<Vec<_>> = typos.map(|typo| card(&typo)).collect();
    Ok(format!("<div class=\"typos\">\n\n{}\n\n</div>", cards?.join("\n\n")))
}

pub fn reconstruction() -> Result<String> {
    faulty::reconstruction(&errata()?)
}

/// The faulty code, what comes of it, and the mended code, each labelled.
fn card(erratum: &Erratum) -> Result<String> {
    let Erratum { id, summary, ada, rust, .. } = erratum;
    let ada = format!("{PROGRAM}:{ada}");
    let right = match rust {
        Some(rust) => panes::pair(&ada, rust)?,
        None => panes::pane(&ada)?,
    };
    let outcome = if erratum.run.is_some() { "Run" } else { "Message" };
    let stages = match (erratum.kind, evidence(erratum)?) {
        (_, None) => vec![("Right", right)],
        (Kind::NotABug, Some(evidence)) => vec![
            ("Right", right),
            ("Altered", faulty::pane(erratum)?),
            (outcome, evidence),
        ],
        (_, Some(evidence)) => vec![
            ("Faulty", faulty::pane(erratum)?),
            (outcome, evidence),
            ("Mended", right),
        ],
    };
    let stages = stages.iter().map(|(label, html)| {
        let class = label.to_lowercase();
        format!("<div class=\"stage {class}\"><b>{label}</b>{html}</div>")
    });
    Ok(format!(
        "<div class=\"erratum\" id=\"{id}\">\n\n{}<br>{summary}\n\n{}\n\n</div>",
        heading(erratum),
        stages.collect::<String>()
    ))
}

/// Each line number links to its mark in the reconstruction.
fn heading(Erratum { id, lines, listing, .. }: &Erratum) -> String {
    let link = |line| format!("<a href=\"#{id}-{line}\">{line}</a>");
    let links = lines.iter().map(link).collect::<Vec<_>>().join(", ");
    match (listing.as_str(), lines.len()) {
        ("", _) => format!("**Before line {links}**"),
        (_, 1) => format!("**Line {links}**: `{listing}`"),
        _ => format!("**Lines {links}**: `{listing}`"),
    }
}

/// What GNAT, or a run, made of the altered program.
fn evidence(erratum: &Erratum) -> Result<Option<String>> {
    let Some(path) = erratum.recording() else { return Ok(None) };
    let recording = read(&in_repo(&path))?;
    let (command, printed) =
        recording.split_once('\n').context("an empty recording")?;
    let command = command.trim_start_matches("$ ");
    Ok(Some(panes::output(command, &abridged(printed))))
}

/// A compiler's later messages only follow from its first.
fn abridged(printed: &str) -> String {
    let lines: Vec<_> = printed.lines().collect();
    match lines.split_at_checked(3) {
        Some((first, rest)) if !rest.is_empty() => {
            format!("{}\n[and {} more]", first.join("\n"), rest.len())
        }
        _ => printed.to_owned(),
    }
}
