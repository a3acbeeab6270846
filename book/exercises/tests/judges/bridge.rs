use std::thread;
use std::time::Duration;

use crossbeam_channel::{RecvTimeoutError, Sender, bounded, unbounded};
use exercises::bridge::{Road, Way, judge};

use crate::{SECOND, hang};

#[path = "../../solutions/bridge_channels.rs"]
mod on_channels;
#[path = "../../solutions/bridge.rs"]
mod solution;

#[derive(Clone, Copy, PartialEq)]
enum Change {
    Unchanged,
    NoCount,
    /// Reads the guards again whenever a car joins a queue.
    FreshGuards,
    /// Reads the guards again after so long with no call.
    Wakes(Duration),
    Quits(Duration),
    CarGivesUp(Duration),
    LastInFirstOut,
    FreesEarly,
    NeverFrees,
    EndsWhenEmpty,
    NeverEnds,
}
use Change::*;

type Call = (usize, Sender<()>);

/// A port unlike ours: one channel, and queues that the keeper sorts itself.
fn port(road: &Road, change: Change) {
    let (to_keeper, calls) = unbounded::<Option<Call>>();
    thread::scope(|scope| {
        for car in 1..=road.cars() {
            let to_keeper = to_keeper.clone();
            scope.spawn(move || {
                let (reply, waved) = bounded(1);
                road.approach(car);
                let _ = to_keeper.send(Some((car, reply)));
                let _ = waved.recv_timeout(match change {
                    CarGivesUp(limit) => limit,
                    _ => Duration::MAX,
                });
                road.cross(car);
                let _ = to_keeper.send(None);
            });
        }
        drop(to_keeper);
        let mut queues: [Vec<Call>; 2] = Default::default();
        let (mut flow, mut on) = (Way::East as usize, 0);
        'select: loop {
            let open = [0, 1].map(|way| match way == flow {
                true => change == NoCount || queues[1 - way].is_empty(),
                false => on == 0,
            });
            let way = loop {
                let ready = |&way: &usize| open[way] && !queues[way].is_empty();
                if let Some(way) = (0..2).find(ready) {
                    break way;
                }
                match calls.recv_timeout(match change {
                    Wakes(limit) | Quits(limit) => limit,
                    _ => Duration::MAX,
                }) {
                    Ok(Some(call)) => {
                        queues[road.heading(call.0) as usize].push(call);
                        if change != FreshGuards {
                            continue;
                        }
                    }
                    Ok(None) if change == EndsWhenEmpty && on == 1 => {
                        return;
                    }
                    Ok(None) => on -= 1,
                    Err(RecvTimeoutError::Timeout)
                        if matches!(change, Wakes(_)) => {}
                    Err(_) if change == NeverEnds => hang(),
                    Err(_) => return,
                }
                continue 'select;
            };
            let last = queues[way].len() - 1;
            let (car, reply) = queues[way]
                .remove(if change == LastInFirstOut { last } else { 0 });
            if change == FreesEarly {
                let _ = reply.send(());
                thread::sleep(SECOND / 4);
            }
            road.wave_on(car);
            if change == NeverFrees {
                hang();
            }
            let _ = reply.send(());
            (flow, on) = (way, on + 1);
        }
    });
}

#[test]
fn right_answers_pass_and_near_misses_fail() {
    const STALE: &str = "Ada:   waves on 3\nYours: waves on nobody";
    const SLOW: &str = "six seconds pass";
    verdicts! {
        judge(solution::bridge) => RIGHT;
        judge(on_channels::bridge) => RIGHT;
        judge(|road| port(road, Unchanged)) => RIGHT;
        judge(|_| ()) => WRONG "already returned";
        judge(|road| road.approach(0)) => WRONG "car 0 is not in 1..=1";
        judge(|road| port(road, NoCount)) => WRONG "Yours: waves on 4";
        judge(|road| port(road, FreshGuards)) => WRONG STALE;
        judge(|road| port(road, Wakes(5 * SECOND))) => WRONG STALE;
        judge(|road| port(road, Quits(5 * SECOND))) => WRONG SLOW;
        judge(|road| port(road, CarGivesUp(5 * SECOND))) => WRONG SLOW;
        judge(|road| port(road, LastInFirstOut)) => WRONG "on 2 4 1 5 3";
        judge(|road| port(road, FreesEarly)) => WRONG "crosses before";
        judge(|road| port(road, NeverFrees)) => WRONG "does not cross";
        judge(|road| port(road, EndsWhenEmpty)) => WRONG "1 leaves\n";
        judge(|road| port(road, NeverEnds)) => NO_ANSWER "the scene ends";
    }
}
