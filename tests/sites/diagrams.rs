//! `--format svg`. The book's browser tests measure the labels.

use lamport_rendezvous::lab::{BUILT_IN, MAX_DRAWN_STEPS, Replay, built_in};
use roxmltree::{Document, Node};

use crate::common::assert_refused;
use crate::common::command::lamport;

fn all<'a>(svg: &'a Document, class: &str) -> Vec<Node<'a, 'a>> {
    let nodes = svg.descendants();
    nodes.filter(|node| node.attribute("class") == Some(class)).collect()
}

fn text_of<'a>(svg: &'a Document, tag: &str) -> &'a str {
    let mut nodes = svg.descendants();
    nodes.find(|node| node.has_tag_name(tag)).unwrap().text().unwrap()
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
        let at = |node: Node, key| node.attribute(key).unwrap().parse::<f64>();
        for (&clock, event) in clocks.iter().zip(&events) {
            assert_eq!(at(clock, "cx"), at(lines[event.site.me - 1], "x1"));
        }
        assert!(clocks.is_sorted_by_key(|&clock| at(clock, "cy").unwrap()));
        assert_eq!(all(&svg, "head").len(), sent + 3, "{name}");
        assert_eq!(all(&svg, "inside").len(), entered.count() + 1, "{name}");
        assert_eq!(all(&svg, "failure").is_empty(), scenario.fault.is_none());
        assert!(text_of(&svg, "desc").contains(ran.stderr.trim()), "{name}");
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
