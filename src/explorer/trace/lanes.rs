//! Which column of a trace is drawn in which lane of its timeline.
//!
//! A timeline is cut into *pages*, each under the names of its lanes. A task that
//! has ended gives up its lane at the next page, and so does an object that takes
//! no further part.

use std::ops::Range;

use super::row::{Row, Trace};
use crate::rendezvous::control::protocol::Doing;

/// This many lanes fit a phone, so no fewer are aimed at.
pub const NARROW_LANES: usize = 6;

/// The names come again after this many rows.
const PAGE_ROWS: usize = 40;

pub struct Page {
    pub rows: Range<usize>,
    /// The column in each lane.
    pub lanes: Vec<Option<usize>>,
}

impl Page {
    pub fn lane_of(&self, column: usize) -> usize {
        let lane = self.lanes.iter().position(|&it| it == Some(column));
        lane.expect("the column is on this page")
    }
}

/// `shown` has the stretches of rows that are drawn.
pub fn pages(trace: &Trace, shown: &[Range<usize>]) -> Vec<Page> {
    let spans = spans(trace);
    let present = |row: usize| {
        let spans = &spans;
        (0..spans.len()).filter(move |&column| spans[column].contains(&row))
    };
    let peak =
        shown.iter().cloned().flatten().map(|row| present(row).count()).max();
    let count = peak.unwrap_or(0).max(NARROW_LANES.min(spans.len()));

    let mut pages: Vec<Page> = vec![];
    for row in shown.iter().cloned().flatten() {
        let fits = |page: &Page| {
            let new =
                present(row).filter(|&it| !page.lanes.contains(&Some(it)));
            page.rows.end == row
                && page.rows.len() < PAGE_ROWS.max(3 * count)
                && new.count()
                    <= page.lanes.iter().filter(|it| it.is_none()).count()
        };
        if !pages.last().is_some_and(fits) {
            let mut lanes =
                pages.last().map_or(vec![None; count], |it| it.lanes.clone());
            for lane in &mut lanes {
                lane.take_if(|column| !spans[*column].contains(&row));
            }
            pages.push(Page { rows: row..row, lanes });
        }
        let page = pages.last_mut().expect("there is a page");
        page.rows.end += 1;
        for column in present(row) {
            if !page.lanes.contains(&Some(column)) {
                let free = page.lanes.iter_mut().find(|it| it.is_none());
                *free.expect("there is room") = Some(column);
            }
        }
    }
    pages
}

/// The rows during which each column needs a lane.
fn spans(trace: &Trace) -> Vec<Range<usize>> {
    let mut spans: Vec<Option<Range<usize>>> = vec![None; trace.columns.len()];
    for (index, Row { column, other, doing, .. }) in
        trace.rows.iter().enumerate()
    {
        let is_alive =
            |&it: &usize| doing[it].is_some_and(|doing| doing != Doing::Ended);
        for column in
            (0..doing.len()).filter(is_alive).chain([*column]).chain(*other)
        {
            spans[column].get_or_insert(index..index).end = index + 1;
        }
    }
    spans.into_iter().map(Option::unwrap_or_default).collect()
}
