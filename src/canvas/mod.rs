//! The shapes that a diagram is made of. `diagram.css` gives their looks.

use std::fmt::Display;

pub type Point = (f32, f32);

/// The radius of the circle that holds a clock.
pub const RADIUS: f32 = 11.0;

/// Text that can stand anywhere in XML, which has no control characters.
fn escape(text: &str) -> String {
    let allowed =
        |c: &char| !c.is_control() && !matches!(c, '\u{fffe}' | '\u{ffff}');
    let text: String = text.chars().filter(allowed).collect();
    html_escape::encode_quoted_attribute(&text).into_owned()
}

/// Later shapes cover earlier ones.
#[derive(Default)]
pub struct Canvas(pub String);

impl Canvas {
    pub fn line(&mut self, class: &str, (x1, y1): Point, (x2, y2): Point) {
        self.0 += &format!(
            "<line class=\"{class}\" x1=\"{x1:.1}\" y1=\"{y1:.1}\" \
             x2=\"{x2:.1}\" y2=\"{y2:.1}\"/>\n"
        );
    }

    pub fn rect(&mut self, class: &str, (x, y): Point, (w, h): Point) {
        self.0 += &format!(
            "<rect class=\"{class}\" x=\"{x:.1}\" y=\"{y:.1}\" \
             width=\"{w:.1}\" height=\"{h:.1}\"/>\n"
        );
    }

    pub fn circle(&mut self, class: &str, (x, y): Point, radius: f32) {
        self.0 += &format!(
            "<circle class=\"{class}\" cx=\"{x}\" cy=\"{y}\" r=\"{radius}\"/>\n"
        );
    }

    /// Shown while the pointer is on the circle at `(x, y)`.
    pub fn tooltip(&mut self, (x, y): Point, text: &str) {
        self.0 += &format!(
            "<circle cx=\"{x}\" cy=\"{y}\" r=\"{RADIUS}\" opacity=\"0\">\
             <title>{}</title></circle>\n",
            escape(text)
        );
    }

    /// `anchor` is `start`, `middle` or `end`.
    pub fn text(&mut self, class: &str, anchor: &str, at: Point, text: &str) {
        let (x, baseline, text) = (at.0, at.1 + 4.5, escape(text));
        self.0 += &format!(
            "<text class=\"{class}\" text-anchor=\"{anchor}\" x=\"{x}\" \
             y=\"{baseline}\">{text}</text>\n"
        );
    }

    pub fn faded(&mut self, draw: impl FnOnce(&mut Self)) {
        self.0 += "<g opacity=\"0.45\">";
        draw(self);
        self.0 += "</g>\n";
    }

    /// Stops `gap` short of `to`.
    pub fn arrow(
        &mut self,
        class: impl Display,
        from: Point,
        to: Point,
        gap: f32,
    ) {
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        let (angle, length) = (dy.atan2(dx).to_degrees(), dx.hypot(dy));
        let tip = length - gap - 1.0;
        let base = tip - 9.0;
        self.0 += &format!(
            "<g class=\"{class}\" \
             transform=\"translate({} {}) rotate({angle:.2})\">\
             <path class=\"shaft\" d=\"M0 0H{base:.1}\"/>\
             <path class=\"head\" d=\"M{tip:.1} 0l-10 -4v8z\"/></g>\n",
            from.0, from.1
        );
    }

    /// The same along a Bézier curve, whose control points are `a` and `b`.
    pub fn curved_arrow(
        &mut self,
        class: impl Display,
        [from, a, b, to]: [Point; 4],
        gap: f32,
    ) {
        let angle = (to.1 - b.1).atan2(to.0 - b.0);
        let base = gap + 10.0;
        let end = (to.0 - base * angle.cos(), to.1 - base * angle.sin());
        let [from, a, b, end, to] =
            [from, a, b, end, to].map(|(x, y)| format!("{x:.1} {y:.1}"));
        self.0 += &format!(
            "<g class=\"{class}\">\
             <path class=\"shaft\" fill=\"none\" d=\"M{from}C{a} {b} {end}\"/>\
             <path class=\"head\" transform=\"translate({to}) rotate({:.2})\" \
             d=\"M{:.1} 0l-10 -4v8z\"/></g>\n",
            angle.to_degrees(),
            -gap - 1.0
        );
    }

    /// The whole picture, with `story` for those who cannot see it. It has no
    /// blank line, so it can stand inside Markdown.
    pub fn finish(
        self,
        title: &str,
        story: &str,
        css: &str,
        (width, height): Point,
    ) -> String {
        let css = include_str!("diagram.css").lines().chain(css.lines());
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"diagram\" \
             role=\"img\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\">\n<title>{}</title>\n\
             <desc>{}</desc>\n<style>{}</style>\n{}</svg>\n",
            escape(title),
            escape(story),
            css.collect::<String>(),
            self.0
        )
    }
}
