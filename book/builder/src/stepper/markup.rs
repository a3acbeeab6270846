//! The stepper's HTML. `theme/stepper` fills it in; until then, and in print,
//! a static diagram stands in.

use anyhow::{Context, Result};
use lamport_rendezvous::lab::{Fault, Scenario};

use super::code;
use crate::playable::Setup;
use crate::traces;

/// Tells a page with a stepper from the others.
pub const MARK: &str = "<section class=\"stepper\"";

/// Every setup to choose from. `scenario` is the diagram that stands in.
pub fn free_play(scenario: &str) -> Result<String> {
    let options = Setup::all().map(|setup| {
        let rules = setup.fault.map_or("correct rules", Fault::name);
        let (name, sites) = (setup.name(), setup.sites);
        format!("<option value=\"{name}\">{sites} sites, {rules}</option>")
    });
    let choice = format!(
        "<select autocomplete=\"off\" aria-label=\"Sites and rules\">{}</select>",
        options.collect::<String>()
    );
    stepper("", &choice, &traces::diagram_of(scenario)?)
}

/// The system that `scenario` breaks. Its length is the one to match, and none
/// of its steps is shown.
pub fn challenge(scenario: &str) -> Result<String> {
    let Scenario { sites, fault, steps, .. } = traces::load(scenario)?;
    let verdict = Scenario::new("", sites, fault, steps).verdict()?;
    let (par, failure) = verdict.0.context("the solution breaks nothing")?;
    let setup = Setup { sites, fault }.name();
    let aim = failure.name();
    let data = format!(
        " data-setup=\"{setup}\" data-aim=\"{aim}\" data-par=\"{par}\""
    );
    let title = format!("The start. Find a schedule that ends in a {aim}.");
    let opening =
        traces::drawing(&Scenario::new(&title, sites, fault, vec![]))?;
    stepper(&data, "", &opening)
}

fn stepper(data: &str, choice: &str, stand_in: &str) -> Result<String> {
    Ok(format!(
        "{MARK} id=\"stepper\"{data}>\
         <div class=\"stand-in\">{stand_in}</div>\
         <div class=\"live\" tabindex=\"-1\" hidden>\
         <div class=\"controls\">{choice}\
         <button class=\"undo\" aria-keyshortcuts=\"U\">Undo</button>\
         <button class=\"redo\" aria-keyshortcuts=\"Y\">Redo</button>\
         <button class=\"reset\" aria-keyshortcuts=\"R\">Reset</button>\
         <p class=\"status\" role=\"status\" tabindex=\"-1\"></p>\
         <p class=\"problem\" role=\"alert\"></p></div>\
         <div class=\"board\"><div class=\"sites\"></div>\
         <div class=\"history\" tabindex=\"0\" role=\"group\" \
         aria-label=\"Space-time diagram\"></div></div>\
         <div class=\"code\">{}</div>\
         <figure class=\"pane schedule\"><figcaption>Your schedule. Save it \
         as mine.txt for <b>cargo run -- replay mine.txt</b></figcaption>\
         <pre><code class=\"language-text\"></code></pre></figure>\
         <div class=\"paste\"><label>Paste a scenario, or the address of a run\
         <textarea rows=\"4\" spellcheck=\"false\"></textarea></label>\
         <button>Play it</button></div>\
         </div></section>",
        code::panes()?
    ))
}
