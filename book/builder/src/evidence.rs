//! What a tool said, shown with the very thing that it spoke of.

use anyhow::{Context, Result};
use lamport_rendezvous::lab::Scenario;

use crate::excerpt::Excerpt;
use crate::{in_repo, panes, programs, read, traces};

/// What `lamport check` prints, and a diagram of the run that it found.
pub fn counterexample(arguments: &[&str]) -> Result<String> {
    let arguments = [&["check"], arguments].concat();
    let printed = programs::lamport(&arguments)?;
    let (found, _) = printed.split_once("\n\n").context("nothing fails")?;
    let command = format!("cargo run -- {}", arguments.join(" "));
    let drawing = traces::drawing(&Scenario::parse(found.as_bytes())?)?;
    Ok(format!("{}\n\n{drawing}", panes::output(&command, &printed)))
}

/// One mistake in both languages, and what each compiler says of it. The
/// files are whole, so that counting their lines gives the messages' numbers.
pub fn compiled(name: &str) -> Result<String> {
    let whole = |label: &str, path: String| -> Result<String> {
        let excerpt = Excerpt::of(&read(&in_repo(&path))?, false);
        let caption = format!("<b>{label}</b> {path}");
        Ok(panes::figure(&caption, &label.to_lowercase(), &excerpt))
    };
    let ada = whole("Ada", format!("original/compilers/{name}.adb"))?;
    let rust = whole("Rust", format!("tests/book/compilers/{name}.rs"))?;
    Ok(format!(
        "<div class=\"compiled\">{}{}{}</div>",
        panes::side_by_side(&ada, &rust),
        panes::pane(&format!("original/recordings/compilers/{name}.txt"))?,
        panes::pane(&format!("tests/book/compilers/{name}.txt"))?
    ))
}
