//! The generated parts of the corrections chapter.

mod faulty;

use anyhow::{Context, Result};

use crate::{in_repo, panes, read};
use support::errata::{self, Erratum, Kind};

const PROGRAM: &str = "original/processus.adb";

fn errata() -> Result<Vec<Erratum>> {
    Ok(errata::parse(&read(&in_repo("original/errata.toml"))?)?)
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

/// Each mark links to its card, so an erratum with no card fails the build.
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
    let recorded = |path: String| panes::recording(&path, abridged);
    let evidence = erratum.recording().map(recorded).transpose()?;
    let stages = match (erratum.kind, evidence) {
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
