//! Code and output as HTML, alone or side by side.
//!
//! Markdown takes over again at a blank line, so none of this HTML has one.

use anyhow::{Context, Result};
use html_escape::encode_text;

use crate::excerpt::Excerpt;
use crate::{explored, in_repo, programs, transcript, twins};

/// `spec` is `example=NAME`, `recorded=NAME`, or what [`Excerpt::read`] takes.
pub fn pane(spec: &str) -> Result<String> {
    if let Some(name) = spec.strip_prefix("example=") {
        let caption = format!("cargo run --example {name}");
        return Ok(output(&caption, &programs::example(name)?));
    }
    if let Some(name) = spec.strip_prefix("recorded=") {
        let path = format!("examples/sites/recordings/{name}.txt");
        return recording(&path, str::to_owned);
    }
    Ok(file(spec, "", &Excerpt::read(&in_repo(""), spec)?))
}

/// A file, or a part of one. `note` is HTML, and follows its language.
pub fn file(spec: &str, note: &str, excerpt: &Excerpt) -> String {
    let path = spec.split(':').next().unwrap_or(spec);
    let (language, label) = match path.rsplit('.').next() {
        Some("adb" | "ads") => ("ada", "Ada"),
        Some("py") => ("python", "Python"),
        Some("rs") => ("rust", "Rust"),
        _ if path.starts_with("original/recordings") => ("text", "GNAT"),
        _ => ("text", ""),
    };
    figure(&format!("<b>{label}{note}</b> {path}"), language, excerpt)
}

pub fn pair(left: &str, right: &str) -> Result<String> {
    Ok(side_by_side(&pane(left)?, &pane(right)?))
}

/// Two pieces of code, with the twins that the page names.
pub fn twinned(left: &str, right: &str, twins: &str) -> Result<String> {
    let panes = marked(&[left, right].map(String::from), twins)?;
    let pane = |n: usize| file(&panes[n].0, "", &panes[n].1);
    Ok(side_by_side(&pane(0), &pane(1)))
}

/// A piece of a whole program: the Ada, beside both versions of the Rust.
/// `theme/versions.js` lets the reader flip between those.
pub fn versions(name: &str, anchor: &str, twins: &str) -> Result<String> {
    let specs = [
        format!("original/programs/program_{name}.adb:{anchor}"),
        format!("examples/programs/program_{name}.rs:{anchor}"),
        format!("examples/programs/program_{name}_rendezvous.rs:{anchor}"),
    ];
    let panes = marked(&specs, twins)?;
    let pane = |n: usize, note: &str| file(&panes[n].0, note, &panes[n].1);
    let plain = pane(1, "<span class=\"version\">, plain</span>");
    let module = pane(2, "<span class=\"version\">, module</span>");
    let both = format!("<div class=\"versions\">{plain}{module}</div>");
    Ok(side_by_side(&pane(0, ""), &both))
}

fn marked(specs: &[String], twins: &str) -> Result<Vec<(String, Excerpt)>> {
    let mut panes = vec![];
    for spec in specs {
        panes.push((spec.clone(), Excerpt::read(&in_repo(""), spec)?));
    }
    twins::mark(&mut panes, twins)?;
    Ok(panes)
}

pub fn side_by_side(left: &str, right: &str) -> String {
    format!("<div class=\"pair\">{left}{right}</div>")
}

pub fn lamport(arguments: &[&str]) -> Result<String> {
    let caption = format!("cargo run -- {}", arguments.join(" "));
    Ok(output(&caption, &programs::lamport(arguments)?))
}

/// A file's first line is a command. `shown` abridges what that printed.
pub fn recording(path: &str, shown: fn(&str) -> String) -> Result<String> {
    let recording = crate::read(&in_repo(path))?;
    let (command, printed) =
        recording.split_once('\n').context("no command")?;
    Ok(output(command.trim_start_matches("$ "), &shown(printed)))
}

/// What `command` printed.
pub fn output(command: &str, printed: &str) -> String {
    let caption = format!("<b>$</b> {}", encode_text(command));
    figure(&caption, "text", &Excerpt::of(printed, false))
}

/// `caption` is HTML. Each line is a `span`, with its indentation in
/// `--indent`, for wrapping. `data-twins` has what it shares with its twins,
/// and `data-listing` its line of the listing, for the margin.
pub fn figure(caption: &str, language: &str, excerpt: &Excerpt) -> String {
    let text = excerpt.text();
    let table = transcript::with_table(caption, &text);
    if let Some(html) = table.or_else(|| explored::with_table(caption, &text)) {
        return html;
    }
    let numbered = excerpt.0.iter().any(|line| !line.listing.is_empty());
    let class = if numbered { "pane numbered" } else { "pane" };
    let lines = excerpt.0.iter().map(|line| {
        let mut data = line.attributes.clone();
        if !line.twins.is_empty() {
            data += &format!(" data-twins=\"{}\"", line.twins.join(" "));
        }
        if let Some(number) = line.listing.first() {
            data += &format!(" data-listing=\"{number}\"");
        }
        let indent = line.text.len() - line.text.trim_start().len();
        format!(
            "<span class=\"line\" style=\"--indent:{indent}\"{data}>{}\n</span>",
            encode_text(&line.text)
        )
    });
    format!(
        "<figure class=\"{class}\"><figcaption>{caption}</figcaption>\
         <pre><code class=\"language-{language}\">{}</code></pre></figure>",
        lines.collect::<String>()
    )
}
