//! The trace as a space-time diagram: a column a site, a row a step.
//!
//! Each row's label stands to the right of all the sites, where no arrow goes.

use super::route::bend;
use super::{Event, Referee, Shown};
use crate::canvas::{Canvas, Point, RADIUS};
use crate::lab::world::{Entry, Failure, Verdict};
use crate::protocol::{Message, MsgType, SiteId};

pub const MAX_DRAWN_STEPS: usize = 500;

const ROW: f32 = 30.0;
const FIRST_SITE: f32 = 52.0;
/// Up to three sites share this width, so that their diagram fits a phone.
const SPREAD: f32 = 140.0;
/// The width of a letter in a label, in the widest of the usual fonts.
const LETTER: f32 = 7.6;

/// Where each site's column stands.
#[derive(Clone, Copy)]
struct Grid {
    sites: usize,
}

impl Grid {
    fn at(self, site: SiteId, row: usize) -> Point {
        let column = if self.sites == 2 { SPREAD } else { SPREAD / 2.0 };
        (FIRST_SITE + column * (site - 1) as f32, 16.0 + ROW * row as f32)
    }

    fn label(self, row: usize) -> Point {
        let (x, y) = self.at(self.sites, row);
        (x + RADIUS + 12.0, y)
    }
}

/// A message from its sending to its receipt.
struct Flight {
    message: Message,
    to: SiteId,
    sent: usize,
    received: Option<usize>,
}

/// Has no blank line, so it can stand inside Markdown.
pub fn diagram<S: Shown>(
    title: &str,
    sites: usize,
    events: &[Event<S>],
    verdict: Verdict,
) -> String {
    let flights = flights(events);
    let (grid, rows) = (Grid { sites }, rows(events, &flights));
    let verdict_row = rows.len() + 1;
    let key_row = verdict_row + 1 + 2 * usize::from(verdict.0.is_some());
    let letters = rows.iter().map(|(_, label)| label.len()).max().unwrap_or(0);
    let width = (grid.label(0).0 + LETTER * letters as f32).max(350.0).ceil();
    let height = grid.at(1, key_row + 2).1 - 10.0;

    let mut canvas = Canvas::default();
    canvas.rect("paper", (0.0, 0.0), (width, height));
    for (row, (class, label)) in (1..).zip(&rows) {
        // A stripe leads the eye from a step to its label.
        if row % 2 == 1 {
            let top = grid.label(row).1 - ROW / 2.0;
            canvas.rect("stripe", (0.0, top), (width, ROW));
        }
        canvas.text(class, "start", grid.label(row), label);
    }
    for site in 1..=sites {
        draw_site(&mut canvas, grid, site, events);
    }
    draw_messages(&mut canvas, grid, &flights, events);
    for (row, event) in (1..).zip(events) {
        draw_step(&mut canvas, grid, row, event);
    }
    let centre = (width / 2.0, grid.at(1, verdict_row).1 + 14.0);
    draw_verdict(&mut canvas, grid, verdict, events, centre);
    let circle = if S::IS_PROGRAM { "a step" } else { "clock after the step" };
    draw_key(&mut canvas, grid.at(1, key_row).1 - 12.0, circle);

    let title = if title.is_empty() { "Space-time diagram" } else { title };
    let story = (1..)
        .zip(events)
        .map(|(step, event)| format!("Step {step}: {} ", event.narration()));
    let story = format!("{}Result: {verdict}.", story.collect::<String>());
    canvas.finish(title, &story, "", (width, height))
}

fn flights(events: &[Event<impl Shown>]) -> Vec<Flight> {
    let mut flights: Vec<Flight> = vec![];
    for (row, event) in (1..).zip(events) {
        // A program may send the same message twice on one link.
        let arrives = |flight: &&mut Flight| {
            event.entry == Entry::Recoit(flight.message)
                && flight.received.is_none()
                && flight.to == event.site.me()
        };
        if let Some(flight) = flights.iter_mut().find(arrives) {
            flight.received = Some(row);
        }
        for &(message, to) in &event.sent {
            flights.push(Flight { message, to, sent: row, received: None });
        }
    }
    flights
}

/// The class and text of each row's label. A message still in flight at the end
/// gets a row of its own below the steps.
fn rows(
    events: &[Event<impl Shown>],
    flights: &[Flight],
) -> Vec<(&'static str, String)> {
    let name = |m: Message| {
        format!("{} {} from {}", m.msg_type, m.estampille, m.emetteur)
    };
    let steps = events.iter().map(|event| match event.entry {
        Entry::Demande => ("", format!("site {} asks", event.site.me())),
        Entry::Attente => {
            ("strong", format!("site {} enters", event.site.me()))
        }
        Entry::Fin => ("strong", format!("site {} leaves", event.site.me())),
        Entry::Recoit(message) => ("", name(message)),
    });
    let in_flight = flights.iter().filter(|flight| flight.received.is_none());
    steps
        .chain(in_flight.map(|flight| ("faint", name(flight.message))))
        .collect()
}

/// The site's line, with a bar wherever its user waits or is inside.
fn draw_site(
    canvas: &mut Canvas,
    grid: Grid,
    site: SiteId,
    events: &[Event<impl Shown>],
) {
    let y = |row| grid.at(site, row).1;
    let (x, end) = (grid.at(site, 0).0, y(events.len()) + 0.7 * ROW);
    canvas.text("strong", "middle", grid.at(site, 0), &format!("site {site}"));
    canvas.line("site", (x, y(0) + 12.0), (x, end));
    let mut bar = |(class, width, top): (&str, f32, f32), bottom: f32| {
        canvas.rect(class, (x - width / 2.0, top), (width, bottom - top));
    };
    let mut open = None;
    for (row, event) in (1..).zip(events).filter(|(_, e)| e.site.me() == site) {
        let next = match event.entry {
            Entry::Demande if open.is_none() => Some(("waiting", 6.0, y(row))),
            Entry::Attente => Some(("inside", 14.0, y(row))),
            Entry::Fin => None,
            _ => continue,
        };
        if let Some(ended) = std::mem::replace(&mut open, next) {
            bar(ended, y(row));
        }
    }
    if let Some(unended) = open {
        bar(unended, end);
    }
}

fn draw_messages(
    canvas: &mut Canvas,
    grid: Grid,
    flights: &[Flight],
    events: &[Event<impl Shown>],
) {
    let circles: Vec<_> =
        (1..).zip(events).map(|(row, e)| grid.at(e.site.me(), row)).collect();
    let mut spare_row = events.len();
    for &Flight { message, to, sent, received } in flights {
        let (kind, from) = (message.msg_type, grid.at(message.emetteur, sent));
        if let Some(row) = received {
            let between = &circles[sent..row - 1];
            draw_arrow(canvas, kind, from, grid.at(to, row), between);
        } else {
            spare_row += 1;
            let end = grid.at(to, spare_row);
            let later = &circles[sent..];
            canvas.faded(|canvas| draw_arrow(canvas, kind, from, end, later));
            canvas.text("faint", "middle", end, "…");
        }
    }
}

/// Behind another step's circle, an arrow would seem to end there.
fn draw_arrow(
    canvas: &mut Canvas,
    kind: MsgType,
    from: Point,
    to: Point,
    circles: &[Point],
) {
    match bend(from, to, circles) {
        Some([a, b]) => canvas.curved_arrow(kind, [from, a, b, to], RADIUS),
        None => canvas.arrow(kind, from, to, RADIUS),
    }
}

fn draw_step(
    canvas: &mut Canvas,
    grid: Grid,
    row: usize,
    event: &Event<impl Shown>,
) {
    let centre = grid.at(event.site.me(), row);
    canvas.text("faint", "end", (24.0, centre.1), &row.to_string());
    canvas.circle("clock", centre, RADIUS);
    if let Some(site) = event.site.variables() {
        canvas.text("", "middle", centre, &site.time_logique.to_string());
    } else {
        canvas.tooltip(centre, &event.narration());
    }
}

/// Rings the sites at fault, and names the failure in a box round `(x, y)`.
fn draw_verdict(
    canvas: &mut Canvas,
    grid: Grid,
    verdict: Verdict,
    events: &[Event<impl Shown>],
    (x, y): Point,
) {
    let Some((step, failure)) = verdict.0 else { return };
    let sites = match failure {
        Failure::Violation(a, b) => vec![a, b],
        _ => stuck_after(grid.sites, &events[..step]),
    };
    let what = match (failure, &sites[..]) {
        (Failure::Violation(a, b), _) => {
            format!("sites {a} and {b} are both inside")
        }
        (_, [site]) => format!("site {site} is stuck"),
        (_, [a, b]) => format!("sites {a} and {b} are stuck"),
        (_, many) => format!("the {} ringed sites are stuck", many.len()),
    };
    for site in sites {
        canvas.circle("failure", grid.at(site, step), RADIUS + 3.5);
    }
    canvas.rect("failure", (x - 135.0, y - 21.0), (270.0, 42.0));
    let when = format!("{} at step {step}:", failure.name());
    canvas.text("strong", "middle", (x, y - 9.0), &when);
    canvas.text("strong", "middle", (x, y + 9.0), &what);
}

fn stuck_after(sites: usize, events: &[Event<impl Shown>]) -> Vec<SiteId> {
    let mut referee = Referee::new(sites);
    for event in events {
        referee.see(event);
    }
    referee.stuck()
}

fn draw_key(canvas: &mut Canvas, y: f32, circle: &str) {
    let kinds = [MsgType::Requete, MsgType::Quittance, MsgType::Libere];
    for (x, kind) in [10.0, 120.0, 245.0].into_iter().zip(kinds) {
        canvas.arrow(kind, (x, y), (x + 42.0, y), RADIUS);
        canvas.text("faint", "start", (x + 36.0, y), &kind.to_string());
    }
    let y = y + 24.0;
    canvas.rect("waiting", (10.0, y - 8.0), (6.0, 16.0));
    canvas.text("faint", "start", (22.0, y), "waiting");
    canvas.rect("inside", (120.0, y - 8.0), (14.0, 16.0));
    canvas.text("faint", "start", (140.0, y), "inside");
    canvas.text("faint", "start", (245.0, y), "… in flight");
    canvas.circle("clock", (18.0, y + 24.0), 8.0);
    canvas.text("faint", "start", (32.0, y + 24.0), circle);
}
