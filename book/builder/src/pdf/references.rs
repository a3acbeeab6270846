//! The page to which each link leads.
//!
//! Chromium's CSS cannot ask for that page, but its PDF records it. So a first
//! printing gives the page numbers for a second.

use std::collections::HashMap;

use anyhow::{Context, Result};
use regex::{Captures, Regex};

/// The page of each id that a link leads to.
pub type Pages = HashMap<String, usize>;

/// Gives each link within `html` a `data-page`, which `theme/contents.css`
/// prints. A link with a class is a heading's own, or a mark in a listing.
pub fn number(html: &str, pages: &Pages) -> Result<String> {
    let link = Regex::new(r##"<a href="#([^"]+)">"##)?;
    let numbered = link.replace_all(html, |link: &Captures| {
        let (id, page) = (&link[1], pages.get(&link[1]).unwrap_or(&0));
        format!("<a href=\"#{id}\" data-page=\"{page}\">")
    });
    Ok(numbered.into())
}

/// Chromium writes its pages in order, and compresses neither their headers
/// nor the links' destinations.
pub fn pages_in(pdf: &[u8]) -> Result<Pages> {
    let pdf = String::from_utf8_lossy(pdf);
    let page = Regex::new(r"\n([0-9]+) 0 obj\s*<</Type /Page\s")?;
    let destination = Regex::new(r"/([^\s/]+) \[([0-9]+) 0 R /XYZ")?;
    let objects: Vec<_> = page.captures_iter(&pdf).collect();
    // The outline's entries have destinations too, under the key `Dest`.
    let named = destination.captures_iter(&pdf).filter(|it| &it[1] != "Dest");
    let pages = named.map(|link| {
        let index = objects.iter().position(|page| page[1] == link[2]);
        Ok((link[1].to_owned(), index.context("a link leads to no page")? + 1))
    });
    pages.collect()
}
