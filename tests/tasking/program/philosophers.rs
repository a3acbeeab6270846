//! The dining philosophers, of any size. The benchmark explores them too.

use lamport_rendezvous::rendezvous::*;

entries! {
    struct Fork { pick_up: Entry, put_down: Entry }
}

pub fn dine(
    seats: usize,
    meals: usize,
    lower_first: bool,
) -> Result<(), Error> {
    let forks = &Vec::from_iter(
        (0..seats).map(|n| Task::<Fork>::new(format!("fork {n}"))),
    );
    master(|m| {
        for (seat, fork) in forks.iter().enumerate() {
            m.start(fork, |me| {
                loop {
                    select! { accept(me.pick_up) or terminate }?;
                    me.put_down.accept()?;
                }
            });
            let mut mine = [seat, (seat + 1) % seats];
            if lower_first {
                mine.sort();
            }
            m.spawn("philosopher", move || {
                for _ in 0..meals {
                    mine.iter().try_for_each(|&n| forks[n].pick_up.call(()))?;
                    mine.iter()
                        .try_for_each(|&n| forks[n].put_down.call(()))?;
                }
                Ok(())
            });
        }
        Ok(())
    })
}
