//! Prints the built book to a PDF, with Chromium.

use std::env::{self, consts::EXE_SUFFIX};
use std::ffi::OsString;
use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use support::process::{HANG, try_run};

pub const PDF: &str = "lamport-rendezvous.pdf";

const BROWSERS: [&str; 4] =
    ["chromium", "chromium-browser", "google-chrome", "chrome"];

/// The program that `CHROMIUM` names, or else the first on the `PATH`.
pub fn find_browser() -> Result<PathBuf> {
    if let Some(name) = env::var_os("CHROMIUM").filter(|n| !n.is_empty()) {
        let path = PathBuf::from(name);
        ensure!(path.is_file(), "CHROMIUM names no file: {}", path.display());
        return Ok(path::absolute(path)?);
    }
    let folders = env::var_os("PATH").unwrap_or_default();
    let mut candidates = BROWSERS.iter().flat_map(|name| {
        let file = format!("{name}{EXE_SUFFIX}");
        env::split_paths(&folders).map(move |folder| folder.join(&file))
    });
    candidates.find(|path| path.is_file()).context(
        "--pdf needs Chromium or Chrome, and neither is on the PATH: install \
         one, or set CHROMIUM to its path",
    )
}

/// Writes [`PDF`] into the built book. `theme/print.js` unfolds the answers.
pub fn print(browser: &Path, built: &Path) -> Result<()> {
    let built = path::absolute(built)?;
    // A profile of its own keeps clear of a browser that is already open.
    let profile = tempfile::tempdir()?;
    let pdf = built.join(PDF);
    let option = |name: &str, path: &Path| {
        OsString::from_iter([name.as_ref(), path.as_os_str()])
    };
    let mut command = Command::new(browser);
    command
        .args(["--headless", "--disable-background-networking"])
        .args(["--no-pdf-header-footer", "--generate-pdf-document-outline"])
        // Chromium's sandbox refuses to start as root.
        .args(owned_by_root(profile.path())?.then_some("--no-sandbox"))
        .arg(option("--user-data-dir=", profile.path()))
        .arg(option("--print-to-pdf=", &pdf))
        .arg(built.join("print.html"));
    let ran = try_run(HANG, &mut command, b"")
        .with_context(|| format!("cannot run {}", browser.display()))?;
    ensure!(
        ran.status == Some(0) && fs::exists(&pdf)?,
        "{} wrote no PDF (exit status {:?})\n{}",
        browser.display(),
        ran.status,
        ran.stderr
    );
    Ok(())
}

#[cfg(unix)]
fn owned_by_root(path: &Path) -> Result<bool> {
    use std::os::unix::fs::MetadataExt;
    Ok(path.metadata()?.uid() == 0)
}

#[cfg(not(unix))]
fn owned_by_root(_: &Path) -> Result<bool> {
    Ok(false)
}

#[test]
#[ignore = "needs Chromium and pdftotext"]
fn prints_from_a_folder_whose_name_is_no_url() -> Result<()> {
    let folder = tempfile::Builder::new().prefix("année #2 %20").tempdir()?;
    fs::write(folder.path().join("print.html"), "<p>rendezvous</p>")?;
    print(&find_browser()?, folder.path())?;
    let pdf = folder.path().join(PDF);
    let text = try_run(HANG, Command::new("pdftotext").arg(pdf).arg("-"), b"")?;
    assert_eq!(text.success().trim(), "rendezvous");
    Ok(())
}
