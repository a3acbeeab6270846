//! Checks that every link within the built book leads somewhere.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use regex::Regex;

pub fn check(built: &Path) -> Result<()> {
    let link =
        Regex::new(r#"<(?:a|img|script)\b[^>]* (?:href|src)="([^"]*)""#)?;
    let mut broken = vec![];
    for page in pages(built)? {
        for found in link.captures_iter(&crate::read(&page)?) {
            if !leads_somewhere(built, &page, &found[1]) {
                let page = page.strip_prefix(built)?.display();
                broken.push(format!("{page}: broken link {}", &found[1]));
            }
        }
    }
    ensure!(broken.is_empty(), broken.join("\n"));
    Ok(())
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

fn leads_somewhere(built: &Path, page: &Path, link: &str) -> bool {
    if link.starts_with("http://") || link.starts_with("https://") {
        return true;
    }
    let (file, fragment) = link.split_once('#').unwrap_or((link, ""));
    let file = file.split_once('?').map_or(file, |(file, _query)| file);
    let target =
        if file.is_empty() { page.into() } else { page.with_file_name(file) };
    // A file of the repository that is outside the book is not published.
    let published = match (target.canonicalize(), built.canonicalize()) {
        (Ok(target), Ok(built)) => {
            target.is_file() && target.starts_with(built)
        }
        _ => false,
    };
    let id = format!(" id=\"{fragment}\"");
    published
        && (fragment.is_empty()
            || crate::read(&target).is_ok_and(|html| html.contains(&id)))
}
