use std::thread;
use std::time::Duration;

use crossbeam_channel::{Sender, bounded, unbounded};
use exercises::bridge::{Road, Way, judge};

use crate::{SECOND, hang};

#[path = "../../solutions/bridge_channels.rs"]
mod on_channels;
#[path = "../../solutions/bridge.rs"]
mod solution;

type Call = (usize, Sender<()>);

/// A port unlike ours: one channel, and queues that the keeper sorts itself.
fn port(road: &Road, change: &str) {
    let limit = |is_timed| if is_timed { 5 * SECOND } else { Duration::MAX };
    let (to_keeper, calls) = unbounded::<Option<Call>>();
    thread::scope(|scope| {
        for car in 1..=road.cars() {
            let to_keeper = to_keeper.clone();
            scope.spawn(move || {
                let (reply, waved) = bounded(1);
                road.approach(car);
                let _ = to_keeper.send(Some((car, reply)));
                let _ = waved.recv_timeout(limit(change == "car gives up"));
                road.cross(car);
                let _ = to_keeper.send(None);
            });
        }
        drop(to_keeper);
        let mut queues: [Vec<Call>; 2] = Default::default();
        let (mut flow, mut on) = (Way::East as usize, 0);
        'select: loop {
            let open = [0, 1].map(|way| match way == flow {
                true => change == "no count" || queues[1 - way].is_empty(),
                false => on == 0,
            });
            let way = loop {
                let ready = |&way: &usize| open[way] && !queues[way].is_empty();
                if let Some(way) = (0..2).find(ready) {
                    break way;
                }
                match calls
                    .recv_timeout(limit(matches!(change, "wakes" | "quits")))
                {
                    Ok(Some(call)) => {
                        queues[road.heading(call.0) as usize].push(call);
                        if change != "fresh guards" {
                            continue;
                        }
                    }
                    Ok(None) if change == "ends when empty" && on == 1 => {
                        return;
                    }
                    Ok(None) => on -= 1,
                    Err(why) if why.is_timeout() && change == "wakes" => {}
                    Err(_) if change == "never ends" => hang(),
                    Err(_) => return,
                }
                continue 'select;
            };
            let last = queues[way].len() - 1;
            let (car, reply) = queues[way]
                .remove(if change == "last in first out" { last } else { 0 });
            if change == "frees early" {
                let _ = reply.send(());
                thread::sleep(SECOND / 4);
            }
            road.wave_on(car);
            if change == "never frees" {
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
    const ORDER: &str = "Ada:   waves on 3 5 1 4 2";
    const SLOW: &str = "six seconds pass";
    verdicts! {
        judge(solution::bridge) => RIGHT;
        judge(on_channels::bridge) => RIGHT;
        judge(|road| port(road, "unchanged")) => RIGHT;
        judge(|_| ()) => WRONG "already returned";
        judge(|road| road.approach(0)) => WRONG "car 0 is not in 1..=2";
        judge(|road| port(road, "no count")) => WRONG "Yours: waves on 4";
        judge(|road| port(road, "fresh guards")) => WRONG STALE;
        judge(|road| port(road, "wakes")) => WRONG STALE;
        judge(|road| port(road, "quits")) => WRONG SLOW;
        judge(|road| port(road, "car gives up")) => WRONG SLOW;
        judge(|road| port(road, "last in first out")) => WRONG ORDER;
        judge(|road| port(road, "frees early")) => WRONG "crosses before";
        judge(|road| port(road, "never frees")) => WRONG "does not cross";
        judge(|road| port(road, "ends when empty")) => WRONG "1 leaves\n";
        judge(|road| port(road, "never ends")) => NO_ANSWER "the scene ends";
    }
}
