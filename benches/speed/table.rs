//! A table in Markdown, printed a row at a time as the figures come in.

use std::iter;

pub struct Table(pub String);

impl Table {
    pub fn new(title: &str, headings: &[&str]) -> Self {
        let mut table = Self(String::new());
        table.line(format!("\n**{title}**\n"));
        table.row(headings.iter().map(|heading| heading.to_string()));
        table.row(headings.iter().map(|_| "----------:".to_owned()));
        table
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        let widths = iter::once(14).chain(iter::repeat(11));
        let cells = cells.into_iter().zip(widths);
        let cells: String =
            cells.map(|(c, width)| format!(" {c:>width$} |")).collect();
        self.line(format!("|{cells}"));
    }

    fn line(&mut self, line: String) {
        println!("{line}");
        self.0 += &(line + "\n");
    }
}
