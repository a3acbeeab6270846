//! The generated parts of the corrections chapter.

use anyhow::{Context, Result, ensure};
use html_escape::{encode_quoted_attribute, encode_text};
use mdbook_driver::book::Book;

use crate::excerpt::{Excerpt, without_header};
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

/// The mistake, the evidence, and the mended Ada beside the Rust.
fn card(erratum: &Erratum) -> Result<String> {
    let Erratum { id, listing, summary, ada, rust, .. } = erratum;
    let lines: Vec<_> = erratum.lines.iter().map(u32::to_string).collect();
    let plural = if lines.len() > 1 { "s" } else { "" };
    let tokens = if listing.is_empty() {
        String::new()
    } else {
        format!(": `{listing}`")
    };
    let evidence = match erratum.recording() {
        Some(path) => {
            let recording = read(&in_repo(&path))?;
            let (command, printed) =
                recording.split_once('\n').context("an empty recording")?;
            panes::output(command.trim_start_matches("$ "), &abridged(printed))
        }
        None => String::new(),
    };
    Ok(format!(
        "<div class=\"erratum\" id=\"{id}\">\n\n\
         **Line{plural} {}**{tokens}<br>{summary}\n\n{evidence}{}\n\n</div>",
        lines.join(", "),
        panes::pair(&format!("{PROGRAM}:{ada}"), rust)?
    ))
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

/// Our Ada with all the listing's mistakes put back, each a link.
pub fn reconstruction() -> Result<String> {
    let errata = errata()?;
    let mut source = read(&in_repo(PROGRAM))?;
    for erratum in errata.iter().filter(|erratum| erratum.is_in_listing()) {
        let altered = erratum.alter(&source).map_err(anyhow::Error::msg)?;
        // Tags this erratum's marks, so that the next one's stay apart.
        source = altered.replace('«', &format!("‹{}|", erratum.id));
    }
    let mut excerpt = Excerpt::of(without_header(&source), false);
    excerpt
        .0
        .dedup_by(|a, b| a.text.trim().is_empty() && b.text.trim().is_empty());
    for erratum in errata.iter().filter(|erratum| !erratum.is_in_listing()) {
        let mut lines = excerpt.0.iter_mut();
        let line = lines
            .find(|line| line.listing.contains(&erratum.lines[0]))
            .with_context(|| format!("no line to mark for `{}`", erratum.id))?;
        line.text += &format!(" ‹{}|»", erratum.id);
    }

    let caption = "<b>Reconstruction</b> our Ada, with the mistakes put back";
    let mut html = panes::figure(caption, "ada", &excerpt).replace('»', "</a>");
    for erratum in &errata {
        let (class, note) = match erratum.kind {
            Kind::NotABug => ("remark", "looks wrong, is right"),
            _ if !erratum.is_in_listing() => ("remark", "trap"),
            _ => ("mistake", "missing"),
        };
        let link = format!(
            "<a class=\"{class}\" href=\"#{}\" data-note=\"{note}\" \
             title=\"{}\">",
            encode_text(&erratum.id),
            encode_quoted_attribute(&erratum.summary)
        );
        html = html.replace(&format!("‹{}|", erratum.id), &link);
    }
    Ok(html)
}
