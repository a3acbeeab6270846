//! Checks that every link within the built book leads to one place.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use regex::Regex;

pub fn check(built: &Path) -> Result<()> {
    let link =
        Regex::new(r#"<(?:a|img|script)\b[^>]* (?:href|src)="([^"]*)""#)?;
    let id = Regex::new(r#"<\w[^<>]* id="([^"]*)""#)?;
    let built = &built.canonicalize()?;
    let mut html = BTreeMap::new();
    for page in pages(built)? {
        html.insert(page.clone(), crate::read(&page)?);
    }
    let (mut faults, mut places) = (vec![], HashSet::new());
    for (page, text) in &html {
        for (_, [id]) in id.captures_iter(text).map(|it| it.extract()) {
            if !places.insert((page.clone(), id)) {
                let page = page.strip_prefix(built)?.display();
                faults.push(format!("{page}: the id {id} occurs twice"));
            }
        }
    }
    for (page, text) in &html {
        for (_, [link]) in link.captures_iter(text).map(|it| it.extract()) {
            let (file, id) = link.split_once('#').unwrap_or((link, ""));
            let found = published(built, page, file).is_some_and(|file| {
                id.is_empty() || places.contains(&(file, id))
            });
            if !found && !is_on_the_web(link) {
                let page = page.strip_prefix(built)?.display();
                faults.push(format!("{page}: broken link {link}"));
            }
        }
    }
    ensure!(faults.is_empty(), faults.join("\n"));
    Ok(())
}

pub fn is_on_the_web(link: &str) -> bool {
    link.starts_with("http://") || link.starts_with("https://")
}

pub fn pages(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut found = vec![];
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            found.extend(pages(&path)?);
        } else if path.extension().is_some_and(|end| end == "html") {
            found.push(path);
        }
    }
    Ok(found)
}

/// The file that `page` calls `file`, unless it is missing or outside the book.
fn published(built: &Path, page: &Path, file: &str) -> Option<PathBuf> {
    let file = file.split_once('?').map_or(file, |(file, _query)| file);
    let target =
        if file.is_empty() { page.into() } else { page.with_file_name(file) };
    let target = target.canonicalize().ok()?;
    (target.is_file() && target.starts_with(built)).then_some(target)
}
