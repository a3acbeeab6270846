//! How the `rendezvous` module writes each construct of the phrasebook. An
//! anchor has the name of the page that shows it. The example `phrase` runs the
//! public tests, for the pages' timelines.

use std::time::Duration;

use lamport_rendezvous::rendezvous::*;

const LIMIT: Duration = Duration::from_millis(20);

entries! {
    struct Shelf { take: Entry, put: Entry }
    struct Desk { ask: Entry, later: Entry }
}

fn until_queued<A: Send + 'static>(entry: &Entry<A>, calls: usize) {
    while entry.count() < calls {
        delay(Duration::from_millis(1)).unwrap();
    }
}

#[cfg_attr(test, test)]
pub fn a_bodyless_accept_meets_its_call() -> Result<(), Error> {
    master(|m| {
        // ANCHOR: bodyless_accept
        let server = Task::<Entry>::new("server");
        m.start(&server, |ring| ring.accept());
        server.call(())?;
        // ANCHOR_END: bodyless_accept
        Ok(())
    })
}

#[cfg_attr(test, test)]
pub fn a_body_returns_the_reply() -> Result<(), Error> {
    master(|m| {
        // ANCHOR: accept_body
        let server = Task::<Entry<u32, u32>>::new("server");
        m.start(&server, |square| square.accept_do(|n| Ok(n * n)));
        assert_eq!(server.call(3)?, 9);
        // ANCHOR_END: accept_body
        Ok(())
    })
}

#[test]
fn a_queue_is_counted_and_left() -> Result<(), Error> {
    let serve = Task::<Entry<u32>>::new("server");
    master(|m| {
        for id in 1..=8 {
            let serve = &serve;
            m.spawn(id, move || serve.call(id));
        }
        until_queued(&serve, 8);
        // ANCHOR: entry_queue
        assert_eq!(serve.call_timeout(9, LIMIT)?, Timed::Withdrawn(9));
        assert_eq!(serve.count(), 8);
        // ANCHOR_END: entry_queue
        m.start(&serve, |me| (1..=8).try_for_each(|_| me.accept()));
        Ok(())
    })
}

#[cfg_attr(test, test)]
pub fn a_guard_holds_take_back_until_put() -> Result<(), Error> {
    let shelf = Task::<Shelf>::new("shelf");
    let mut stocks = vec![];
    master(|m| {
        m.start(&shelf, |me| {
            let mut stock = 0;
            for _turn in 1..=2 {
                // ANCHOR: guards
                select! {
                    when stock > 0 => accept(me.take) then { stock -= 1 }
                    or accept(me.put) then { stock += 1 }
                }?;
                // ANCHOR_END: guards
                stocks.push(stock);
            }
            Ok(())
        });
        m.spawn("customer", || shelf.take.call(()));
        until_queued(&shelf.take, 1);
        shelf.put.call(())
    })?;
    assert_eq!(stocks, [1, 0]);
    Ok(())
}

#[test]
fn a_select_with_every_guard_closed_is_an_error() -> Result<(), Error> {
    let (stock, room) = (0, 0);
    master(|m| {
        m.start(&Task::<Shelf>::new("shelf"), |me| {
            // ANCHOR: all_closed
            let outcome = select! {
                when stock > 0 => accept(me.take)
                or when room > 0 => accept(me.put)
            };
            assert!(matches!(outcome, Err(Error::Program(_))));
            // ANCHOR_END: all_closed
            Ok(())
        });
        Ok(())
    })
}

#[test]
fn the_first_alternative_in_the_text_wins() -> Result<(), Error> {
    entries! {
        struct Server { a: Entry, b: Entry }
    }
    let server = Task::<Server>::new("server");
    master(|m| {
        for entry in [&server.b, &server.a] {
            (0..4).for_each(|_| m.spawn("caller", || entry.call(())));
            until_queued(entry, 4);
        }
        m.start(&server, |me| {
            let mut served = String::new();
            // ANCHOR: several_ready
            for _turn in 1..=8 {
                select! {
                    accept(me.a) then { served.push('A') }
                    or accept(me.b) then { served.push('B') }
                }?;
            }
            assert_eq!(served, "AAAABBBB");
            // ANCHOR_END: several_ready
            Ok(())
        });
        Ok(())
    })
}

#[test]
fn calls_of_a_shut_office_are_withdrawn() -> Result<(), Error> {
    let buy = Task::<Entry<u32>>::new("office");
    // ANCHOR: timed_call
    assert_eq!(buy.try_call(1)?, Timed::Withdrawn(1));
    assert_eq!(buy.call_timeout(1, LIMIT)?, Timed::Withdrawn(1));
    // ANCHOR_END: timed_call
    Ok(())
}

#[cfg_attr(test, test)]
pub fn a_server_with_no_caller_stops_waiting() -> Result<(), Error> {
    let mut missed = 0;
    master(|m| {
        m.start(&Task::<Entry>::new("server"), |ping| {
            // ANCHOR: delay_else
            select! { accept(ping) or delay(LIMIT) then { missed += 1 } }?;
            select! { accept(ping) else { missed += 1 } }?;
            // ANCHOR_END: delay_else
            Ok(())
        });
        Ok(())
    })?;
    assert_eq!(missed, 2);
    Ok(())
}

#[cfg_attr(test, test)]
pub fn a_shelf_ends_after_its_last_client() -> Result<(), Error> {
    const ROOM: u32 = 4;
    let (shelf, mut stock) = (Task::<Shelf>::new("shelf"), 0);
    master(|m| {
        m.start(&shelf, |me| {
            // ANCHOR: terminate
            loop {
                select! {
                    when stock < ROOM => accept(me.put) then { stock += 1 }
                    or when stock > 0 => accept(me.take) then { stock -= 1 }
                    or terminate
                }?;
            }
            // ANCHOR_END: terminate
        });
        m.spawn("supplier", || (0..3).try_for_each(|_| shelf.put.call(())));
        m.spawn("customer", || {
            for _item in 1..=3 {
                delay(Duration::from_millis(5))?;
                shelf.take.call(())?;
            }
            Ok(())
        });
        Ok(())
    })?;
    assert_eq!(stock, 0);
    Ok(())
}

#[test]
fn a_master_waits_and_returns_the_failure() {
    let mut finished = false;
    // ANCHOR: masters
    let outcome = master(|m| {
        m.spawn("faulty", || raise("out of order"));
        m.spawn("slow", || {
            delay(LIMIT)?;
            finished = true;
            Ok(())
        });
        Ok(())
    });
    assert!(finished);
    assert_eq!(outcome, Err(Error::Failed("out of order".into())));
    // ANCHOR_END: masters
}

#[cfg_attr(test, test)]
pub fn a_call_requeued_with_abort_leaves_with_its_caller() -> Result<(), Error>
{
    let (desk, client) = (Task::<Desk>::new("desk"), Task::<()>::new("client"));
    master(|m| {
        // ANCHOR: requeue_abort
        m.start(&client, |()| desk.ask.call(()));
        m.start(&desk, |me| {
            me.ask.accept_do(|()| me.later.requeue_with_abort(()))?;
            assert_eq!(me.later.count(), 1);
            abort(&client)?;
            assert_eq!(me.later.count(), 0);
            Ok(())
        });
        // ANCHOR_END: requeue_abort
        Ok(())
    })
}

#[cfg_attr(test, test)]
pub fn a_call_of_an_ended_task_is_an_error() -> Result<(), Error> {
    let server = Task::<Entry>::new("server");
    master(|m| {
        // ANCHOR: finished_task
        m.start(&server, |ask| ask.accept());
        assert_eq!(server.call(()), Ok(()));
        assert!(matches!(server.call(()), Err(Error::Ended(_))));
        // ANCHOR_END: finished_task
        Ok(())
    })
}

#[test]
fn a_failure_in_a_body_reaches_both_sides() -> Result<(), Error> {
    let bank = Task::<Entry<u32>>::new("bank");
    let refused = Err(Error::Failed("not enough money".into()));
    master(|m| {
        // ANCHOR: exception
        m.start(&bank, |withdraw| {
            let outcome = withdraw.accept_do(|_| raise("not enough money"));
            assert_eq!(outcome, refused);
            Ok(())
        });
        assert_eq!(bank.call(50), refused);
        // ANCHOR_END: exception
        Ok(())
    })
}

#[test]
fn an_overflow_is_raised_by_hand() {
    let clock = Task::<Entry<i8, i8>>::new("clock");
    let outcome = master(|m| {
        m.start(&clock, |tick| {
            // ANCHOR: overflow
            tick.accept_do(|stamp| match stamp.checked_add(1) {
                Some(next) => Ok(next),
                None => raise("no stamp left"),
            })
            // ANCHOR_END: overflow
        });
        clock.call(127)
    });
    assert_eq!(outcome, Err(Error::Failed("no stamp left".into())));
}

#[cfg_attr(test, test)]
pub fn a_newcomer_cannot_overtake_at_a_barrier() -> Result<(), Error> {
    // ANCHOR: protected_entry
    let shelf = Protected::<Entry, u32>::new("shelf", 0, |stock, take| {
        take.when(*stock > 0, |()| {
            *stock -= 1;
            Ok(())
        });
    });
    // ANCHOR_END: protected_entry
    master(|m| {
        m.spawn("waiter", || shelf.call(()));
        until_queued(&shelf, 1);
        shelf.procedure(|stock| *stock += 1);
        assert_eq!(shelf.try_call(())?, Timed::Withdrawn(()));
        Ok(())
    })
}

#[test]
fn a_family_is_an_array_of_entries() -> Result<(), Error> {
    let (mut done, mut order) = ([false; 3], vec![]);
    master(|m| {
        // ANCHOR: entry_family
        let judge = Task::<[Entry; 3]>::new("judge");
        m.start(&judge, |finish| {
            for _place in 1..=3 {
                let who = select! {
                    when !done[0] => accept(finish[0]) then { 0 }
                    or when !done[1] => accept(finish[1]) then { 1 }
                    or when !done[2] => accept(finish[2]) then { 2 }
                }?;
                done[who] = true;
                order.push(who);
            }
            Ok(())
        });
        // ANCHOR_END: entry_family
        [1, 2, 0].into_iter().try_for_each(|lane| judge[lane].call(()))
    })?;
    assert_eq!(order, [1, 2, 0]);
    Ok(())
}

#[cfg_attr(test, test)]
pub fn a_failure_in_an_inner_body_reaches_all_three() -> Result<(), Error> {
    entries! {
        struct Broker { sell: Entry<u32>, buy: Entry<u32> }
    }
    let broker = Task::<Broker>::new("broker");
    let (mut sold, mut bought) = (Ok(()), Ok(()));
    let brokered = master(|m| {
        m.start(&broker, |me| {
            // ANCHOR: nested_accept
            me.sell.accept_do(|price| {
                me.buy.accept_do(|offer| {
                    if offer < price { raise("too low") } else { Ok(()) }
                })?;
                Ok(())
            })
            // ANCHOR_END: nested_accept
        });
        m.spawn("buyer", || {
            bought = broker.buy.call(8);
            Ok(())
        });
        sold = broker.sell.call(10);
        Ok(())
    });
    for outcome in [sold, bought, brokered] {
        assert_eq!(outcome, Err(Error::Failed("too low".into())));
    }
    Ok(())
}

#[cfg_attr(test, test)]
pub fn a_trigger_ends_endless_work() -> Result<(), Error> {
    let alarm = Task::<Entry>::new("alarm");
    master(|m| {
        m.start(&alarm, |ring| {
            delay(Duration::from_millis(50))?;
            ring.accept()
        });
        // ANCHOR: then_abort
        let how = select! {
            call(alarm, ()) then { "the work is abandoned" }
            then abort {
                loop {
                    delay(Duration::from_millis(20))?;
                    println!("some work is done");
                }
            }
        }?;
        // ANCHOR_END: then_abort
        assert_eq!(how, "the work is abandoned");
        Ok(())
    })
}

#[test]
fn a_function_reads_what_a_procedure_wrote() {
    struct Bank {
        current: u32,
        savings: u32,
    }
    let opening = Bank { current: 1000, savings: 0 };
    let bank = Protected::<(), _>::new("bank", opening, |_, _| {});
    // ANCHOR: protected_function
    bank.procedure(|bank| {
        bank.current -= 1;
        bank.savings += 1;
    });
    assert_eq!(bank.function(|bank| bank.current + bank.savings), 1000);
    // ANCHOR_END: protected_function
    assert_eq!(bank.function(|bank| bank.savings), 1);
}

#[test]
fn a_first_call_waits_for_the_setting_up() {
    let open = |port| if port == 0 { raise("no such port") } else { Ok(port) };
    // ANCHOR: activation
    let server = Task::<Entry>::new("server");
    let outcome = master(|m| {
        m.start(&server, |up| {
            let _socket = open(0)?;
            up.accept()
        });
        assert!(matches!(server.call(()), Err(Error::Ended(_))));
        Ok(())
    });
    assert_eq!(outcome, Err(Error::Failed("no such port".into())));
    // ANCHOR_END: activation
}
