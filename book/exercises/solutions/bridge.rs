//! A solution of `bridge`, on the `rendezvous` module.

use exercises::bridge::Road;
use exercises::bridge::Way::{East, West};
use lamport_rendezvous::rendezvous::*;

entries! {
    struct Keeper {
        go_east: Entry<usize>,
        go_west: Entry<usize>,
        leave: Entry,
    }
}

pub fn bridge(road: &Road) {
    let keeper = &Task::<Keeper>::new("keeper");
    master(|m| {
        m.start(keeper, |me| {
            let (mut flow, mut on) = (East, 0);
            loop {
                select! {
                    when (flow == East && me.go_west.count() == 0)
                        || (flow == West && on == 0) =>
                    accept(me.go_east) do |car| {
                        road.wave_on(car);
                        Ok(())
                    } then { (flow, on) = (East, on + 1) }
                    or when (flow == West && me.go_east.count() == 0)
                        || (flow == East && on == 0) =>
                    accept(me.go_west) do |car| {
                        road.wave_on(car);
                        Ok(())
                    } then { (flow, on) = (West, on + 1) }
                    or accept(me.leave) then { on -= 1 }
                    or terminate
                }?;
            }
        });
        for car in 1..=road.cars() {
            m.spawn(format!("driver {car}"), move || {
                road.approach(car);
                match road.heading(car) {
                    East => keeper.go_east.call(car)?,
                    West => keeper.go_west.call(car)?,
                }
                road.cross(car);
                keeper.leave.call(())
            });
        }
        Ok(())
    })
    .expect("no task fails");
}
