//! Writes what the search box looks through: each section's text, and each row
//! of the glossary by itself. `theme/search.js` ranks them.
//!
//! mdBook's own index cannot leave out a part of a page, and drops words such
//! as `when`, and all that is not in Latin letters.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Context, Result};
use html_escape::{decode_html_entities, encode_text};
use mdbook_driver::book::Book;
use regex::{Captures, Regex};
use serde::Serialize;
use serde_json::json;

const GLOSSARY: &str = "glossary.html";
/// A preview of this page would give an answer away.
const ANSWERS: &str = "lecturer/answers.html";

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

static TAG: LazyLock<Regex> = LazyLock::new(|| pattern(r"</?(\w+)[^>]*>"));
static HEADING: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"(?s)<h[1-3] id="([^"]*)".*?</h[1-3]>"#));
static ROW: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?s)<tr>\s*(<td.*?</td>)(.*?)</tr>"));
/// What is folded, drawn or printed, and captions. No kind nests in itself.
static UNSEARCHED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?s)<details.*?</details>|<svg.*?</svg>|<figcaption.*?</figcaption>",
        r#"|<figure class="trace.*?</figure>|<section class="stepper.*?</section>"#,
        r#"|<code class="language-text.*?</code>"#,
    ))
});

/// One hit. mdBook's search box shows `breadcrumbs` as HTML, `body` as text.
#[derive(Serialize)]
struct Entry {
    url: String,
    title: String,
    breadcrumbs: String,
    body: String,
    /// Whether `body` says what `title` means.
    defines: bool,
}

pub fn install(book: &Book, built: &Path) -> Result<()> {
    let mut entries = vec![];
    for chapter in book.chapters() {
        let Some(path) = &chapter.path else { continue };
        let path = path.with_extension("html");
        let url = path.to_string_lossy().replace('\\', "/");
        let page = crate::read(&built.join(&path))?;
        if url == GLOSSARY {
            entries.extend(definitions(&page));
            fs::write(built.join(&path), anchor_rows(&page))?;
        } else if url != ANSWERS {
            let main = page
                .split_once("<main>")
                .and_then(|(_, rest)| rest.split_once("</main>"))
                .with_context(|| format!("{url} has no <main>"))?;
            let searched = UNSEARCHED.replace_all(main.0, "");
            entries.extend(sections(&url, &chapter.name, &searched));
        }
    }
    let search = json!({
        "doc_urls": entries.iter().map(|entry| &entry.url).collect::<Vec<_>>(),
        "index": entries,
        "results_options": { "limit_results": 30, "teaser_word_count": 30 },
    });
    // mdBook may load the index before any other script of ours has run.
    let engine = crate::read(&crate::in_repo("book/theme/search.js"))?;
    let script = format!("{engine}Object.assign(window.search, {search});\n");
    Ok(fs::write(built.join("searchindex.js"), script)?)
}

fn definitions(glossary: &str) -> impl Iterator<Item = Entry> {
    ROW.captures_iter(glossary).map(|row| {
        let title = text(&row[1]);
        let cells = row[2].split("</td>").map(text);
        let cells: Vec<_> = cells.filter(|cell| !cell.is_empty()).collect();
        Entry {
            url: format!("{GLOSSARY}#{}", anchor(&row)),
            breadcrumbs: format!("Glossary » {}", encode_text(&title)),
            title,
            body: cells.join(" · "),
            defines: true,
        }
    })
}

fn anchor_rows(glossary: &str) -> String {
    let anchored = |row: &Captures| {
        format!("<tr id=\"{}\">{}{}</tr>", anchor(row), &row[1], &row[2])
    };
    ROW.replace_all(glossary, anchored).into()
}

fn anchor(row: &Captures) -> String {
    let term = text(&row[1]).replace(|c: char| !c.is_alphanumeric(), "-");
    format!("term-{term}")
}

fn sections(url: &str, chapter: &str, html: &str) -> Vec<Entry> {
    let mut entries = vec![];
    let bodies = HEADING.split(html).skip(1);
    for (heading, body) in HEADING.captures_iter(html).zip(bodies) {
        let title = text(&heading[0]);
        let trail = if entries.is_empty() {
            chapter.to_owned()
        } else {
            format!("{chapter} » {title}")
        };
        entries.push(Entry {
            url: format!("{url}#{}", &heading[1]),
            title,
            breadcrumbs: encode_text(&trail).into(),
            body: text(body),
            defines: false,
        });
    }
    entries
}

fn text(html: &str) -> String {
    let bare = TAG.replace_all(html, |tag: &Captures| match &tag[1] {
        "a" | "code" | "em" | "strong" => "",
        _ => " ",
    });
    let bare = decode_html_entities(&bare);
    bare.split_whitespace().collect::<Vec<_>>().join(" ")
}
