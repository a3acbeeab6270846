//! The views of a story.

mod table;

pub use table::{json_lines, table};
