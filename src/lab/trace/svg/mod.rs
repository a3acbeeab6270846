//! The trace as a space-time diagram: a column a site, a row a step.
//!
//! Only one site acts in a row, and a row has one label, so no two overlap.

mod canvas;

use canvas::{Canvas, Point, RADIUS, escape};

use super::{Event, Shown};
use crate::lab::world::{Entry, Failure, Verdict};
use crate::protocol::{Message, MsgType, SiteId};

pub const MAX_DRAWN_STEPS: usize = 500;

const ROW: f32 = 30.0;
const COLUMN: f32 = 140.0;
const MARGIN: f32 = 130.0;
const STEP_NUMBERS: f32 = 24.0;

fn at(site: SiteId, row: usize) -> Point {
    let x = STEP_NUMBERS + MARGIN + COLUMN * (site - 1) as f32;
    (x, 16.0 + ROW * row as f32)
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
    let in_flight = flights.iter().filter(|f| f.received.is_none()).count();
    let verdict_row = events.len() + in_flight + 1;
    let key_row = verdict_row + 1 + usize::from(verdict.0.is_some());
    let width = at(sites.max(2), 0).0 + MARGIN;
    let height = at(1, key_row + 1).1;

    let mut canvas = Canvas::default();
    canvas.rect("paper", (0.0, 0.0), (width, height));
    for site in 1..=sites {
        draw_site(&mut canvas, site, events);
    }
    draw_messages(&mut canvas, &flights, events.len());
    for (row, event) in (1..).zip(events) {
        draw_step(&mut canvas, row, event, sites);
    }
    draw_verdict(&mut canvas, verdict, verdict_row, width);
    let circle = if S::IS_PROGRAM { "a step" } else { "clock after the step" };
    draw_key(&mut canvas, at(1, key_row).1 - 12.0, circle);

    let title = if title.is_empty() { "Space-time diagram" } else { title };
    let story = (1..)
        .zip(events)
        .map(|(step, event)| format!("Step {step}: {} ", event.narration()));
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"diagram\" \
         role=\"img\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\">\n<title>{}</title>\n\
         <desc>{}</desc>\n<style>{}</style>\n{}</svg>\n",
        escape(title),
        escape(&format!("{}Result: {verdict}.", story.collect::<String>())),
        include_str!("diagram.css").lines().collect::<String>(),
        canvas.0
    )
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

/// The site's line, with a bar wherever its user waits or is inside.
fn draw_site(canvas: &mut Canvas, site: SiteId, events: &[Event<impl Shown>]) {
    let y = |row| at(site, row).1;
    let (x, end) = (at(site, 0).0, y(events.len()) + 0.7 * ROW);
    canvas.text("strong", "middle", at(site, 0), &format!("site {site}"));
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

/// A message still in flight at the end gets a row of its own below the steps.
fn draw_messages(canvas: &mut Canvas, flights: &[Flight], steps: usize) {
    let mut spare_row = steps;
    let mut labels = Canvas::default();
    for &Flight { message, to, sent, received } in flights {
        let row = received.unwrap_or_else(|| {
            spare_row += 1;
            spare_row
        });
        let Message { msg_type, estampille, emetteur } = message;
        let ends = (at(emetteur, sent), at(to, row));
        if received.is_some() {
            canvas.arrow(msg_type, ends.0, ends.1);
        } else {
            canvas.faded(|canvas| canvas.arrow(msg_type, ends.0, ends.1));
            labels.text("faint", "middle", at(to, row), "…");
        }
        let text = format!("{msg_type} {estampille}");
        labels.label("", at(to, row), to < emetteur, &text);
    }
    canvas.0 += &labels.0;
}

fn draw_step(
    canvas: &mut Canvas,
    row: usize,
    event: &Event<impl Shown>,
    sites: usize,
) {
    let centre = at(event.site.me(), row);
    let left = event.site.me() <= sites / 2;
    canvas.text("faint", "end", (STEP_NUMBERS, centre.1), &row.to_string());
    match event.entry {
        Entry::Demande => canvas.label("", centre, left, "asks"),
        Entry::Attente => canvas.label("strong", centre, left, "enters"),
        Entry::Fin => canvas.label("strong", centre, left, "leaves"),
        Entry::Recoit(_) => {}
    }
    canvas.circle("clock", centre, RADIUS);
    if let Some(site) = event.site.variables() {
        canvas.text("", "middle", centre, &site.time_logique.to_string());
    } else {
        canvas.tooltip(centre, &event.narration());
    }
}

/// Rings the sites at fault, and names the failure in `row`.
fn draw_verdict(canvas: &mut Canvas, verdict: Verdict, row: usize, width: f32) {
    let Some((step, failure)) = verdict.0 else { return };
    let (sites, what) = match failure {
        Failure::Violation(a, b) => {
            (vec![a, b], format!("sites {a} and {b} are both inside"))
        }
        Failure::Deadlock(site) => {
            (vec![site], format!("site {site} is stuck"))
        }
    };
    for site in sites {
        canvas.circle("failure", at(site, step), RADIUS + 3.5);
    }
    let y = at(1, row).1 + 6.0;
    let text = format!("{} at step {step}: {what}", failure.name());
    canvas.rect("failure", (width / 2.0 - 195.0, y - 11.0), (390.0, 22.0));
    canvas.text("strong", "middle", (width / 2.0, y), &text);
}

fn draw_key(canvas: &mut Canvas, y: f32, circle: &str) {
    let kinds = [MsgType::Requete, MsgType::Quittance, MsgType::Libere];
    for (x, kind) in [20.0, 150.0, 295.0].into_iter().zip(kinds) {
        canvas.arrow(kind, (x, y), (x + 52.0, y));
        canvas.text("faint", "start", (x + 46.0, y), &kind.to_string());
    }
    let y = y + 24.0;
    canvas.rect("waiting", (20.0, y - 8.0), (6.0, 16.0));
    canvas.text("faint", "start", (32.0, y), "waiting");
    canvas.rect("inside", (95.0, y - 8.0), (14.0, 16.0));
    canvas.text("faint", "start", (115.0, y), "inside");
    canvas.circle("clock", (178.0, y), 8.0);
    canvas.text("faint", "start", (192.0, y), circle);
    canvas.text("faint", "start", (325.0, y), "… in flight");
}
