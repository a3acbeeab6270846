//! What a run did, step by step, and the views of it.

mod json;
mod narration;
mod referee;
mod route;
mod shown;
mod svg;
mod text;
mod traced;

pub(super) use json::{Line, Stamped};
pub use narration::why_not_granted;
pub use referee::Referee;
pub use shown::{Observed, Said, Shown};
pub use svg::{MAX_DRAWN_STEPS, diagram};
pub use text::{HEADINGS, LEGEND, Table, short_form};
pub use traced::Traced;

use crate::lab::world::{Entry, Outbox};
use crate::protocol::{Message, Site};

/// One step of a trace.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event<S = Site> {
    pub entry: Entry<Message>,
    pub sent: Outbox,
    /// The acting site, after the step.
    pub site: S,
}
