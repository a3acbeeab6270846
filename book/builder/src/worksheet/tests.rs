use std::collections::HashSet;
use std::fs;
use std::sync::LazyLock;

use lamport_rendezvous::lab::{Replay, Scenario};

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
    let granted = |sheet: &Sheet| sheet.sites.each_ref().map(|s| s.sc_accorde);
    assert_eq!(sheets().map(granted).collect::<HashSet<_>>().len(), 3);
    for sheet in sheets() {
        let answer = &sections(&pages::both(sheet).1)[1];
        for verdict in ["Yes:", "nothing later"] {
            assert_eq!(answer.matches(verdict).count(), 1, "{answer}");
        }
    }
}

#[test]
fn the_moment_offers_a_message_and_a_call_of_a_granted_user() {
    for sheet in sheets() {
        let answer = &sections(&pages::both(sheet).1)[2];
        let offers = |entry| answer.contains(&format!("`{entry} "));
        assert!(offers("recoit") && offers("attente") != offers("fin"));
    }
}

#[test]
fn the_contest_has_the_printed_answer_however_it_goes_on() {
    for sheet in sheets() {
        let answer = &sections(&pages::both(sheet).1)[3];
        let (mut run, mut rng) = (sheet.contest.clone(), Rng::with_seed(1));
        let next = |run: &Run| {
            let steps = run.world.steps().into_iter();
            steps.filter(|s| s.entry != Entry::Demande).collect::<Vec<_>>()
        };
        while let Some(step) = rng.choice(next(&run)) {
            run.take(step);
        }
        let order = format!("{:?}", run.callers(Entry::Attente));
        let order = order.trim_matches(['[', ']']);
        assert!(answer.contains(&format!("Sites {order}, under")), "{answer}");
        assert!(answer.contains("(c) 18,"));
    }
}

#[test]
fn of_all_faults_only_the_printed_one_explains_the_wrong_trace() {
    let (mut used, mut rows) = (HashSet::new(), HashSet::new());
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

        // The answer's step is the first that the correct rules do otherwise.
        let wrong = run.parts_from(None).unwrap();
        rows.insert(wrong);
        let start = Run { steps: run.steps[..wrong].to_vec(), ..run.clone() };
        let correct = replayed(&start, None).unwrap();
        assert_eq!(correct[..wrong - 1], run.events[..wrong - 1]);
        let answer = &sections(&answers)[4];
        assert!(answer.contains(&format!("(a) Step {wrong}.")));
        let (_, body) = answer.split_once("<tbody>").unwrap();
        let row = body.lines().next().unwrap();
        assert!(!sections(&questions)[4].contains(row), "{}", sheet.seed);
    }
    assert_eq!(used, HashSet::from(SUSPECTS));
    assert!(rows.len() >= 3, "{rows:?}");
}
