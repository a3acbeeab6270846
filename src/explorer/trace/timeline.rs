//! A trace as a timeline: a lane for each task and object, time running down.
//!
//! Each row's words stand to the right of all the lanes, where no arrow goes.

use std::collections::BTreeSet;
use std::time::Duration;

use super::extent::Extent;
use super::lanes::{NARROW_LANES, Page, pages};
use super::row::{Kind, Row, Trace, rounded};
use super::wrap::{width, wrap};
use crate::canvas::{Canvas, Point};
use crate::explorer::execution::Ending;
use crate::rendezvous::control::protocol::Doing;

const LINE: f32 = 17.0;
/// How much wider bold text is.
const BOLD: f32 = 1.15;
/// The width with few lanes, which a phone shows at its own size.
const NARROW: f32 = 356.0;
const LANE: f32 = 22.0;
/// The items of the key start at multiples of this, and so line up.
const KEY_STOP: f32 = NARROW / 4.0;
/// How much narrower the key's text is.
const FAINT: f32 = 12.0 / 13.0;

/// The class of each bar and each arrow, and what the key says of it.
const BARS: [(&str, &str); 7] = [
    ("inside", "runs"),
    ("waiting", "queued"),
    ("held", "held in a rendezvous"),
    ("accepting", "waits at an accept"),
    ("site", "waits for time or tasks"),
    ("object", "protected object"),
    ("part", "abortable part"),
];
const ARROWS: [(&str, &str); 5] = [
    ("call", "call"),
    ("tie", "accept"),
    ("reply", "reply"),
    ("break", "withdrawal, error or abort"),
    ("faint", "start or look"),
];
const TRIGGER: (&str, &str) = ("trigger", "its trigger comes");

struct Timeline<'a> {
    trace: &'a Trace,
    lanes: usize,
    width: f32,
    /// Where the next thing is drawn.
    y: f32,
    /// Three layers, from the back.
    stripes: Canvas,
    bars: Canvas,
    front: Canvas,
    /// The classes that the key has to explain.
    used: BTreeSet<&'static str>,
    /// All its words, for those who cannot see it.
    description: String,
}

pub fn timeline(trace: &Trace, ending: &Ending, extent: Extent) -> String {
    let gap = extent.gap(trace);
    let left_out = gap.as_ref().map_or(0..0, |gap| gap.rows.clone());
    let pages =
        pages(trace, &[0..left_out.start, left_out.end..trace.rows.len()]);
    let lanes = pages.first().map_or(0, |page| page.lanes.len());
    let mut timeline = Timeline {
        trace,
        lanes,
        width: if lanes <= NARROW_LANES { NARROW } else { x(lanes) + 300.0 },
        y: 4.0,
        stripes: Canvas::default(),
        bars: Canvas::default(),
        front: Canvas::default(),
        used: BTreeSet::new(),
        description: String::new(),
    };
    for page in &pages {
        if let Some(gap) =
            gap.as_ref().filter(|gap| gap.rows.end == page.rows.start)
        {
            timeline.draw_paragraph("said strong", &gap.sentence);
            timeline.y += 10.0;
        }
        timeline.draw_page(page);
    }
    timeline.draw_ending(ending);
    timeline.draw_key();

    let Timeline { stripes, bars, front, description, width, y, .. } = timeline;
    let mut canvas = Canvas::default();
    canvas.rect("paper", (0.0, 0.0), (width, y));
    canvas.0.extend([stripes.0, bars.0, front.0]);
    canvas.finish(
        "Timeline",
        &description,
        include_str!("timeline.css"),
        (width, y),
    )
}

impl Timeline<'_> {
    fn draw_page(&mut self, page: &Page) {
        // The heights at which the page begins, each row happens, and it ends.
        let mut ys = vec![self.draw_names(page)];
        for index in page.rows.clone() {
            ys.push(self.draw_row(page, index));
        }
        ys.push(self.y + 4.0);
        for (lane, column) in page.lanes.iter().enumerate() {
            if let Some(column) = *column {
                let states = page.rows.start..=page.rows.end;
                let bars = states.map(|rows| self.bar_after(rows, column));
                self.draw_bars(x(lane), &Vec::from_iter(bars), &ys);
                let parts = self.parts(page, column);
                self.draw_bars(x(lane) - 8.0, &parts, &ys);
            }
        }
        self.y += 10.0;
    }

    /// As a stair, where long names cannot meet. Returns where they end.
    fn draw_names(&mut self, page: &Page) -> f32 {
        let foot =
            self.y + LINE * page.lanes.iter().flatten().count() as f32 + 8.0;
        for (lane, column) in page.lanes.iter().enumerate() {
            let Some(column) = *column else { continue };
            let mut lines =
                wrap(&self.trace.columns[column].name, 190.0 / BOLD);
            let cut = if lines.len() > 1 { "…" } else { "" };
            self.write("strong", x(lane) - 5.0, vec![lines.remove(0) + cut]);
            self.front.line("site", (x(lane), self.y), (x(lane), foot));
        }
        self.y = foot + 2.0;
        foot
    }

    /// Returns the height at which it happens.
    fn draw_row(&mut self, page: &Page, index: usize) -> f32 {
        let row = &self.trace.rows[index];
        let before = index.checked_sub(1).map(|it| &self.trace.rows[it]);
        let mut words = format!(
            "{} {}",
            self.trace.columns[row.column].name,
            self.trace.bare_sentence(row)
        );
        if before.map_or(Duration::ZERO, |it| it.time) != row.time {
            words = format!("at {}, {words}", rounded(row.time));
        }
        let (class, scale) = match row.kind {
            Kind::Print | Kind::PrintPart => ("printed", 1.0),
            Kind::Fail => ("said strong", BOLD),
            _ => ("said", 1.0),
        };
        let top = self.y;
        let left = x(self.lanes) - 8.0;
        self.y += 2.0;
        self.write(
            class,
            left,
            wrap(&words, (self.width - left - 2.0) / scale),
        );
        self.y += 2.0;
        self.description += &format!("{words}. ");
        if (index - page.rows.start).is_multiple_of(2) {
            self.stripes.rect("stripe", (0.0, top), (self.width, self.y - top));
        }
        let y = top + 2.0 + LINE / 2.0;
        if before.map_or(0, |it| it.step) != row.step {
            self.front.text(
                "faint",
                "end",
                (x(0) - 12.0, y),
                &row.step.to_string(),
            );
        }
        self.draw_marks(page, row, y);
        y
    }

    fn draw_marks(&mut self, page: &Page, row: &Row, y: f32) {
        let own = x(page.lane_of(row.column));
        if let Some(other) = row.other.filter(|&other| other != row.column) {
            let class = match row.kind {
                Kind::Accept | Kind::Serve => "tie",
                Kind::Start | Kind::Count | Kind::Status => "faint",
                Kind::Reply => "reply",
                Kind::Withdraw | Kind::Refuse | Kind::Abort => "break",
                _ => "call",
            };
            self.used.insert(class);
            draw_arrow(
                &mut self.front,
                class,
                (own, y),
                (x(page.lane_of(other)), y),
            );
        }
        match row.kind {
            Kind::End => self.front.line("tie", (own - 8.0, y), (own + 8.0, y)),
            Kind::Fail | Kind::Handled | Kind::Aborted => {
                self.front.circle("failure", (own, y), 7.0)
            }
            Kind::Trigger => {
                self.used.insert(TRIGGER.0);
                draw_trigger(&mut self.front, (own, y));
            }
            _ => self.front.circle("dot", (own, y), 3.5),
        }
        if let Some(place) = &row.place {
            self.front.tooltip((own, y), &without_folders(place));
        }
    }

    /// The class of a column's bar, once that many rows have happened.
    fn bar_after(&self, rows: usize, column: usize) -> Option<&'static str> {
        if self.trace.columns[column].is_object {
            return Some("object");
        }
        let Some(last) = rows.checked_sub(1) else {
            return (column == 0).then_some("inside");
        };
        match (*self.trace.rows[last].doing.get(column)?)? {
            Doing::Running => Some("inside"),
            Doing::Queued => Some("waiting"),
            Doing::Held => Some("held"),
            Doing::Accepting => Some("accepting"),
            Doing::Delayed | Doing::Leaving => Some("site"),
            Doing::Ended => None,
        }
    }

    /// The same for the bar that marks its abortable parts, down the page.
    fn parts(&self, page: &Page, column: usize) -> Vec<Option<&'static str>> {
        let mut depth = 0;
        let mut bars = vec![None];
        for row in &self.trace.rows[..page.rows.end] {
            match row.kind {
                Kind::BeginPart if row.column == column => depth += 1,
                Kind::LeavePart if row.column == column => depth -= 1,
                _ => {}
            }
            bars.push((depth > 0).then_some("part"));
        }
        bars.split_off(page.rows.start)
    }

    /// `classes[n]` lasts from `ys[n]` to the next.
    fn draw_bars(
        &mut self,
        x: f32,
        classes: &[Option<&'static str>],
        ys: &[f32],
    ) {
        let mut start = 0;
        for same in classes.chunk_by(|a, b| a == b) {
            let end = start + same.len();
            if let Some(class) = same[0] {
                draw_bar(&mut self.bars, class, (x, ys[start]), ys[end]);
                self.used.insert(class);
            }
            start = end;
        }
    }

    fn draw_ending(&mut self, ending: &Ending) {
        let top = self.y;
        self.y += 4.0;
        let text = ending.to_string();
        // Where a run is cut, the lanes already show what each task is doing.
        let is_cut = matches!(ending, Ending::Cut { .. });
        let shown = if is_cut { 1 } else { usize::MAX };
        for (index, line) in text.lines().take(shown).enumerate() {
            let class = if index == 0 { "said strong" } else { "said" };
            let mut line = without_folders(line.trim_start());
            if !matches!(ending, Ending::Failure(_)) {
                line = line.replace('`', "");
            }
            self.draw_paragraph(class, &line);
        }
        self.y += 4.0;
        if ending.is_bad() {
            self.front.rect(
                "failure",
                (4.0, top),
                (self.width - 8.0, self.y - top),
            );
            self.y += 6.0;
        }
    }

    fn draw_paragraph(&mut self, class: &str, text: &str) {
        let scale = if class.ends_with("strong") { BOLD } else { 1.0 };
        let mut lines = wrap(text, (self.width - 32.0) / scale);
        let rest = lines.split_off(1);
        self.write(class, 12.0, lines);
        self.write(class, 24.0, rest);
        self.description += &format!("{text} ");
    }

    fn draw_key(&mut self) {
        let mut x = 0.0;
        self.y += 4.0;
        for item @ (class, words) in
            BARS.into_iter().chain([TRIGGER]).chain(ARROWS)
        {
            if !self.used.contains(class) {
                continue;
            }
            let room = 28.0 + FAINT * width(words);
            if x + room > self.width {
                x = 0.0;
                self.y += 22.0;
            }
            let middle = self.y + 10.0;
            if BARS.contains(&item) {
                draw_bar(
                    &mut self.front,
                    class,
                    (x + 14.0, middle - 7.0),
                    middle + 8.0,
                );
            } else if item == TRIGGER {
                draw_trigger(&mut self.front, (x + 14.0, middle));
            } else {
                draw_arrow(
                    &mut self.front,
                    class,
                    (x + 2.0, middle),
                    (x + 24.0, middle),
                );
            }
            self.front.text("faint", "start", (x + 28.0, middle), words);
            x += (room / KEY_STOP).ceil() * KEY_STOP;
        }
        self.y += 24.0;
    }

    fn write(&mut self, class: &str, x: f32, lines: Vec<String>) {
        for line in lines {
            self.front.text(class, "start", (x, self.y + LINE / 2.0), &line);
            self.y += LINE;
        }
    }
}

fn x(lane: usize) -> f32 {
    44.0 + LANE * lane as f32
}

fn draw_bar(canvas: &mut Canvas, class: &str, (x, top): Point, bottom: f32) {
    match class {
        "inside" | "waiting" => {
            canvas.rect(class, (x - 3.0, top), (6.0, bottom - top))
        }
        _ => canvas.line(class, (x, top), (x, bottom)),
    }
}

fn draw_arrow(canvas: &mut Canvas, class: &str, from: Point, to: Point) {
    match class {
        "tie" => canvas.line(class, from, to),
        _ => canvas.arrow(class, from, to, 3.0),
    }
}

/// A cross.
fn draw_trigger(canvas: &mut Canvas, (x, y): Point) {
    canvas.line("trigger", (x - 6.0, y - 6.0), (x + 6.0, y + 6.0));
    canvas.line("trigger", (x - 6.0, y + 6.0), (x + 6.0, y - 6.0));
}

/// Shortens each `some/folder/file.rs:12` to `file.rs:12`.
fn without_folders(text: &str) -> String {
    let shorten = |word: &str| match word.rsplit_once('/') {
        Some((folders, file)) if file.contains(".rs:") => {
            let bracket = if folders.starts_with('(') { "(" } else { "" };
            format!("{bracket}{file}")
        }
        _ => word.to_owned(),
    };
    Vec::from_iter(text.split(' ').map(shorten)).join(" ")
}
