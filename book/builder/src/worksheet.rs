//! A worksheet and its answers, made from a seed by running the real rules.

mod pages;
#[cfg(test)]
mod tests;

use anyhow::{Context, Result};
use fastrand::Rng;
use lamport_rendezvous::lab::{Entry, Event, Fault, Pick, Step, World};
use lamport_rendezvous::protocol::{MsgType, Site, SiteId};
use mdbook_driver::book::Book;
use regex::Regex;

/// The faults that leave a wrong row in a short trace.
const SUSPECTS: [Fault; 3] =
    [Fault::AckOverwrites, Fault::NoTiebreak, Fault::NoClockMerge];

/// Expands `{{#worksheet}}`, `{{#worksheet-answers}}` and `{{#rules}}`.
pub fn fill(book: &mut Book, seed: u64) -> Result<()> {
    let cited = book.chapters().any(|it| it.content.contains("{{#rules}}"));
    let rules = if cited { rules(book)? } else { String::new() };
    let (questions, answers) = pages::both(&Sheet::new(seed));
    book.for_each_chapter_mut(|chapter| {
        chapter.content = (chapter.content)
            .replace("{{#rules}}", &rules)
            .replace("{{#worksheet}}", &questions)
            .replace("{{#worksheet-answers}}", &answers);
    });
    Ok(())
}

/// The section "The rules", less its links, which lead nowhere on paper.
fn rules(book: &Book) -> Result<String> {
    let section = book.chapters().find_map(|chapter| {
        chapter.path.as_ref().filter(|it| it.ends_with("messages.md"))?;
        chapter.content.split_once("\n## The rules")?.1.split("\n## ").next()
    });
    let section =
        section.context("messages.md has no section \"The rules\"")?;
    let link = Regex::new(r"\[([^\]]*)\]\([^)]*\)")?;
    Ok(link.replace_all(section.trim(), "$1").into())
}

/// What each question is about, in the order of the page.
struct Sheet {
    seed: u64,
    /// Where `trace` begins.
    start: Run,
    trace: Run,
    sites: [Site; 3],
    moment: Run,
    contest: Run,
    faulty: Run,
}

impl Sheet {
    fn new(seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        // Chosen first, or the fault that is easiest to show would be usual.
        let fault = SUSPECTS[below(rng, SUSPECTS.len())];
        let mut sites = [Standing::Granted, Standing::Behind, Standing::Unsure]
            .map(|standing| draw(rng, |rng| lone_site(rng, standing)));
        sites.swap(2, below(rng, 3));
        sites.swap(1, below(rng, 2));
        let start = draw(rng, lull);
        Self {
            seed,
            sites,
            trace: draw(rng, |rng| trace(rng, &start)),
            start,
            moment: draw(rng, moment),
            contest: draw(rng, contest),
            faulty: draw(rng, |rng| faulty(rng, fault)),
        }
    }
}

/// Tries until a question is worth asking.
fn draw<T>(rng: &mut Rng, attempt: impl Fn(&mut Rng) -> Option<T>) -> T {
    (0..100_000).find_map(|_| attempt(rng)).expect("such a run exists")
}

/// Through `u32`, so that a seed means the same on every machine.
fn below(rng: &mut Rng, bound: usize) -> usize {
    rng.u32(..bound as u32) as usize
}

/// A schedule, what each step did, and where it ended.
#[derive(Clone)]
struct Run {
    steps: Vec<Step>,
    events: Vec<Event>,
    world: World,
}

impl Run {
    fn new(sites: usize, fault: Option<Fault>) -> Self {
        let world = World::start(sites, fault);
        Self { steps: vec![], events: vec![], world }
    }

    fn take(&mut self, step: Step) -> Option<&Event> {
        let (entry, sent) = self.world.take(step).ok()?;
        let site = self.site(step.site).clone();
        self.steps.push(step);
        self.events.push(Event { entry, sent, site });
        self.events.last()
    }

    /// Takes `length` more steps at random, unless it gets stuck.
    fn wander(mut self, rng: &mut Rng, length: usize) -> Option<Self> {
        for _ in 0..length {
            let steps = self.world.steps();
            self.take(*steps.get(below(rng, steps.len().max(1)))?);
        }
        Some(self)
    }

    /// Goes on, with no new request, until nothing is left to do.
    fn finished(&self) -> Self {
        let mut run = self.clone();
        let no_request = |step: &Step| step.entry != Entry::Demande;
        while let Some(step) = run.world.steps().into_iter().find(no_request) {
            run.take(step);
        }
        run
    }

    fn site(&self, me: SiteId) -> &Site {
        self.world.host(me).rules.as_ref()
    }

    /// The sites at which `entry` was accepted, in order.
    fn callers(&self, entry: Entry<Pick>) -> Vec<SiteId> {
        let steps = self.steps.iter();
        let calls = steps.filter(|step| step.entry == entry);
        calls.map(|step| step.site).collect()
    }

    /// The first step, from 1, that goes otherwise under other rules.
    fn parts_from(&self, fault: Option<Fault>) -> Option<usize> {
        let mut other = Self::new(self.world.hosts.len(), fault);
        let mut rows = self.steps.iter().zip(&self.events);
        let index = rows.position(|(&step, row)| other.take(step) != Some(row));
        Some(index? + 1)
    }
}

/// Whether the step took a QUITTANCE and did not store it.
fn discards(event: &Event) -> bool {
    matches!(event.entry, Entry::Recoit(message)
        if message.msg_type == MsgType::Quittance
            && event.site.file[message.emetteur].msg_type == MsgType::Requete)
}

/// Two sites at rest, with clocks beyond those of any trace in the book or on
/// the sheet. So no row that follows can be copied from there.
fn lull(rng: &mut Rng) -> Option<Run> {
    let length = 30 + below(rng, 60);
    Some(Run::new(2, None).wander(rng, length)?.finished())
}

/// Question 1: a trace that uses every rule.
fn trace(rng: &mut Rng, start: &Run) -> Option<Run> {
    let world = start.world.clone();
    let run = Run { world, ..Run::new(2, None) }.wander(rng, 10)?;
    let releases = run.events.iter().any(|event| {
        matches!(event.entry, Entry::Recoit(m) if m.msg_type == MsgType::Libere)
    });
    (releases && run.events.iter().any(discards)).then_some(run)
}

/// Where a site with an open request stands.
#[derive(Clone, Copy, PartialEq)]
enum Standing {
    Granted,
    /// Behind a request that it knows of.
    Behind,
    /// It has not heard enough from another site.
    Unsure,
}

/// Question 2: one of three sites, held back by one slot at most.
fn lone_site(rng: &mut Rng, wanted: Standing) -> Option<Site> {
    let length = 12 + below(rng, 16);
    let run = Run::new(3, None).wander(rng, length)?;
    let me = 1 + below(rng, 3);
    let site = run.site(me);
    let rank = |j| (site.file[j].estampille, j);
    let ahead = site.others().filter(|&j| rank(j) < rank(me));
    let kinds: Vec<_> = ahead.map(|j| site.file[j].msg_type).collect();
    let standing = match kinds[..] {
        [] => Standing::Granted,
        [MsgType::Requete] => Standing::Behind,
        [_] => Standing::Unsure,
        _ => return None,
    };
    (run.world.host(me).asking && standing == wanted).then(|| site.clone())
}

/// Question 3: somebody is granted, and the order on some link matters.
fn moment(rng: &mut Rng) -> Option<Run> {
    let length = 6 + below(rng, 24);
    let run = Run::new(2, None).wander(rng, length)?;
    let granted = run.site(1).sc_accorde || run.site(2).sc_accorde;
    let held = |from, to| run.world.links.between(from, to).len();
    (granted && held(1, 2).max(held(2, 1)) >= 2).then_some(run)
}

/// Question 4: three requests, served neither as made nor by site number.
fn contest(rng: &mut Rng) -> Option<Run> {
    let run = Run::new(3, None).wander(rng, 6)?;
    let asked = run.callers(Entry::Demande);
    let served = run.finished().callers(Entry::Attente);
    let all_wait = run.world.hosts.iter().all(|h| h.asking && !h.inside);
    let once_each = all_wait && asked.len() == 3;
    (once_each && served != asked && !served.is_sorted()).then_some(run)
}

/// Question 5: a trace that goes wrong, and that only one fault explains.
/// It has three sites, because with two a deaf clock always shows at step 2.
fn faulty(rng: &mut Rng, fault: Fault) -> Option<Run> {
    let length = 6 + below(rng, 5);
    let run = Run::new(3, Some(fault)).wander(rng, length)?;
    let explains = |&other: &Fault| run.parts_from(Some(other)).is_none();
    let alone = SUSPECTS.into_iter().filter(explains).count() == 1;
    (alone && run.parts_from(None).is_some()).then_some(run)
}
