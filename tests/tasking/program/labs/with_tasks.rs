//! Labs whose servers are tasks.

use lamport_rendezvous::rendezvous::*;

use super::repeat;
use crate::known::{Outcome, ms};

entries! {
    struct Fork { take: Entry, put: Entry }
    struct Shop { enter: Entry<(), bool>, next: Entry, sit: Entry }
    struct Table { offer: Entry<usize>, take: [Entry; 3], done: Entry }
    struct Station { token: Entry, send: Entry }
}

/// The bug: the last takes the left fork first too. A clock goes on regardless.
pub fn philosophers(has_bug: bool) -> Outcome {
    let forks = &[1, 2, 3].map(|n| Task::<Fork>::new(format!("fork {n}")));
    master(|m| {
        for (seat, fork) in forks.iter().enumerate() {
            m.start(fork, |me| {
                loop {
                    me.take.accept()?;
                    me.put.accept()?;
                }
            });
            let mut mine = [seat, (seat + 1) % 3];
            if !has_bug {
                mine.sort();
            }
            repeat(
                m,
                format!("philosopher {}", seat + 1),
                100 + 13 * seat as u64,
                move || {
                    mine.iter().try_for_each(|&n| forks[n].take.call(()))?;
                    mine.iter().try_for_each(|&n| forks[n].put.call(()))
                },
            );
        }
        repeat(m, "clock", 1000, || Ok(()));
        Ok(())
    })
}

/// The bug: a customer who is turned away is counted as waiting all the same.
pub fn barber(has_bug: bool) -> Outcome {
    let shop = &Task::<Shop>::new("shop");
    master(|m| {
        m.start(shop, move |me| {
            let mut waiting = 0;
            loop {
                select! {
                    accept(me.enter) do {
                        let has_room = waiting < 1;
                        waiting += u32::from(has_room || has_bug);
                        Ok(has_room)
                    }
                    or when waiting > 0 => accept(me.next) then {
                        me.sit.accept()?;
                        waiting -= 1;
                    }
                }?;
            }
        });
        repeat(m, "barber", 30, || shop.next.call(()));
        for pause in [20, 50] {
            repeat(m, "customer", pause, || {
                if shop.enter.call(())? { shop.sit.call(()) } else { Ok(()) }
            });
        }
        repeat(m, "radio", 100, || Ok(()));
        Ok(())
    })
}

/// The bug: the agent counts to two, so the third smoker is never supplied.
pub fn smokers(has_bug: bool) -> Outcome {
    let table = &Task::<Table>::new("table");
    master(|m| {
        m.start(table, |me| {
            loop {
                let mut lacking = 0;
                me.offer.accept_do(|it| {
                    lacking = it;
                    Ok(())
                })?;
                me.take[lacking].accept()?;
                me.done.accept()?;
            }
        });
        let mut turn = 0;
        repeat(m, "agent", 10, move || {
            turn = (turn + 1) % if has_bug { 2 } else { 3 };
            table.offer.call(turn)
        });
        for (has, name) in
            ["tobacco", "paper", "matches"].into_iter().enumerate()
        {
            repeat(m, name, 5, move || {
                table.take[has].call(())?;
                delay(ms(20))?;
                table.done.call(())
            });
        }
        Ok(())
    })
}

/// The bug: a station whose neighbour is slow to take the token drops it.
pub fn token_ring(has_bug: bool) -> Outcome {
    let stations =
        &[1, 2].map(|n| Task::<Station>::new(format!("station {n}")));
    master(|m| {
        for (index, station) in stations.iter().enumerate() {
            let next = &stations[1 - index].token;
            m.start(station, move |me| {
                loop {
                    me.token.accept()?;
                    select! { accept(me.send) or delay(ms(10)) }?;
                    while next.call_timeout((), ms(50))? != Timed::Served(())
                        && !has_bug
                    {}
                }
            });
            repeat(m, "sender", 25, move || station.send.call(()));
        }
        repeat(m, "monitor", 100, || Ok(()));
        stations[0].token.call(())
    })
}
