//! Writes all that a class gets, and the lecturer's edition beside it.

use std::fs;
use std::path::{self, Path};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use support::process::{HANG, try_run};
use tempfile::TempDir;

use crate::edition::{LECTURER, without_blocks};
use crate::starters::{BLANKS, is_starter, untouched};
use crate::{Options, PDF, build, in_repo, pdf, progress, read};

const CLASS: &str = "class";

/// The solutions, the tests that hold or need them, and what runs those.
const LEFT_OUT: [&str; 6] = [
    "book/exercises/solutions",
    "book/exercises/tests",
    "book/src/lecturer",
    "book/browser",
    ".ci",
    ".github",
];

/// Makes `class` and `lecturer` in `folder`, and refuses if either is there.
pub fn hand_out(folder: &Path, options: &Options) -> Result<()> {
    for part in [CLASS, LECTURER].map(|part| folder.join(part)) {
        ensure!(
            part.symlink_metadata().is_err(),
            "{} exists already: move it away, or name another folder",
            part.display()
        );
    }
    ensure!(
        in_repo("book/src").join(LECTURER).exists(),
        "--hand-out needs the whole repository, and this is a class's copy"
    );
    let browser = pdf::find_browser()?;
    let files = tracked_files()?;
    fs::create_dir_all(folder)
        .with_context(|| format!("cannot make {}", folder.display()))?;
    // A build that fails leaves no half of a handout. One that is killed
    // leaves this folder, so its name is not hidden.
    let draft =
        TempDir::with_prefix_in("unfinished-", path::absolute(folder)?)?;

    for (part, students, mark, sheet) in [
        (CLASS, true, "", "worksheet.html"),
        (LECTURER, false, "-lecturer", "lecturer/answers.html"),
    ] {
        let part = draft.path().join(part);
        let into = Some(part.join("site"));
        let options = Options { students, pdf: true, into, ..options.clone() };
        let site = build(&in_repo("book"), &options)?;
        let book = format!("lamport-rendezvous{mark}.pdf");
        fs::rename(site.join(PDF), part.join(book))?;
        let job = pdf::Job {
            page: &site.join(sheet),
            file: &part.join(format!("worksheet-{}{mark}.pdf", options.seed)),
            paper: options.paper,
            line: &options.edition(),
            book: None,
        };
        pdf::print(&browser, &job)?;
    }
    progress::begin("Copying the repository for the class")?;
    let first_page = read(&in_repo("book/theme/class.html"))?;
    let first_page = first_page.replace("SHEET", &options.seed.to_string());
    fs::write(draft.path().join(CLASS).join("index.html"), first_page)?;
    let copy = draft.path().join(CLASS).join("lamport-rendezvous");
    for file in files.split_terminator('\0').map(Path::new) {
        copy_for_class(file, &copy)
            .with_context(|| format!("cannot copy {}", file.display()))?;
    }
    for part in [CLASS, LECTURER] {
        fs::rename(draft.path().join(part), folder.join(part))?;
    }
    Ok(())
}

/// Git's list, which has neither builds nor the lecturer's stray files.
fn tracked_files() -> Result<String> {
    const NEED: &str = "--hand-out needs Git and a clone of the repository";
    let mut git = Command::new("git");
    git.current_dir(in_repo("")).args(["ls-files", "-z"]);
    let ran = try_run(HANG, &mut git, b"").context(NEED)?;
    ensure!(!ran.stdout.is_empty(), "{NEED}\n{}", ran.stderr);
    Ok(ran.stdout)
}

fn copy_for_class(file: &Path, copy: &Path) -> Result<()> {
    let (from, to) = (in_repo("").join(file), copy.join(file));
    if LEFT_OUT.iter().any(|it| file.starts_with(it)) || !from.exists() {
        return Ok(());
    }
    fs::create_dir_all(to.parent().expect("a file is in a folder"))?;
    let markdown = file.extension().is_some_and(|end| end == "md");
    if is_starter(file) {
        let Some(text) = untouched(&from)? else { return Ok(()) };
        let blank = copy.join(BLANKS).join(file.file_name().expect("a file"));
        fs::create_dir_all(copy.join(BLANKS))?;
        fs::write(blank, &text)?;
        fs::write(to, text)?;
    } else if markdown && file.starts_with("book/src")
        || file == Path::new("README.md")
    {
        let page = without_blocks(&fs::read_to_string(from)?);
        let lines = page.split_inclusive('\n');
        let kept = lines.filter(|line| !offers_what_is_left_out(line));
        fs::write(to, kept.collect::<String>())?;
    } else {
        fs::copy(from, to)?;
    }
    Ok(())
}

/// An item of SUMMARY.md, or a row of the README's tables.
fn offers_what_is_left_out(line: &str) -> bool {
    let commands = ["--hand-out", "--students", ".ci/"];
    line.contains("](lecturer/")
        || line.starts_with('|') && commands.iter().any(|it| line.contains(it))
}
