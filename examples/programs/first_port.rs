//! Three savers pay into an account, and the main program spends
//! the money: original/starter/first_port.adb on the module.

use lamport_rendezvous::rendezvous::*;

// ANCHOR: entries
entries! {
    struct Account {
        pay: Entry<u32>,
        spend: Entry<u32, u32>,
    }

    struct Saver {
        start: Entry<u32>,
    }

    struct Tally {
        wait_for_all: Entry,
    }
}
// ANCHOR_END: entries

// ANCHOR: objects
fn main() -> Result<(), Error> {
    let account = &Task::<Account>::new("account");
    let savers: &Vec<Task<Saver>> =
        &(1..=3).map(|i| Task::new(format!("saver {i}"))).collect();

    let tally = &Protected::<Tally, u32>::new("tally", 0, |n, me| {
        me.wait_for_all.when(*n == 3, |()| {
            println!("savers finished: {n}");
            Ok(())
        });
    });
    let finish = || tally.procedure(|n| *n += 1);
    // ANCHOR_END: objects

    // ANCHOR: account
    master(|m| {
        m.start(account, move |me| {
            let mut balance = 0;
            loop {
                select! {
                    accept(me.pay) do |amount| {
                        balance += amount;
                        Ok(())
                    }
                    or when balance >= 50 =>
                        accept(me.spend) do |amount| {
                            balance -= amount;
                            Ok(balance)
                        }
                    or terminate
                }?;
            }
        });
        // ANCHOR_END: account

        // ANCHOR: saver
        for saver in savers {
            m.start(saver, move |me| {
                let mut mine = 0;
                me.start.accept_do(|amount| {
                    mine = amount;
                    Ok(())
                })?;
                account.pay.call(mine)?;
                finish();
                Ok(())
            });
        }
        // ANCHOR_END: saver

        // ANCHOR: main
        for (i, saver) in (1..).zip(savers) {
            saver.start.call(10 * i)?;
        }
        tally.wait_for_all.call(())?;
        let left = account.spend.call(45)?;
        println!("left: {left}");
        Ok(())
    })
}
// ANCHOR_END: main
