//! The views of a story.

mod table;
mod timeline;
mod wrap;

pub use table::{json_lines, table};
pub use timeline::timeline;
