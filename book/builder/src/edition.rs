//! The lecturer's edition, or the students'.

use std::path::Path;
use std::sync::LazyLock;
use std::{fs, io};

use anyhow::Result;
use lamport_rendezvous::lab::Fault;
use mdbook_driver::book::{Book, BookItem};
use regex::{Captures, Regex};

/// The folder of the book's sources that only a lecturer gets.
pub const LECTURER: &str = "lecturer";

static BLOCK: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?s)\{\{#lecturer\}\}(.*?)\{\{#end\}\}").unwrap()
});

const FOR_LECTURER: &str = "**Lecturer's edition.** It holds the solutions \
    and the worksheet's answers, so do not hand it out.";

const FOR_STUDENTS: &str = "**Students' edition.** It leaves out the \
    solutions to the exercises, the challenges and the worksheet. A question \
    within a chapter keeps its answer, so that you can check yourself.";

/// For students, drops the pages in `lecturer/`, the lecturer's blocks and
/// the runs that win a challenge, before mdBook can index any of it.
pub fn choose(book: &mut Book, students: bool) -> Result<()> {
    if students {
        drop_lecturer_pages(&mut book.items);
    }
    let winning = winning_runs()?;
    book.for_each_chapter_mut(|chapter| {
        let text = &chapter.content;
        let page = chapter.path.clone().unwrap_or_default();
        chapter.content = if students {
            let notice = |run: &Captures| withheld(&run["fault"], &page);
            winning.replace_all(&without_blocks(text), notice).into()
        } else {
            BLOCK.replace_all(text, "$1").into()
        };
    });
    if let Some(BookItem::Chapter(first)) = book.items.first_mut() {
        let which = if students { FOR_STUDENTS } else { FOR_LECTURER };
        let under_heading = format!("\n\n{which}\n\n");
        first.content = first.content.replacen('\n', &under_heading, 1);
    }
    Ok(())
}

/// Less whatever stands between `{{#lecturer}}` and `{{#end}}`.
pub fn without_blocks(page: &str) -> String {
    BLOCK.replace_all(page, "").into()
}

/// What `page` has in place of a run that shows `fault`.
fn withheld(fault: &str, page: &Path) -> String {
    let root = "../".repeat(page.components().count() - 1);
    format!(
        "> A run that fails in this way wins \
         [a challenge]({root}challenges/{fault}.md), so the students' edition \
         leaves it out. After your own attempt, see one with \
         `cargo run -- replay {fault}`."
    )
}

/// A directive that ends in a fault's name shows how that fault fails, be it
/// as a trace, a diagram or the checker's report. Neighbours match as one.
fn winning_runs() -> Result<Regex> {
    let faults = Fault::ALL.map(Fault::name).join("|");
    let start = r"\{\{#(?:trace|diagram|lamport|counterexample)[^}]*\s";
    let one = |name| format!(r"{start}(?{name}{faults})\s*\}}\}}");
    Ok(Regex::new(&format!(r"{}(?:\s+{})*", one("<fault>"), one(":")))?)
}

fn drop_lecturer_pages(items: &mut Vec<BookItem>) {
    items.retain_mut(|item| {
        let BookItem::Chapter(chapter) = item else { return true };
        drop_lecturer_pages(&mut chapter.sub_items);
        !chapter.path.as_ref().is_some_and(|path| path.starts_with(LECTURER))
    });
}

/// mdBook copies every file that is not a page, such as an exam paper.
pub fn drop_lecturer_files(built: &Path) -> io::Result<()> {
    let folder = built.join(LECTURER);
    if folder.exists() { fs::remove_dir_all(folder) } else { Ok(()) }
}
