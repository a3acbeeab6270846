//! What the tests, the benchmark and the book's builder share: the files of
//! the repository, and running programs.

pub mod built;
#[cfg(feature = "errata")]
pub mod errata;
pub mod gnat;
pub mod process;

use std::env;
use std::path::PathBuf;

/// A path given from the top of the repository in which this program is run.
/// That may be a copy of the one in which it was compiled.
pub fn in_repo(path: &str) -> PathBuf {
    let here = env::current_dir().expect("the current folder exists");
    let top = here.ancestors().find(|it| it.join("tests/support").is_dir());
    top.expect("this is run inside the repository").join(path)
}
