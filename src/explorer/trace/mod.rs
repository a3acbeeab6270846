//! A run as it is shown: who did what, in order.

mod extent;
mod json;
mod lanes;
mod recorder;
mod row;
mod table;
mod timeline;
mod wrap;

pub use extent::Extent;
pub use json::write_json;
pub use recorder::Recorder;
pub use row::{Kind, Trace, rounded};
pub use table::table;
pub use timeline::timeline;
