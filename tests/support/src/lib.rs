//! What the tests, the benchmark and the book's builder share: the files of
//! the repository, and running programs.

#[cfg(feature = "errata")]
pub mod errata;
pub mod gnat;
pub mod process;

use std::path::{Path, PathBuf};

/// A path given from the top of the repository.
pub fn in_repo(path: &str) -> PathBuf {
    let support = Path::new(env!("CARGO_MANIFEST_DIR"));
    support.ancestors().nth(2).expect("tests/support").join(path)
}
