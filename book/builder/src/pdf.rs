//! Prints the built book to a PDF, with Chromium.

mod browser;
mod contents;
mod references;

use std::fs;
use std::path::{self, Path};

use anyhow::{Context, Result, ensure};
use mdbook_driver::book::Book;
use regex::{Captures, Regex};

pub use self::browser::find_browser;
use self::browser::render;
use self::references::Pages;
use crate::{links, progress, read};

pub const PDF: &str = "lamport-rendezvous.pdf";

/// Tags and an outline take a third of the time, and a draft needs neither.
const DRAFT: &str = "--disable-pdf-tagging";
const FINAL: &str = "--generate-pdf-document-outline";

#[derive(clap::ValueEnum, Clone, Copy, Debug, Default)]
pub enum Paper {
    #[default]
    A4,
    /// US Letter
    Letter,
}

pub struct Job<'a> {
    /// A page of the built book.
    pub page: &'a Path,
    /// The PDF to write.
    pub file: &'a Path,
    pub paper: Paper,
    /// Plain text, for the title page and the foot of every other page.
    pub line: &'a str,
    /// The book that `page` holds, if it is `print.html`. It gets a title
    /// page, contents, chapter numbers and a page number at each link.
    pub book: Option<&'a Book>,
}

/// Writes the job's PDF. `theme/print.js` unfolds the answers.
pub fn print(browser: &Path, job: &Job) -> Result<()> {
    let name = job.file.file_name().unwrap_or_default();
    progress::begin(&format!("  printing {}", name.display()))?;
    let html = read(job.page)?.replacen("</head>", &head(job), 1);
    let html = without_links_to_files(&html)?;
    let page = path::absolute(job.page)?;
    let folder = page.parent().context("the page is in no folder")?;
    let pdf = match job.book {
        None => render(browser, folder, &html, FINAL)?,
        Some(book) => {
            let with_contents = |pages: &Pages, quality| {
                let html = references::number(&html, pages)?;
                let html = contents::add(&html, book, job.line, pages)?;
                render(browser, folder, &html, quality)
            };
            let draft = with_contents(&Pages::new(), DRAFT)?;
            let pages = references::pages_in(&draft)?;
            ensure!(
                pages.len() >= book.chapters().count(),
                "{} does not record the page of every chapter",
                browser.display()
            );
            progress::begin("  again, with the pages' numbers")?;
            let pdf = with_contents(&pages, FINAL)?;
            ensure!(
                references::pages_in(&pdf)? == pages,
                "the pages' numbers have moved the text that they lead to"
            );
            pdf
        }
    };
    fs::write(job.file, pdf)
        .with_context(|| format!("cannot write {}", job.file.display()))
}

/// A link to another file would lead to a folder on this machine.
fn without_links_to_files(html: &str) -> Result<String> {
    let link = Regex::new(r##"(<a\b[^>]*) href="([^"#][^"]*)""##)?;
    let html = link.replace_all(html, |found: &Captures| {
        found[if links::is_on_the_web(&found[2]) { 0 } else { 1 }].to_owned()
    });
    Ok(html.into())
}

/// The end of the page's `head`, with the paper's size, margins and foot.
/// Laying the text out for a screen first would double the time, and would
/// serve only to load the fonts.
fn head(job: &Job) -> String {
    let escape = |letter: char| format!("\\{:x}", u32::from(letter));
    let line: String = job.line.chars().map(escape).collect();
    let paper = job.paper;
    format!(
        r#"<style>@page {{
            size: {paper:?};
            margin: 14mm 13mm 18mm;
            font: 8.5pt "Open Sans", sans-serif;
            @bottom-left {{ content: "{line}" }}
            @bottom-right {{ content: counter(page) }}
        }}
        @media screen {{ main {{ display: none }} }}</style>
        <script>document.fonts.forEach((font) => font.load())</script></head>"#
    )
}

#[test]
#[ignore = "needs Chromium and pdftotext"]
fn prints_on_letter_from_a_folder_whose_name_is_no_url() -> Result<()> {
    use std::process::Command;

    use support::process::{BUILD, try_run};

    let folder = browser::scratch_folder("année #2 %20")?;
    let page = &folder.path().join("sheet.html");
    let file = &folder.path().join(PDF);
    let line = r#"Ada's "</style>" \ année"#;
    fs::write(page, "<head></head><a href=\"other.html\">rendezvous</a>")?;
    let job = Job { page, file, paper: Paper::Letter, line, book: None };
    print(&find_browser()?, &job)?;
    let mut to_text = Command::new("pdftotext");
    let text = try_run(BUILD, to_text.arg(file).arg("-"), b"")?;
    let text = text.success();
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(words, format!("rendezvous {line} 1"));
    let info = try_run(BUILD, Command::new("pdfinfo").arg(file), b"")?;
    assert!(info.success().contains("(letter)"));
    assert!(!String::from_utf8_lossy(&fs::read(file)?).contains("other.html"));
    assert_eq!(fs::read_dir(folder.path())?.count(), 2);
    Ok(())
}
