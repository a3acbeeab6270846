//! `lamport run --processes`: merges the sites' logs as they are written.

use std::time::Duration;

use lamport_rendezvous::lab::{Event, Merger, Record, Shown, Summary, Verdict};

use super::children::{Children, News};
use super::{Arguments, Watcher};
use crate::cli::{Out, Stop};

/// A `fin` is put off until every site's next step is known, as that step may
/// be an `attente`. A site may have no next step for a long time, so the wait
/// ends after this silence, or once this many steps have piled up.
const SILENCE: Duration = Duration::from_millis(100);
const PILE: usize = 20_000;

pub fn run<S: Shown>(
    out: Out,
    arguments: &Arguments,
    event_of: impl Fn(Record) -> Option<Event<S>>,
) -> Result<(Summary, Verdict), Stop> {
    let n = arguments.sites;
    let mut watcher = Watcher::start(out, arguments)?;
    let mut children = Children::start(arguments)?;
    let (mut merger, mut loss) = (Merger::new(n), None);
    let (mut running, mut piled): (Vec<_>, _) = ((1..=n).collect(), 0);

    while !running.is_empty() && !watcher.is_stuck() {
        let news = children.news(SILENCE);
        let is_silent = news.is_none();
        match news {
            Some(News::Step(record)) => {
                merger.push(event_of(record).expect("a site of our own kind"));
                piled += 1;
            }
            Some(News::End(site)) => {
                running.retain(|&other| other != site);
                loss = loss.or(children.wait_for(site)?);
            }
            None => {}
        }
        while !watcher.is_stuck() {
            let is_known = |&site| !merger.waiting(site).is_empty();
            let may_leave =
                is_silent || piled > PILE || running.iter().all(is_known);
            let next = merger.pop(may_leave);
            let Some(event) = next.map_err(|e| Stop::Refused(e.to_string()))?
            else {
                break;
            };
            piled -= 1;
            watcher.see(event)?;
        }
    }
    drop(children);
    loss.map_or_else(|| watcher.finish(), |loss| Err(Stop::Lost(loss)))
}
