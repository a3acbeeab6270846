//! Finds Chromium, and has it print one page.

use std::env;
use std::ffi::OsString;
use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use support::process::{BUILD, try_run};
use tempfile::TempDir;

use crate::in_repo;

/// macOS and Windows put no browser on the `PATH`. Edge is a Chromium, and
/// comes with Windows.
const BROWSERS: [&str; 8] = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
];

/// The program that `CHROMIUM` names, or else the first that is installed.
pub fn find_browser() -> Result<PathBuf> {
    if let Some(name) = env::var_os("CHROMIUM").filter(|n| !n.is_empty()) {
        let path = PathBuf::from(name);
        ensure!(path.is_file(), "CHROMIUM names no file: {}", path.display());
        return Ok(path::absolute(path)?);
    }
    BROWSERS.iter().find_map(|name| which::which(name).ok()).context(
        "--pdf needs Chromium or Chrome, and neither was found: install one, \
         or set CHROMIUM to its path",
    )
}

/// A new folder that the browser can reach. Ubuntu's Chromium is a snap, which
/// has a temporary folder of its own and cannot see ours.
pub fn scratch_folder(prefix: &str) -> Result<TempDir> {
    let target = in_repo("target");
    fs::create_dir_all(&target)?;
    Ok(TempDir::with_prefix_in(prefix, target)?)
}

/// The PDF of `html`, whose styles and scripts are in `folder`.
pub fn render(
    browser: &Path,
    folder: &Path,
    html: &str,
    quality: &str,
) -> Result<Vec<u8>> {
    // The default name is a hidden one, and a snap may be refused such a file.
    let mut page = tempfile::Builder::new();
    let page = page.prefix("print-").suffix(".html").tempfile_in(folder)?;
    let page = page.into_temp_path();
    fs::write(&page, html)?;
    // A profile of its own keeps clear of a browser that is already open.
    let profile = scratch_folder("chromium-")?;
    let pdf = profile.path().join("page.pdf");
    let option = |name: &str, path: &Path| {
        OsString::from_iter([name.as_ref(), path.as_os_str()])
    };
    let mut command = Command::new(browser);
    command
        .args(["--headless", "--disable-background-networking"])
        .args(["--no-pdf-header-footer", quality])
        // Chromium's sandbox refuses to start as root.
        .args(is_root().then_some("--no-sandbox"))
        .arg(option("--user-data-dir=", profile.path()))
        .arg(option("--print-to-pdf=", &pdf))
        .arg(&page);
    let ran = try_run(BUILD, &mut command, b"")
        .with_context(|| format!("cannot run {}", browser.display()))?;
    ensure!(
        ran.status == Some(0) && fs::exists(&pdf)?,
        "{} wrote no PDF (exit status {:?})\n{}",
        browser.display(),
        ran.status,
        ran.stderr
    );
    Ok(fs::read(pdf)?)
}

#[cfg(unix)]
fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}

#[cfg(not(unix))]
fn is_root() -> bool {
    false
}
