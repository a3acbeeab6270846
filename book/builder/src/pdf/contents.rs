//! The title page, the contents and the chapters' numbers.

use std::path::Path;

use anyhow::{Result, ensure};
use html_escape::encode_text;
use mdbook_driver::book::{Book, BookItem, Chapter};
use regex::Regex;

use super::references::Pages;
use crate::{in_repo, read};

/// What mdBook puts between two chapters of `print.html`.
const BREAK: &str =
    r#"<div style="break-before: page; page-break-before: always;"></div>"#;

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
    let page = pages.get(&format!("chapter-{place}")).unwrap_or(&0);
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
    let texts: Vec<_> = html.split(BREAK).collect();
    ensure!(
        texts.len() == book.chapters().count(),
        "the page to print does not hold the book's chapters"
    );
    let mut numbered = String::new();
    let mut after_sheet = false;
    for (place, (text, chapter)) in
        texts.iter().zip(book.chapters()).enumerate()
    {
        // Many chapters are shorter than a page, so the rest follow on.
        if after_sheet || is_sheet(chapter) {
            numbered += BREAK;
        }
        after_sheet = is_sheet(chapter);
        let number = number(chapter);
        let start = format!("$0<span id=\"chapter-{place}\">{number}</span>");
        numbered += &heading.replace(text, start);
    }
    Ok(numbered)
}

/// Whether the chapter may be handed out alone, and so shares no page.
fn is_sheet(chapter: &Chapter) -> bool {
    let sheets = ["worksheet.md", "lecturer/answers.md"].map(Path::new);
    chapter.path.as_deref().is_some_and(|path| sheets.contains(&path))
}
