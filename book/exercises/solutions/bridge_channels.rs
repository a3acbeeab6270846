//! A solution of `bridge`, on plain channels.

use std::thread;

use crossbeam_channel::{Receiver, Sender, bounded, never, select, unbounded};
use exercises::bridge::Road;
use exercises::bridge::Way::{East, West};

/// A car, and the channel on which it is held.
type Call = (usize, Sender<()>);

pub fn bridge(road: &Road) {
    // Buffered, so that `len` is Ada's 'Count.
    let (go_east, east) = unbounded();
    let (go_west, west) = unbounded();
    let (leave, left) = bounded(0);
    thread::scope(|scope| {
        scope.spawn(|| keeper(road, &east, &west, &left));
        for car in 1..=road.cars() {
            let go = match road.heading(car) {
                East => &go_east,
                West => &go_west,
            };
            let leave = leave.clone();
            scope.spawn(move || {
                let (reply, waved) = bounded(1);
                road.approach(car);
                go.send((car, reply)).unwrap();
                waved.recv().unwrap();
                road.cross(car);
                leave.send(()).unwrap();
            });
        }
        drop(leave);
    });
}

fn keeper(
    road: &Road,
    east: &Receiver<Call>,
    west: &Receiver<Call>,
    left: &Receiver<()>,
) {
    let (mut flow, mut on) = (East, 0);
    let closed = never();
    loop {
        let east_open =
            (flow == East && west.is_empty()) || (flow == West && on == 0);
        let west_open =
            (flow == West && east.is_empty()) || (flow == East && on == 0);
        let east = if east_open { east } else { &closed };
        let west = if west_open { west } else { &closed };
        let (way, call) = select! {
            recv(east) -> call => (East, call),
            recv(west) -> call => (West, call),
            recv(left) -> call => match call {
                Ok(()) => {
                    on -= 1;
                    continue;
                }
                // Every driver has ended: Ada's `terminate`.
                Err(_) => return,
            },
        };
        let (car, reply) = call.unwrap();
        road.wave_on(car);
        reply.send(()).unwrap();
        (flow, on) = (way, on + 1);
    }
}
