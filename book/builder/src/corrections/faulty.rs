//! Our Ada with mistakes put back, and a mark on each.
//!
//! Until it is HTML, a mark is `‹id|text»`. The mark that a card's link to
//! line 33 leads to is `‹id@33|text»`.

use anyhow::{Context, Result};
use html_escape::encode_quoted_attribute;
use regex::{Captures, Regex};
use support::errata::{Erratum, Kind};

use super::PROGRAM;
use crate::excerpt::{Excerpt, Line, without_header};
use crate::{in_repo, panes, read};

/// The whole program. Each mark and its card link to each other.
pub fn reconstruction(errata: &[Erratum]) -> Result<String> {
    let mut excerpt = altered(errata.iter().filter(|e| e.is_in_listing()))?;
    excerpt
        .0
        .dedup_by(|a, b| a.text.trim().is_empty() && b.text.trim().is_empty());
    for erratum in errata {
        mark_lines(&mut excerpt, erratum)?;
    }
    let caption = "<b>Reconstruction</b> our Ada, with the mistakes put back";
    let html = panes::figure(caption, "ada", &excerpt);
    let html = replace_marks(&html, |id, line, text| {
        let erratum = errata.iter().find(|erratum| erratum.id == id);
        let erratum = erratum.expect("a mark is some erratum's");
        let (class, note) = match erratum.kind {
            Kind::NotABug => ("remark", "looks wrong, is right"),
            _ if erratum.trap => ("trap", "trap"),
            _ if text.is_empty() => ("mistake", "missing"),
            Kind::Typo => ("mistake", "typo"),
            Kind::Gap => ("mistake", "gap"),
            Kind::Logic => ("mistake", "faulty"),
        };
        let anchor = line.map(|line| format!(" id=\"{id}-{line}\""));
        format!(
            "<a class=\"{class}\"{} href=\"#{id}\" data-note=\"{note}\" \
             title=\"{}\">{text}</a>",
            anchor.unwrap_or_default(),
            encode_quoted_attribute(&erratum.summary)
        )
    });
    Ok(format!("<div class=\"reconstruction\">{html}</div>"))
}

/// The rows that one erratum's edits change.
pub fn pane(erratum: &Erratum) -> Result<String> {
    let mut excerpt = altered([erratum])?;
    if erratum.is_in_listing() {
        mark_lines(&mut excerpt, erratum)?;
    }
    // A statement on one line of the listing may take several rows of ours.
    let is_its_line = |row: &Line| row.listing == erratum.lines;
    excerpt.0.retain(|row| row.text.contains('‹') || is_its_line(row));
    excerpt.dedent();
    let html =
        panes::figure("<b>Ada</b> our program, altered", "ada", &excerpt);
    Ok(replace_marks(&html, |_, _, text| format!("<mark>{text}</mark>")))
}

fn altered<'a>(
    errata: impl IntoIterator<Item = &'a Erratum>,
) -> Result<Excerpt> {
    let mut source = read(&in_repo(PROGRAM))?;
    for erratum in errata {
        let altered = erratum.alter(&source).map_err(anyhow::Error::msg)?;
        source = altered.replace('«', &format!("‹{}|", erratum.id));
    }
    Ok(Excerpt::of(without_header(&source), false))
}

/// Gives each of the erratum's lines a mark that its card can link to.
fn mark_lines(excerpt: &mut Excerpt, erratum: &Erratum) -> Result<()> {
    let id = &erratum.id;
    let plain = format!("‹{id}|");
    for line in &erratum.lines {
        let linked = format!("‹{id}@{line}|");
        // What is missing altogether has no numbered row.
        let mut rows: Vec<_> = (excerpt.0.iter_mut())
            .filter(|row| {
                erratum.listing.is_empty() || row.listing.contains(line)
            })
            .collect();
        match rows.iter_mut().find(|row| row.text.contains(&plain)) {
            Some(row) => row.text = row.text.replacen(&plain, &linked, 1),
            None => rows
                .into_iter()
                .find_map(|row| mark_tokens(row, &erratum.listing, &linked))
                .with_context(|| format!("`{id}` is not on line {line}"))?,
        }
    }
    Ok(())
}

/// Marks `tokens` if the row has them, and spells them as the listing does.
fn mark_tokens(row: &mut Line, tokens: &str, opening: &str) -> Option<()> {
    let letters = tokens.chars().filter(|letter| *letter != ' ');
    let letters: Vec<_> =
        letters.map(|c| regex::escape(&c.to_string())).collect();
    let pattern = format!(r"(?i)(?:^|[ (|])({})(»?)", letters.join(" *"));
    let found = Regex::new(&pattern).unwrap().captures(&row.text)?;
    let end = found.get(0)?.end();
    // Links cannot nest, so a second mark on the same tokens follows them.
    let (place, text) = match &found[2] {
        "" => (found.get(1)?.range(), tokens),
        _ => (end..end, ""),
    };
    row.text.replace_range(place, &format!("{opening}{text}»"));
    Some(())
}

/// `html_of` is given a mark's erratum, its line if it has one, and its text.
fn replace_marks(
    html: &str,
    html_of: impl Fn(&str, Option<&str>, &str) -> String,
) -> String {
    let mark = Regex::new(r"‹([\w-]+)(?:@(\d+))?\|([^»]*)»").unwrap();
    let html = mark.replace_all(html, |found: &Captures| {
        html_of(&found[1], found.get(2).map(|line| line.as_str()), &found[3])
    });
    html.into_owned()
}
