//! The title page, the contents and the chapters' numbers.
//!
//! Chromium's CSS cannot ask which page a link leads to, but its PDF records
//! that. So a first printing gives the page numbers for a second.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use html_escape::encode_text;
use mdbook_driver::book::{Book, BookItem, Chapter};
use regex::Regex;

use crate::{in_repo, read};

/// What mdBook puts between two chapters of `print.html`.
const BREAK: &str =
    r#"<div style="break-before: page; page-break-before: always;"></div>"#;

/// The page on which each chapter starts, by the chapter's place in the book.
pub type Pages = BTreeMap<usize, usize>;

/// `print.html`, with numbered chapters behind a title page and the contents.
pub fn add(
    html: &str,
    book: &Book,
    line: &str,
    pages: &Pages,
) -> Result<String> {
    let front = title_page(html, line)? + &contents(book, pages);
    let numbered = number_chapters(html, book)?;
    let css = read(&in_repo("book/theme/contents.css"))?;
    let start = format!("<main><style>{css}</style>{front}");
    Ok(numbered.replacen("<main>", &start, 1))
}

fn title_page(html: &str, line: &str) -> Result<String> {
    let find = |pattern: &str| -> Result<String> {
        let found = Regex::new(pattern)?.captures(html);
        Ok(found.map_or(String::new(), |found| found[1].to_owned()))
    };
    Ok(format!(
        "<header class=\"title-page\"><h1>{}</h1><p>{}</p><p>{}</p></header>",
        find("<title>(.*?)</title>")?,
        find(r#"<meta name="description" content="(.*?)""#)?,
        encode_text(line)
    ))
}

fn contents(book: &Book, pages: &Pages) -> String {
    let mut places = 0..;
    let rows = book.iter().map(|item| match item {
        BookItem::PartTitle(title) => {
            format!("<p class=\"part\">{}</p>", encode_text(title))
        }
        BookItem::Chapter(chapter) if chapter.path.is_some() => {
            row(chapter, places.next().expect("it is endless"), pages)
        }
        _ => String::new(),
    });
    let rows: String = rows.collect();
    format!("<nav class=\"contents\"><h1>Contents</h1>{rows}</nav>")
}

fn row(chapter: &Chapter, place: usize, pages: &Pages) -> String {
    let depth = chapter.parent_names.len();
    let name = encode_text(&chapter.name).replace('`', "");
    let label = format!("<span>{}</span>{name}", number(chapter));
    let page = pages.get(&place).unwrap_or(&0);
    format!(
        "<a href=\"#chapter-{place}\" style=\"--depth:{depth}\">\
         {label}<i></i>{page}</a>"
    )
}

fn number(chapter: &Chapter) -> String {
    chapter.number.as_ref().map_or(String::new(), |number| format!("{number} "))
}

fn number_chapters(html: &str, book: &Book) -> Result<String> {
    let heading = Regex::new("<h1 id=[^>]*>")?;
    let texts: Vec<_> = html.split_inclusive(BREAK).collect();
    ensure!(
        texts.len() == book.chapters().count(),
        "the page to print does not hold the book's chapters"
    );
    let chapters = texts.iter().zip(book.chapters()).enumerate();
    let numbered = chapters.map(|(place, (text, chapter))| {
        let number = number(chapter);
        let start = format!("$0<span id=\"chapter-{place}\">{number}</span>");
        heading.replace(text, start)
    });
    Ok(numbered.collect())
}

/// Where the links of the contents lead. Chromium writes its pages in order,
/// and compresses neither their headers nor the links' destinations.
pub fn pages_in(pdf: &[u8]) -> Result<Pages> {
    let pdf = String::from_utf8_lossy(pdf);
    let page = Regex::new(r"\n([0-9]+) 0 obj\s*<</Type /Page\s")?;
    let destination = Regex::new(r"/chapter-([0-9]+) \[([0-9]+) 0 R")?;
    let objects: Vec<_> = page.captures_iter(&pdf).collect();
    let pages = destination.captures_iter(&pdf).map(|link| {
        let index = objects.iter().position(|page| page[1] == link[2]);
        Ok((link[1].parse()?, index.context("a link leads to no page")? + 1))
    });
    pages.collect()
}
