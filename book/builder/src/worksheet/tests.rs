use std::collections::HashSet;
use std::sync::LazyLock;

use lamport_rendezvous::lab::{Replay, Scenario, why_not_granted};

use super::*;

/// How many sheets are also played on real threads, which is slower.
const REPLAYED: usize = 30;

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
fn a_seed_gives_the_same_pages_every_time_and_seeds_vary_every_question() {
    assert_eq!(pages::both(&Sheet::new(7)), pages::both(&Sheet::new(7)));
    let all: Vec<_> = sheets().map(|s| sections(&pages::both(s).0)).collect();
    for question in 0..5 {
        let forms: HashSet<_> = all.iter().map(|s| &s[question]).collect();
        assert!(forms.len() > 50, "{question}: only {}", forms.len());
    }
}

#[test]
fn the_trace_is_what_real_threads_do_and_uses_every_entry() {
    for Sheet { seed, start, trace, .. } in sheets().take(REPLAYED) {
        let mut whole = start.clone();
        whole.steps.extend(&trace.steps);
        let events = replayed(&whole, None).unwrap();
        assert_eq!(events[start.steps.len()..], trace.events, "{seed}");
        let entries = trace.events.iter().map(|event| event.entry.name());
        assert_eq!(entries.collect::<HashSet<_>>().len(), 4, "{seed}");
    }
}

#[test]
fn no_row_of_the_trace_is_printed_in_the_book_or_on_the_sheet() {
    let row = |Event { entry, site, .. }: &Event| {
        format!("{entry:?} {} {:?}", site.me, &site.file.slots()[..2])
    };
    let mut printed = HashSet::new();
    for folder in ["examples/scenarios", "book/scenarios"] {
        for file in fs::read_dir(crate::in_repo(folder)).unwrap() {
            let text = fs::read(file.unwrap().path()).unwrap();
            let scenario = Scenario::parse(&text[..]).unwrap();
            let replay = Replay::new(&scenario);
            printed.extend(replay.unwrap().map(|event| row(&event)));
        }
    }
    printed.extend(sheets().flat_map(|sheet| &sheet.faulty.events).map(row));
    for Sheet { seed, trace, .. } in sheets() {
        for row in trace.events.iter().map(row) {
            assert!(!printed.contains(&row), "{seed}: {row}");
        }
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
    for sheet in sheets().take(REPLAYED) {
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
    for sheet in sheets().take(REPLAYED) {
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
fn the_first_wrong_row_varies_for_every_fault() {
    for fault in SUSPECTS {
        let runs = sheets().map(|sheet| &sheet.faulty);
        let runs = runs.filter(|run| run.parts_from(Some(fault)).is_none());
        let rows: HashSet<_> = runs.map(|run| run.parts_from(None)).collect();
        assert!(rows.len() >= 3, "{fault}: {rows:?}");
    }
}
