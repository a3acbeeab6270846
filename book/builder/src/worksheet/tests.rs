use std::collections::HashSet;
use std::sync::LazyLock;

use lamport_rendezvous::lab::{Replay, Scenario, why_not_granted};

use super::*;

fn sheets() -> impl Iterator<Item = &'static Sheet> {
    static SHEETS: LazyLock<Vec<Sheet>> = LazyLock::new(|| {
        (0..200).chain([284, u64::MAX]).map(Sheet::new).collect()
    });
    SHEETS.iter()
}

/// The run's steps on real threads, unless those rules refuse one.
fn replayed(run: &Run, fault: Option<Fault>) -> Option<Vec<Event>> {
    let sites = run.world.hosts.len();
    let scenario = Scenario::new("", sites, fault, run.steps.clone());
    Some(Replay::new(&scenario).ok()?.collect())
}

/// The text under each heading, so without the sheet's number.
fn sections(page: &str) -> Vec<String> {
    page.split("\n## ").skip(1).map(str::to_owned).collect()
}

#[test]
fn a_seed_gives_the_same_pages_every_time() {
    assert_eq!(pages::both(&Sheet::new(7)), pages::both(&Sheet::new(7)));
}

#[test]
fn seeds_give_different_sheets_and_vary_every_question() {
    let all: Vec<_> = sheets().map(|s| sections(&pages::both(s).0)).collect();
    assert_eq!(all.iter().collect::<HashSet<_>>().len(), all.len());
    for question in 0..5 {
        let forms: HashSet<_> = all.iter().map(|s| &s[question]).collect();
        assert!(forms.len() > 50, "{question}: only {}", forms.len());
    }
}

#[test]
fn the_trace_is_what_real_threads_do_and_uses_every_entry() {
    for Sheet { seed, trace, .. } in sheets() {
        assert_eq!(replayed(trace, None).unwrap(), trace.events, "{seed}");
        let entries = trace.events.iter().map(|event| event.entry.name());
        assert_eq!(entries.collect::<HashSet<_>>().len(), 4, "{seed}");
    }
}

#[test]
fn the_three_sites_have_three_different_answers_in_any_order() {
    let mut orders = HashSet::new();
    for Sheet { seed, sites, .. } in sheets() {
        let mut standings =
            sites.each_ref().map(|site| match why_not_granted(site) {
                _ if site.sc_accorde => Standing::Granted,
                why if why.contains("ahead") || why.contains("ties") => {
                    Standing::Behind
                }
                why if why.contains("nothing later") => Standing::Unsure,
                why => panic!("{seed}: {why}"),
            });
        orders.insert(standings.map(|standing| standing as u8));
        standings.sort();
        let all = [Standing::Granted, Standing::Behind, Standing::Unsure];
        assert_eq!(standings, all, "{seed}");
    }
    assert_eq!(orders.len(), 6);
}

#[test]
fn the_moment_offers_a_message_and_a_call_of_a_granted_user() {
    for Sheet { seed, moment, .. } in sheets() {
        let next = moment.world.steps();
        let offers = |name| next.iter().any(|step| step.entry.name() == name);
        assert!(offers("recoit"), "{seed}");
        assert!(offers("attente") != offers("fin"), "{seed}");
    }
}

#[test]
fn the_contest_has_the_printed_answer_however_it_goes_on() {
    for sheet in sheets() {
        let answer = &sections(&pages::both(sheet).1)[3];
        let mut rng = Rng::with_seed(sheet.seed);
        for _ in 0..5 {
            let mut run = sheet.contest.clone();
            let next = |run: &Run| {
                let steps = run.world.steps().into_iter();
                steps.filter(|s| s.entry != Entry::Demande).collect::<Vec<_>>()
            };
            while let Some(step) = rng.choice(next(&run)) {
                run.take(step);
            }
            let [a, b, c] = run.callers(Entry::Attente)[..] else {
                panic!("{}: not three entries", sheet.seed)
            };
            assert!(answer.contains(&format!("Sites {a}, {b}, {c},")));
            assert!(answer.contains("(c) 18,"));
        }
    }
}

#[test]
fn of_all_faults_only_the_printed_one_explains_the_wrong_trace() {
    let mut used = HashSet::new();
    for sheet in sheets() {
        let run = &sheet.faulty;
        let explains = |fault| replayed(run, fault) == Some(run.events.clone());
        assert!(!explains(None), "{}", sheet.seed);
        let culprits = Fault::ALL.into_iter().filter(|&f| explains(Some(f)));
        let [fault] = culprits.collect::<Vec<_>>()[..] else {
            panic!("{}: not exactly one fault", sheet.seed)
        };
        let (questions, answers) = pages::both(sheet);
        assert!(answers.contains(fault.name()));
        assert!(!questions.contains(fault.name()));
        used.insert(fault);
    }
    assert_eq!(used, HashSet::from(SUSPECTS));
}

#[test]
fn the_first_wrong_row_is_a_step_that_the_correct_rules_allow() {
    for sheet in sheets() {
        let (questions, answers) = pages::both(sheet);
        let mut run = sheet.faulty.clone();
        let wrong = run.parts_from(None).unwrap();
        run.steps.truncate(wrong);
        let correct = replayed(&run, None).unwrap();
        assert_eq!(correct[..wrong - 1], run.events[..wrong - 1]);
        assert_ne!(correct[wrong - 1], run.events[wrong - 1]);
        // The difference shows on the page.
        let answer = &sections(&answers)[4];
        assert!(answer.contains(&format!("(a) Step {wrong}.")));
        let (_, body) = answer.split_once("<tbody>").unwrap();
        let row = body.lines().next().unwrap();
        assert!(!sections(&questions)[4].contains(row), "{}", sheet.seed);
    }
}

#[test]
fn question_5_prints_no_row_that_question_1_asks_for() {
    // Site, entry, message, clock, and the slots of sites 1 and 2.
    let rows = |section: &str| -> Vec<String> {
        let rows = section.lines().filter(|line| line.contains("<td>"));
        let rows = rows.map(|row| row.split("<td>").collect::<Vec<_>>());
        let slots = |file: &str| {
            file.split([' ', '<']).take(2).collect::<Vec<_>>().concat()
        };
        rows.map(|td| td[2..5].concat() + td[6] + &slots(td[7])).collect()
    };
    for sheet in sheets() {
        let (questions, answers) = pages::both(sheet);
        let asked = &rows(&sections(&answers)[0])[1..];
        assert_eq!(asked.len(), 9);
        for row in rows(&sections(&questions)[4]) {
            assert!(!asked.contains(&row), "{}: {row}", sheet.seed);
        }
    }
}

#[test]
fn the_first_wrong_row_varies_for_every_fault() {
    for fault in SUSPECTS {
        let runs = sheets().map(|sheet| &sheet.faulty);
        let runs = runs.filter(|run| run.parts_from(Some(fault)).is_none());
        let rows: HashSet<_> = runs.map(|run| run.parts_from(None)).collect();
        assert!(rows.len() >= 3, "{fault}: {rows:?}");
    }
}
