//! `select … then abort`, and time. The scripts have triggering calls.

use crate::stage::*;

/// RM 9.6(21) and A.5.2(39).
#[test]
fn a_delay_is_never_early_and_each_seed_is_new() {
    let start = clock();
    assert_eq!(delay(SHORT).and(delay_until(start)), Ok(()));
    assert!(clock() >= start + SHORT);
    assert_ne!(seed(), seed());
}

/// RM 9.7.2(4, 5).
#[test]
fn a_time_out_is_never_early_and_no_limit_is_too_long() {
    check(|| {
        let (gate, start) = (gate(), clock());
        assert_eq!(gate.call_timeout((), SHORT)?, Withdrawn(()));
        assert!(clock() >= start + SHORT);
        open(&gate)?;
        assert_eq!(gate.call_timeout((), Duration::MAX)?, Served(()));
        Ok(())
    });
}

/// RM 9.7.4(6-10).
#[test]
fn the_first_to_end_wins_and_a_failure_passes_through() {
    check(|| {
        let race = |limit, work: fn() -> Outcome| {
            select! {
                delay(limit) then { "trigger" } then abort { work().map(|()| "work") }
            }
        };
        assert_eq!(race(LONG, || Ok(())), Ok("work"));
        assert_eq!(race(LONG, || raise("no")), raise("no"));
        assert_eq!(race(Duration::ZERO, || raise("it began")), Ok("trigger"));
        assert_eq!(
            race(SHORT, || loop {
                delay(LONG).ok();
            }),
            Ok("trigger")
        );
        Ok(())
    });
}

/// RM 9.7.4(9) and 9.8(4). Only what the work began ends with it.
#[test]
fn an_outer_trigger_ends_inner_parts_their_calls_and_their_tasks() {
    check(|| {
        let [outer, inner, shut] = &[(); 3].map(|()| gate());
        let spared = Task::<Entry>::new("spared");
        master(|m| {
            m.start(&spared, server);
            let work = || {
                master(|m| {
                    queue(m, shut, || shut.call(()));
                    m.spawn("opener", || open(outer));
                    delay(LONG)
                })
            };
            let how = select! {
                call(outer, ()) then |()| { "outer" }
                then abort {
                    select! { call(inner, ()) then abort { work() } }?;
                    raise("went on")
                }
            }?;
            assert_eq!((how, inner.count(), shut.count()), ("outer", 0, 0));
            spared.call(())
        })
    });
}

/// RM 9.7.4(9).
#[test]
fn an_inner_trigger_leaves_the_outer_work_alone() {
    check(|| {
        let work = || select! { delay(SHORT) then abort { delay(LONG) } };
        select! {
            delay(LONG) then { raise("outer")? }
            then abort { work().and(delay(SHORT)) }
        }
    });
}
