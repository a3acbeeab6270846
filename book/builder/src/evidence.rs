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

/// A run of an example. The options of `lamport trace` come before its name.
pub fn timeline(words: &[&str]) -> Result<String> {
    let options = words.chunks(2).take_while(|pair| pair[0].starts_with("--"));
    let (options, example) = words.split_at(options.flatten().count());
    let program = ["--format", "svg", "--", "cargo", "run", "--example"];
    let arguments = [&["trace"], options, &program, example].concat();
    Ok(format!(
        "<figure class=\"timeline\"><figcaption><b>$</b> cargo run -- {}\
         </figcaption>{}</figure>",
        html_escape::encode_text(&arguments.join(" ")),
        programs::lamport(&arguments)?
    ))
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
