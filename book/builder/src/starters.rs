//! A starter may hold somebody's answer, so only its untouched text is published.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use sha1_smol::Sha1;

use crate::in_repo;

/// What `git ls-files --stage` says of each untouched starter.
const LIST: &str = "book/exercises/starters.txt";

/// Where a class's copy, which has no Git, keeps them a second time.
pub const BLANKS: &str = "book/exercises/blanks";

pub fn is_starter(path: &Path) -> bool {
    path.parent().is_some_and(|it| it.ends_with("exercises/starters"))
        || path.with_extension("").ends_with("examples/sites/starter")
}

/// `None` for a file that is not in the list, which is somebody's own.
pub fn untouched(path: &Path) -> Result<Option<String>> {
    let name = path.file_name().unwrap_or_default();
    let list = fs::read_to_string(in_repo(LIST)).context(LIST)?;
    let line = list.lines().find(|line| Path::new(line).ends_with(name));
    let Some(id) = line.and_then(|line| line.split(' ').nth(1)) else {
        return Ok(None);
    };
    let on_disk = [path.into(), in_repo(BLANKS).join(name)].map(fs::read);
    let texts = on_disk.into_iter().flatten().chain(from_git(id));
    let mut texts = texts.flat_map(String::from_utf8);
    texts.find(|text| has_id(text, id)).map(Some).with_context(|| {
        format!(
            "{} may hold an answer: it is not the text that {LIST} names, and \
             Git does not have that text. Put the untouched file back",
            path.display()
        )
    })
}

fn from_git(id: &str) -> Option<Vec<u8>> {
    let mut git = Command::new("git");
    git.current_dir(in_repo("")).args(["cat-file", "blob", id]);
    git.output().ok().map(|output| output.stdout)
}

/// Is that Git's name for this text, whatever line ends the checkout gave it?
fn has_id(text: &str, id: &str) -> bool {
    let sum =
        |it: &str| Sha1::from(format!("blob {}\0{it}", it.len())).digest();
    [text, &text.replace("\r\n", "\n")]
        .iter()
        .any(|it| sum(it).to_string() == id)
}

#[test]
fn every_starter_is_listed_as_it_stands() {
    let starters = fs::read_dir(in_repo("book/exercises/starters")).unwrap();
    let sites = ["examples/sites/starter.py", "examples/sites/starter.adb"];
    for path in starters.map(|it| it.unwrap().path()).chain(sites.map(in_repo))
    {
        let text = fs::read_to_string(&path).ok();
        assert!(untouched(&path).unwrap() == text, "{path:?}: see {LIST}");
    }
}
