//! Builds the book with mdBook as a library. `book/README.md` describes the
//! directives that it adds.

mod corrections;
mod directives;
mod edition;
mod evidence;
mod excerpt;
mod explored;
mod handout;
mod links;
mod panes;
mod pdf;
mod playable;
mod programs;
mod progress;
mod search;
mod starters;
mod stepper;
mod steps;
mod traces;
mod transcript;
mod twins;
mod worksheet;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
pub use handout::hand_out;
use mdbook_driver::MDBook;
pub use pdf::{PDF, Paper};
pub use progress::{catch_ctrl_c, uninterrupted};
pub use support::in_repo;

#[derive(clap::Parser, Clone, Default)]
#[command(name = "cargo book", about = "Builds the book into book/book")]
pub struct Options {
    /// Leave out solutions, worksheet answers and the lecturer's notes
    #[arg(long)]
    pub students: bool,
    /// Make the worksheet's questions from this number
    #[arg(long, value_name = "N", default_value_t)]
    pub seed: u64,
    /// Also print the book to a PDF, with Chromium
    #[arg(long)]
    pub pdf: bool,
    /// The size of the PDF's pages
    #[arg(long, value_enum, default_value_t)]
    pub paper: Paper,
    /// Write all that a class gets into FOLDER/class, and the lecturer's
    /// edition into FOLDER/lecturer
    #[arg(long, value_name = "FOLDER", conflicts_with = "students")]
    pub hand_out: Option<PathBuf>,
    /// A folder to build into in place of `book/book`. mdBook empties it.
    #[arg(skip)]
    pub into: Option<PathBuf>,
}

impl Options {
    /// Which edition and sheet these options make.
    pub fn edition(&self) -> String {
        let whose = if self.students { "Students'" } else { "Lecturer's" };
        format!("{whose} edition, sheet {}", self.seed)
    }
}

/// A text file, whatever line ends the checkout gave it. A starter is read
/// as it was before anybody answered it.
fn read(path: &Path) -> Result<String> {
    if starters::is_starter(path) {
        let text = starters::untouched(path)?.context("an unlisted starter")?;
        return Ok(text.replace("\r\n", "\n"));
    }
    let text = fs::read_to_string(path)
        .with_context(|| format!("cannot read {}", path.display()))?;
    Ok(text.replace("\r\n", "\n"))
}

/// Builds the book whose `book.toml` is in `folder`. Returns where it went.
pub fn build(folder: &Path, options: &Options) -> Result<PathBuf> {
    let browser = options.pdf.then(pdf::find_browser).transpose()?;
    progress::begin(&format!("Building: {}", options.edition()))?;
    let mut mdbook = MDBook::load(folder)?;
    if let Some(into) = &options.into {
        mdbook.config.build.build_dir = into.clone();
    }
    let source = mdbook.source_dir();
    edition::choose(&mut mdbook.book, options.students)?;
    steps::ensure_none_bare(&mdbook.book)?;
    worksheet::fill(&mut mdbook.book, options.seed)?;
    directives::expand_all(&mut mdbook.book, &source)?;
    mdbook.build()?;

    let built = mdbook.build_dir_for("html");
    if options.students {
        edition::drop_lecturer_files(&built)?;
    }
    let highlighter = built.join("highlight.js");
    let ada = read(&in_repo("book/theme/ada.js"))?;
    fs::write(&highlighter, read(&highlighter)? + "\n" + &ada)?;
    stepper::install(&built)?;
    search::install(&mdbook.book, &built)?;
    links::check(&built)?;
    if let Some(browser) = browser {
        let job = pdf::Job {
            page: &built.join("print.html"),
            file: &built.join(PDF),
            paper: options.paper,
            line: &options.edition(),
            book: Some(&mdbook.book),
        };
        pdf::print(&browser, &job)?;
    }
    Ok(built)
}
