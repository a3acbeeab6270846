//! The page that a web server sends for a wrong address.
//!
//! mdBook's own must be told where on the server the book is. This one holds
//! its style and its script, so it works at any address.

use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::{in_repo, read};

pub fn install(built: &Path) -> Result<()> {
    let page = read(&in_repo("book/theme/not-found.html"))?;
    let script = read(&in_repo("book/theme/not-found.js"))?;
    let page = format!("{page}<script>\n{script}</script>\n");
    Ok(fs::write(built.join("404.html"), page)?)
}
