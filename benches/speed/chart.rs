//! Each network's mean ratio to Ada as a bar chart, for the book.

const TITLE: &str = "Critical sections a second, as a multiple of Ada's";
/// The figures have a column of their own, where no line can cross them.
const FIGURES: f64 = 76.0;
const LEFT: f64 = 128.0;
const WIDEST: f64 = 200.0;
const ROW: f64 = 24.0;
const TOP: f64 = 48.0;

pub fn draw(means: &[(&str, f64)]) -> String {
    let rows = [&[("Ada", 1.0)], means].concat();
    let scale = WIDEST / rows.iter().map(|row| row.1).fold(1.0, f64::max);
    let (level, height) = (LEFT + scale, TOP + ROW * rows.len() as f64);
    let mut shapes = String::new();
    for (index, (name, ratio)) in rows.into_iter().enumerate() {
        let (top, width) = (TOP + ROW * index as f64, ratio * scale);
        let baseline = top + 12.0;
        let colour = if index == 0 { "#8c8c8c" } else { "#3b82d6" };
        shapes += &format!(
            "<text y=\"{baseline}\">{name}</text>\
             <text x=\"{FIGURES}\" y=\"{baseline}\">{ratio:.2}×</text>\
             <rect x=\"{LEFT}\" y=\"{top}\" width=\"{width:.0}\" height=\"14\" \
             fill=\"{colour}\"/>\n"
        );
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"420\" \
         viewBox=\"0 0 340 {height}\" fill=\"currentColor\" font-size=\"12\">\n\
         <title>{TITLE}</title>\n\
         <text y=\"14\" font-weight=\"bold\">{TITLE}</text>\n\
         <text y=\"32\">Geometric mean of 2 to 32 sites, on one core and two</text>\n\
         {shapes}<path d=\"M{level:.0} {TOP}V{height}\" stroke=\"currentColor\" \
         opacity=\"0.4\"/>\n</svg>\n"
    )
}
