//! How much of a long run is shown.

use std::ops::Range;

use super::row::Trace;

/// With more rows than this, only so many at each end are shown by default.
const MOST_ROWS: usize = 150;
const ROWS_AT_EACH_END: usize = 40;

#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    Whole,
    StartAndEnd,
}

/// The rows that are left out, and a sentence that says so.
pub struct Gap {
    pub rows: Range<usize>,
    pub sentence: String,
}

impl Extent {
    pub(super) fn gap(self, trace: &Trace) -> Option<Gap> {
        let count = trace.rows.len();
        if self == Self::Whole || count <= MOST_ROWS {
            return None;
        }
        let rows = ROWS_AT_EACH_END..count - ROWS_AT_EACH_END;
        let sentence = format!(
            "{} rows are left out, from step {} to step {}. With --max-steps N, trace shows all.",
            rows.len(),
            trace.rows[rows.start].step,
            trace.rows[rows.end - 1].step,
        );
        Some(Gap { rows, sentence })
    }
}
