//! Computes the table of faults in "Why it works".

use lamport_rendezvous::lab::Fault;

use crate::common::{self, schedules::random};
use crate::invariants::claims::{CLAIMS, STATEMENTS, order};
use crate::invariants::history::News;
use crate::invariants::search::{State, search};

/// Tries every schedule of two small systems, and then random schedules of
/// three sites, which have too many states to try them all.
fn falls(name: &str, fault: Fault) -> bool {
    let claim = CLAIMS.into_iter().find(|claim| claim.0 == name);
    let holds = |news: &News| match claim {
        Some((_, holds, _)) => holds(&news.run),
        None if name == "order" => order(news),
        None => panic!("no claim is called `{name}`"),
    };
    let start = |sites| News::start(sites, Some(fault));
    let in_system = |requests: &[u8]| {
        search(start(requests.len()), requests, holds).is_none()
    };
    let on_schedule = |seed| {
        let scenario = random(seed, Some(fault));
        let mut news = start(scenario.sites);
        scenario.steps.into_iter().any(|step| {
            news.play(step);
            !holds(&news)
        })
    };
    let mut seeds_of_three_sites = (2..).step_by(5).take(200);
    in_system(&[2, 1])
        || in_system(&[1, 1, 0])
        || seeds_of_three_sites.any(on_schedule)
}

/// The last two columns of a fault's row.
fn verdicts(fault: Fault) -> String {
    let mut statements = STATEMENTS.into_iter();
    let (first, _) = statements.find(|(_, name)| falls(name, fault)).unwrap();
    let properties = ["mutual exclusion", "no starvation", "order"];
    let lost: Vec<_> =
        properties.into_iter().filter(|name| falls(name, fault)).collect();
    format!("| {first} | {} |", lost.join(", "))
}

#[test]
fn the_book_says_what_falls_first_and_what_is_lost() {
    let page = common::read("book/src/algorithm/proof.md");
    let wrong = Fault::ALL.into_iter().filter_map(|fault| {
        let (name, verdicts) = (format!("| `{fault}` |"), verdicts(fault));
        let is_row =
            |row: &str| row.starts_with(&name) && row.ends_with(&verdicts);
        (!page.lines().any(is_row)).then(|| format!("{name} … {verdicts}"))
    });
    let missing: Vec<_> = wrong.collect();
    assert!(missing.is_empty(), "the table should say {missing:#?}");
}
