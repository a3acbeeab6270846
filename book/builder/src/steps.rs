//! A sentence that cites a step of a trace is checked against that step.

use anyhow::{Context, Result, bail, ensure};
use mdbook_driver::book::Book;
use regex::Regex;

use crate::traces;

/// Replaces each `{{#step [SCENARIO] N WORDS}}` of an expanded page with N.
/// Without a scenario the trace is the nearest above, or else the first below.
pub fn cite_all(page: &str) -> Result<String> {
    let citation = Regex::new(r"\{\{#step\s([^}]*)\}\}")?;
    let figure =
        Regex::new(r#"(?s)<figure class="(?:trace|pane).*?</figure>"#)?;
    let traces: Vec<_> = figure
        .find_iter(page)
        .filter(|figure| row(figure.as_str(), "1").is_some())
        .collect();
    let (mut cited, mut done) = (String::new(), 0);
    for found in citation.captures_iter(page) {
        let place = found.get(0).expect("the whole match");
        let above = traces.iter().rfind(|trace| trace.end() <= place.start());
        let trace = above.or(traces.first()).map(|trace| trace.as_str());
        let words: Vec<_> = found[1].split_whitespace().collect();
        cited += &page[done..place.start()];
        cited += cite(&words, trace).context(found[0].to_owned())?;
        done = place.end();
    }
    Ok(cited + &page[done..])
}

/// Refuses a page that says "step 6" with nothing to check it by.
pub fn ensure_none_bare(book: &Book) -> Result<()> {
    let bare =
        r"(?i)[^#-]\bsteps?\s+(\{\{#step[^}]*\}\}(,|\s+(and|or|to))\s+)*\d+";
    let bare = Regex::new(bare)?;
    for page in book.chapters() {
        if let Some(found) = bare.find(&page.content) {
            bail!(
                "{}: `{}` is not checked. Write the number as \
                 {{{{#step N WORDS}}}}, with some words of that row of the trace",
                page.name,
                found.as_str().trim()
            );
        }
    }
    Ok(())
}

/// The step's number, if its row has the other words in their order.
fn cite<'a>(words: &[&'a str], trace: Option<&str>) -> Result<&'a str> {
    let (trace, words) = match words {
        [scenario, rest @ ..] if scenario.parse::<u32>().is_err() => {
            (traces::table_of(scenario)?, rest)
        }
        _ => (trace.context("the page has no trace")?.to_owned(), words),
    };
    ensure!(words.len() > 1, "give the number, and some words of its row");
    let row = row(&trace, words[0]).context("the trace has no such step")?;
    let mut rest = row.iter();
    let fits = words.iter().all(|word| rest.any(|found| found == word));
    ensure!(fits, "that step is `{}`", row.join(" "));
    Ok(words[0])
}

/// The words of the table's row, or the output's line, that starts with `step`.
fn row(figure: &str, step: &str) -> Option<Vec<String>> {
    let (_, body) = figure.split_once("</figcaption>")?;
    let text = Regex::new("<[^>]*>").unwrap().replace_all(body, " ");
    let text = html_escape::decode_html_entities(&text);
    let words =
        |line: &str| line.split_whitespace().map(String::from).collect();
    let mut rows = text.lines().map(words);
    rows.find(|row: &Vec<_>| row.first().is_some_and(|first| first == step))
}

#[test]
fn a_citation_fails_once_its_trace_says_something_else() -> Result<()> {
    let sentence = "at step {{#step 6 2 recoit REQUETE yes}}";
    let [right, swapped] = ["while-inside", "tie"].map(traces::table_of);
    let (right, swapped) = (right?, swapped?);
    assert!(cite_all(&format!("{swapped}{right}{sentence}"))?.ends_with("p 6"));
    assert!(cite_all(&format!("{sentence}{right}{swapped}")).is_ok());
    let error = cite_all(&format!("{right}{swapped}{sentence}")).unwrap_err();
    assert!(format!("{error:#}").contains("`6 1 recoit QUITTANCE 2 from 2"));
    assert_eq!(cite_all("{{#step tie 8 1 fin}}")?, "8");
    for wrong in ["tie 8 fin 1", "tie 13 1", "tie 8", "8 1 fin"] {
        assert!(
            cite_all(&format!("{{{{#step {wrong}}}}}")).is_err(),
            "{wrong}"
        );
    }
    Ok(())
}
