//! A story as a timeline: a column for each task and object, time running down.
//!
//! Each row's words stand to the right of all the columns, where no arrow goes.

use std::time::Duration;

use super::wrap::{width, wrap};
use crate::lab::tasking::story::{Deed, Doing, Ending, Row, Story};
use crate::lab::trace::canvas::{Canvas, Point};

const LINE: f32 = 17.0;
const FIRST_COLUMN: f32 = 50.0;
/// With up to five columns, the picture then fits a phone.
const WIDTH: f32 = 445.0;
const LEAST_FOR_WORDS: f32 = 235.0;
/// The names come again after this many rows.
const PAGE: usize = 40;

/// The class of each bar, and what the key says of it.
const BARS: [(&str, &str); 6] = [
    ("inside", "runs"),
    ("waiting", "queued"),
    ("held", "held in a rendezvous"),
    ("accepting", "waits at an accept"),
    ("site", "waits for time or tasks"),
    ("object", "protected object"),
];

struct Timeline<'a> {
    story: &'a Story,
    /// From one column to the next.
    gap: f32,
    width: f32,
    /// Where the next thing is drawn.
    y: f32,
    /// The bars go between these two.
    stripes: Canvas,
    front: Canvas,
}

pub fn timeline(story: &Story, ending: &Ending) -> String {
    let columns = story.columns.len();
    let gap = (130.0 / columns.saturating_sub(1).max(1) as f32).round();
    let (stripes, front) = Default::default();
    let mut it = Timeline {
        story,
        gap: gap.clamp(30.0, 90.0),
        width: 0.0,
        y: 4.0,
        stripes,
        front,
    };
    it.width = WIDTH.max(it.words() + LEAST_FOR_WORDS);

    let (mut bars, mut used, mut told) =
        (Canvas::default(), vec![], String::new());
    let (mut step, mut time, mut before) =
        (0, Duration::ZERO, &[Doing::Running][..]);
    for page in story.rows.chunks(PAGE.max(3 * columns)) {
        let mut ys = vec![it.draw_names()];
        for (index, row) in page.iter().enumerate() {
            let who = &story.columns[row.column].name;
            let mut words = format!("{who} {}", story.sentence(row));
            if std::mem::replace(&mut time, row.time) != time {
                words = format!("at {time:?}, {words}");
            }
            let y = it.draw_row(row, &words, index % 2 == 0);
            if std::mem::replace(&mut step, row.step) != step {
                it.front.text("faint", "end", (34.0, y), &step.to_string());
            }
            told += &format!("{words}. ");
            ys.push(y);
        }
        ys.push(it.y + 4.0);
        let after = page.iter().map(|row| &row.doing[..]);
        let doings = Vec::from_iter([before].into_iter().chain(after));
        for column in 0..columns {
            used.extend(it.draw_bars(&mut bars, column, &doings, &ys));
        }
        (before, it.y) = (doings[page.len()], it.y + 10.0);
    }
    it.draw_ending(ending);
    it.draw_key(&used);

    let (mut canvas, size) = (Canvas::default(), (it.width, it.y));
    canvas.rect("paper", (0.0, 0.0), size);
    canvas.0.extend([it.stripes.0, bars.0, it.front.0]);
    told += &ending.to_string().replace('\n', " ");
    canvas.finish("Timeline", &told, include_str!("timeline.css"), size)
}

impl Timeline<'_> {
    fn x(&self, column: usize) -> f32 {
        FIRST_COLUMN + self.gap * column as f32
    }

    /// Where a row's words begin.
    fn words(&self) -> f32 {
        self.x(self.story.columns.len().saturating_sub(1)) + 20.0
    }

    /// Side by side if they fit, and else as a stair. Returns where they end.
    fn draw_names(&mut self) -> f32 {
        let names = self.story.columns.iter().map(|column| &column.name);
        let fit = names.clone().all(|name| width(name) * 1.15 <= self.gap);
        let foot = self.y + LINE * if fit { 1 } else { names.len() } as f32;
        for (column, name) in names.enumerate() {
            let (x, y) = (self.x(column), self.y + LINE / 2.0);
            if fit {
                self.front.text("strong", "middle", (x, y), name);
                continue;
            }
            let lines = wrap(name, LEAST_FOR_WORDS / 1.15);
            let name =
                lines[0].clone() + if lines.len() > 1 { "…" } else { "" };
            self.front.text("strong", "start", (x - 5.0, y), &name);
            self.y += LINE;
            self.front.line("site", (x, self.y), (x, foot + 2.0));
        }
        self.y = foot + 4.0;
        foot + 2.0
    }

    /// Returns the height at which it happens.
    fn draw_row(&mut self, row: &Row, words: &str, is_striped: bool) -> f32 {
        let (top, left) = (self.y, self.words());
        let at @ (x, y) = (self.x(row.column), top + 2.0 + LINE / 2.0);
        let (class, scale) = match row.deed {
            Deed::Print => ("printed", 1.0),
            Deed::Fail => ("said strong", 1.15),
            _ => ("said", 1.0),
        };
        self.y += 2.0;
        self.write(class, left, wrap(words, (self.width - left - 4.0) / scale));
        self.y += 2.0;
        if is_striped {
            self.stripes.rect("stripe", (0.0, top), (self.width, self.y - top));
        }
        if let Some(other) = row.other.filter(|&other| other != row.column) {
            let to = (self.x(other), y);
            match row.deed {
                Deed::Accept => self.front.line("tie", at, to),
                Deed::Start | Deed::Read => {
                    self.front.arrow("faint", at, to, 4.0)
                }
                Deed::Reply => self.front.arrow("reply", at, to, 4.0),
                Deed::Withdraw | Deed::Refuse | Deed::Abort => {
                    self.front.arrow("break", at, to, 4.0)
                }
                _ => self.front.arrow("call", at, to, 4.0),
            }
        }
        match row.deed {
            Deed::End => self.front.line("tie", (x - 8.0, y), (x + 8.0, y)),
            Deed::Fail | Deed::Handled => self.front.circle("failure", at, 7.0),
            _ => self.front.circle("dot", at, 4.0),
        }
        row.place.iter().for_each(|place| self.front.tooltip(at, place));
        y
    }

    fn write(&mut self, class: &str, x: f32, lines: Vec<String>) {
        for line in lines {
            self.front.text(class, "start", (x, self.y + LINE / 2.0), &line);
            self.y += LINE;
        }
    }

    /// `doings[n]` lasts from `ys[n]` to the next. Returns the classes it used.
    fn draw_bars(
        &self,
        canvas: &mut Canvas,
        column: usize,
        doings: &[&[Doing]],
        ys: &[f32],
    ) -> Vec<&'static str> {
        let class = |doing: &&[Doing]| match doing.get(column) {
            _ if self.story.columns[column].is_object => Some("object"),
            Some(Doing::Running) => Some("inside"),
            Some(Doing::Queued) => Some("waiting"),
            Some(Doing::Held) => Some("held"),
            Some(Doing::Accepting) => Some("accepting"),
            Some(Doing::Delayed | Doing::Leaving) => Some("site"),
            Some(Doing::Nothing | Doing::Ended) | None => None,
        };
        let (mut used, mut start) = (vec![], 0);
        for same in doings.chunk_by(|a, b| class(a) == class(b)) {
            if let Some(class) = class(&same[0]) {
                draw_bar(
                    canvas,
                    class,
                    (self.x(column), ys[start]),
                    ys[start + same.len()],
                );
                used.push(class);
            }
            start += same.len();
        }
        used
    }

    fn draw_ending(&mut self, ending: &Ending) {
        let top = self.y;
        self.y += 4.0;
        for line in ending.to_string().lines() {
            self.write(
                "said strong",
                12.0,
                wrap(line, (self.width - 24.0) / 1.15),
            );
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

    /// The arrows need no key, since each has its row's words.
    fn draw_key(&mut self, used: &[&str]) {
        let mut x = 18.0;
        for (class, words) in BARS.iter().filter(|bar| used.contains(&bar.0)) {
            if x + 12.0 + width(words) > self.width {
                (x, self.y) = (18.0, self.y + 22.0);
            }
            draw_bar(&mut self.front, class, (x, self.y + 3.0), self.y + 18.0);
            self.front.text("faint", "start", (x + 11.0, self.y + 10.0), words);
            x += width(words) + 24.0;
        }
        self.y += 24.0;
    }
}

fn draw_bar(canvas: &mut Canvas, class: &str, (x, top): Point, bottom: f32) {
    match class {
        "inside" | "waiting" => {
            canvas.rect(class, (x - 3.0, top), (6.0, bottom - top))
        }
        _ => canvas.line(class, (x, top), (x, bottom)),
    }
}
