//! All at once: a plain, a timed and a conditional call go from a task to a
//! protected object, and back to the task.

use super::*;

entries! {
    struct Clerk { ask: Entry<u32>, finish: Entry<u32> }
}

/// Returns how many calls were served. The conditional one never is: if it
/// comes back to the clerk, the clerk is busy bringing it.
fn crowd() -> Result<usize, Error> {
    let clerk = Task::<Clerk>::new("clerk");
    let back = clerk.clone();
    let hall =
        Protected::<Entry<u32>, _>::new("hall", false, move |open, me| {
            me.when(*open, |call| back.finish.requeue_with_abort(call));
        });
    let (mut finished, served) = (vec![], Mutex::new(vec![]));
    let note = |call, outcome| {
        match outcome {
            Timed::Served(()) => served.lock().push(call),
            Timed::Withdrawn(arguments) => assert_eq!(arguments, call),
        }
        Ok(())
    };
    master(|m| {
        m.start(&clerk, |me| {
            loop {
                select! {
                    accept(me.finish) do |call| {
                        finished.push(call);
                        Ok(())
                    }
                    or accept(me.ask) do |call| { hall.requeue_with_abort(call) }
                    or terminate
                }?;
            }
        });
        m.spawn("plain", || note(1, Timed::Served(clerk.ask.call(1)?)));
        m.spawn("timed", || note(2, clerk.ask.call_timeout(2, LIMIT)?));
        m.spawn("conditional", || note(3, clerk.ask.try_call(3)?));
        hall.procedure(|open| *open = true);
        Ok(())
    })?;
    let mut served = served.into_inner();
    served.sort();
    finished.sort();
    assert_eq!(served, finished, "as the callers and the clerk saw it");
    Ok(served.len())
}

#[test]
fn each_call_is_served_once_or_withdrawn() {
    sample(&[1, 2], crowd);
}

#[test]
#[ignore = "slow"]
fn soak() {
    sample_of(20_000, &[1, 2], crowd);
}
