//! `--format svg`. `tests/snapshots` has a whole diagram.

use std::ops::Range;

use lamport_rendezvous::lab::{BUILT_IN, MAX_DRAWN_STEPS, Replay, built_in};
use roxmltree::{Document, Node};

use crate::common::assert_refused;
use crate::common::command::lamport;
use crate::common::schedules::random;

fn all<'a>(svg: &'a Document, class: &str) -> Vec<Node<'a, 'a>> {
    let nodes = svg.descendants();
    nodes.filter(|node| node.attribute("class") == Some(class)).collect()
}

fn text_of<'a>(svg: &'a Document, tag: &str) -> &'a str {
    let mut nodes = svg.descendants();
    nodes.find(|node| node.has_tag_name(tag)).unwrap().text().unwrap()
}

fn number(node: Node, attribute: &str) -> f64 {
    node.attribute(attribute).unwrap().parse().unwrap()
}

#[test]
fn a_diagram_shows_every_step_message_entry_and_failure() {
    // The key has three arrows, a clock and a bar of each kind.
    for (name, _) in BUILT_IN {
        let scenario = built_in(name).unwrap();
        let events: Vec<_> = Replay::new(&scenario).unwrap().collect();
        let sent: usize = events.iter().map(|event| event.sent.len()).sum();
        let entered = events.iter().filter(|e| e.entry.name() == "attente");

        let ran = lamport(&format!("replay {name} --format svg"), "");
        let svg = Document::parse(&ran.stdout).unwrap();
        let [lines, clocks] = ["site", "clock"].map(|class| all(&svg, class));
        assert_eq!(clocks.len(), events.len() + 1, "{name}");
        for (&clock, event) in clocks.iter().zip(&events) {
            assert_eq!(
                number(clock, "cx"),
                number(lines[event.site.me - 1], "x1")
            );
        }
        assert!(clocks.is_sorted_by_key(|&clock| number(clock, "cy")));
        assert_eq!(all(&svg, "head").len(), sent + 3, "{name}");
        assert_eq!(all(&svg, "inside").len(), entered.count() + 1, "{name}");
        assert_eq!(all(&svg, "failure").is_empty(), scenario.fault.is_none());
        let result = format!("Result: {}.", ran.stderr.trim());
        assert!(text_of(&svg, "desc").ends_with(&result), "{name}");
    }
}

/// The room that a text takes.
#[derive(Debug)]
struct Label<'a> {
    text: &'a str,
    across: Range<f64>,
    down: Range<f64>,
}

impl<'a> Label<'a> {
    /// An estimate for the diagram's font. The book's browser tests measure.
    fn of(node: Node<'a, 'a>) -> Self {
        const LETTER_WIDTH: f64 = 7.5;
        const LETTER_HEIGHT: f64 = 13.0;
        let text = node.text().unwrap();
        let width = LETTER_WIDTH * text.chars().count() as f64;
        let (x, baseline) = (number(node, "x"), number(node, "y"));
        let left = match node.attribute("text-anchor") {
            Some("middle") => x - width / 2.0,
            Some("end") => x - width,
            _ => x,
        };
        let down = baseline - LETTER_HEIGHT..baseline;
        Self { text, across: left..left + width, down }
    }

    fn overlaps(&self, other: &Self) -> bool {
        let meet =
            |a: &Range<f64>, b: &Range<f64>| a.start < b.end && b.start < a.end;
        meet(&self.across, &other.across) && meet(&self.down, &other.down)
    }
}

#[test]
fn labels_neither_overlap_nor_leave_the_picture() {
    let mut scenarios =
        Vec::from_iter(BUILT_IN.iter().map(|it| it.1.to_owned()));
    scenarios.extend((0..10).map(|seed| random(seed, None).to_string()));
    scenarios.push("sites 64\ndemande 64".into());
    for scenario in scenarios {
        let svg = lamport("replay - --format svg", &scenario).stdout;
        let svg = Document::parse(&svg).unwrap();
        let [width, height] =
            ["width", "height"].map(|side| number(svg.root_element(), side));
        let texts = svg.descendants().filter(|node| node.has_tag_name("text"));
        let labels: Vec<_> = texts.map(Label::of).collect();
        assert!(!labels.is_empty());
        for (place, label) in labels.iter().enumerate() {
            let Label { text, across, down } = label;
            let fits_across = across.start >= 0.0 && across.end <= width;
            let fits_down = down.start >= 0.0 && down.end <= height;
            assert!(fits_across && fits_down, "`{text}` is cut in {scenario}");
            for other in &labels[..place] {
                assert!(!label.overlaps(other), "{label:?} covers {other:?}");
            }
        }
    }
}

#[test]
fn a_title_stays_text() {
    let title = "</title><script>alert('&')</script> ]]>";
    let scenario = format!("# {title}\u{1}\nsites 1\ndemande 1");
    let printed = lamport("replay - --format svg", scenario).success();
    assert_eq!(text_of(&Document::parse(&printed).unwrap(), "title"), title);
}

#[test]
fn a_trace_too_long_to_draw_is_refused_with_the_limit() {
    let draw = |steps| {
        let round = ["demande 1\n", "attente 1\n", "fin 1\n"];
        let steps: String = round.into_iter().cycle().take(steps).collect();
        lamport("replay - --format svg", format!("sites 1\n{steps}"))
    };
    draw(MAX_DRAWN_STEPS).success();
    assert_refused(draw(MAX_DRAWN_STEPS + 1), "at most 500 steps");
}

#[test]
fn a_failure_rings_every_site_that_has_a_part_in_it() {
    // The box round the verdict has the class too.
    for (name, rings, verdict) in [
        ("reordering", 2, "sites 1 and 2 are both inside"),
        ("no-tiebreak", 2, "sites 1 and 2 are stuck"),
        ("no-clock-merge", 1, "site 2 is stuck"),
    ] {
        let svg = lamport(&format!("replay {name} --format svg"), "").stdout;
        let drawn = Document::parse(&svg).unwrap();
        assert_eq!(all(&drawn, "failure").len(), rings + 1);
        // In a tie, nobody is said to be ahead.
        assert!(svg.contains(verdict) && !svg.contains("ahead"), "{name}");
    }
}
