//! A story as a timeline: a column for each task and object, time running down.
//!
//! Each row's words stand to the right of all the columns, where no arrow goes.

use std::time::Duration;

use super::wrap::{width, wrap};
use crate::lab::tasking::story::{Column, Deed, Doing, Ending, Row, Story};
use crate::lab::trace::canvas::{Canvas, Point};

const LINE: f32 = 17.0;
/// How much wider bold text is.
const BOLD: f32 = 1.15;
/// The width with up to six columns, which fits a phone.
const NARROW: f32 = 445.0;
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
    width: f32,
    /// Where the next thing is drawn.
    y: f32,
    /// The bars go between these two.
    stripes: Canvas,
    front: Canvas,
}

pub fn timeline(story: &Story, ending: &Ending) -> String {
    let columns = story.columns.len();
    let (stripes, front) = Default::default();
    let width = if columns <= 6 { NARROW } else { x(columns) + 340.0 };
    let mut it = Timeline { story, width, y: 4.0, stripes, front };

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
    /// As a stair, where long names cannot meet. Returns where they end.
    fn draw_names(&mut self) -> f32 {
        let foot = self.y + LINE * self.story.columns.len() as f32 + 2.0;
        for (column, Column { name, .. }) in
            self.story.columns.iter().enumerate()
        {
            let (x, mut lines) = (x(column), wrap(name, 200.0 / BOLD));
            let cut = if lines.len() > 1 { "…" } else { "" };
            self.write("strong", x - 5.0, vec![lines.remove(0) + cut]);
            self.front.line("site", (x, self.y), (x, foot));
        }
        self.y = foot + 2.0;
        foot
    }

    /// Returns the height at which it happens.
    fn draw_row(&mut self, row: &Row, words: &str, is_striped: bool) -> f32 {
        let (top, left) = (self.y, x(self.story.columns.len()) - 14.0);
        let at @ (own, y) = (x(row.column), top + 2.0 + LINE / 2.0);
        let (class, scale) = match row.deed {
            Deed::Print | Deed::PrintPart => ("printed", 1.0),
            Deed::Fail => ("said strong", BOLD),
            _ => ("said", 1.0),
        };
        self.y += 2.0;
        self.write(class, left, wrap(words, (self.width - left - 4.0) / scale));
        self.y += 2.0;
        if is_striped {
            self.stripes.rect("stripe", (0.0, top), (self.width, self.y - top));
        }
        if let Some(other) = row.other.filter(|&other| other != row.column) {
            let to = (x(other), y);
            match row.deed {
                Deed::Accept | Deed::Serve => self.front.line("tie", at, to),
                Deed::Start | Deed::Count | Deed::Status => {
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
            Deed::End => self.front.line("tie", (own - 8.0, y), (own + 8.0, y)),
            Deed::Fail | Deed::Handled | Deed::Aborted => {
                self.front.circle("failure", at, 7.0)
            }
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
                    (x(column), ys[start]),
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
                wrap(line, (self.width - 24.0) / BOLD),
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

fn x(column: usize) -> f32 {
    50.0 + 32.0 * column as f32
}

fn draw_bar(canvas: &mut Canvas, class: &str, (x, top): Point, bottom: f32) {
    match class {
        "inside" | "waiting" => {
            canvas.rect(class, (x - 3.0, top), (6.0, bottom - top))
        }
        _ => canvas.line(class, (x, top), (x, bottom)),
    }
}
