//! A time limit against whoever would serve the call. `requeues.rs` has one
//! against a barrier that opens.

use super::Timed::{Served, Withdrawn};
use super::*;

#[test]
fn a_time_out_against_an_accept() {
    exhaust(&[(Served(14), Some(7)), (Withdrawn(7), None)], || {
        let (task, mut taken) = (Task::<Entry<u32, u32>>::new("task"), None);
        let call = master(|m| {
            m.start(&task, |me| {
                select! {
                    accept(me) do |x| { Ok(2 * *taken.insert(x)) }
                    or terminate
                }
            });
            task.call_timeout(7, LIMIT)
        })?;
        Ok((call, taken))
    });
}

#[test]
fn a_conditional_call_against_an_accept() {
    exhaust(&[(Served(()), 1), (Withdrawn(()), 0)], || {
        let (task, mut served) = (Task::<Entry>::new("task"), 0);
        let call = master(|m| {
            m.start(&task, |me| serve(&me, &mut served));
            task.try_call(())
        })?;
        Ok((call, served))
    });
}

#[test]
fn a_delay_alternative_against_a_call() {
    exhaust(&[(Ok(()), "accept"), (ended("task"), "delay")], || {
        let (task, mut chosen) = (Task::<Entry>::new("task"), "");
        let call = master(|m| {
            m.start(&task, |me| {
                select! {
                    accept(me) then { chosen = "accept" }
                    or delay(LIMIT) then { chosen = "delay" }
                }
            });
            Ok(task.call(()))
        })?;
        Ok((call, chosen))
    });
}

/// The first call may leave a ring or an expired timer behind.
#[test]
fn a_time_out_does_not_reach_the_next_call() {
    sample(&[(Served(()), 2), (Withdrawn(()), 1)], || {
        let (task, mut served) = (Task::<Entry>::new("task"), 0);
        let first = master(|m| {
            m.start(&task, |me| serve(&me, &mut served));
            let first = task.call_timeout((), LIMIT);
            task.call(()).and(first)
        })?;
        Ok((first, served))
    });
}

/// Only the withdrawal can open `second` for a watcher that came too early.
#[test]
fn a_withdrawal_against_a_barrier_that_reads_the_count() {
    sample(&[Withdrawn(())], || {
        let room = Protected::<Two, ()>::new("room", (), |(), me| {
            me.second.when(me.first.count() == 0, Ok);
        });
        master(|m| {
            m.spawn("watcher", || room.second.call(()));
            room.first.call_timeout((), LIMIT)
        })
    });
}
