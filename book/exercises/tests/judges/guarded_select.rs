use std::time::Duration;

use crossbeam_channel::{
    Receiver, RecvError, RecvTimeoutError, Select, bounded,
};
use exercises::guarded_select::{Entries, Room, accept, judge};

use crate::{SECOND, at_once, hang, no_answer, poll, right, says, wrong};

#[path = "../../solutions/guarded_select.rs"]
mod solution;

fn all(on: &Entries) -> [&Receiver<()>; 4] {
    [&on.start_read, &on.end_read, &on.start_write, &on.end_write]
}

/// Takes a call of one of the entries that are `open`, and returns its number.
fn take(
    on: &Entries,
    open: impl Fn(usize) -> bool,
) -> Result<usize, RecvError> {
    let open: Vec<_> = (0..4).filter(|&entry| open(entry)).collect();
    let mut select = Select::new_biased();
    for &entry in &open {
        select.recv(all(on)[entry]);
    }
    let chosen = select.select();
    let entry = open[chosen.index()];
    chosen.recv(all(on)[entry]).map(|()| entry)
}

fn built(room: &mut Room, on: &Entries) -> Result<(), RecvError> {
    let entry = take(on, |entry| accept(*room, entry).is_some())?;
    *room = accept(*room, entry).unwrap();
    Ok(())
}

/// `built`, but `None` if nobody calls within `limit`.
fn timed(
    room: &mut Room,
    on: &Entries,
    limit: Duration,
) -> Option<Result<(), RecvError>> {
    let open: Vec<_> = (0..4).filter(|&e| accept(*room, e).is_some()).collect();
    let mut select = Select::new();
    for &entry in &open {
        select.recv(all(on)[entry]);
    }
    let chosen = select.select_timeout(limit).ok()?;
    let entry = open[chosen.index()];
    Some(
        chosen
            .recv(all(on)[entry])
            .map(|()| *room = accept(*room, entry).unwrap()),
    )
}

/// Gives each open entry `each` to itself, in turn.
fn in_turn(
    room: &mut Room,
    on: &Entries,
    each: Duration,
) -> Option<Result<(), RecvError>> {
    (0..4).find_map(|entry| {
        let next = accept(*room, entry)?;
        match all(on)[entry].recv_timeout(each) {
            Err(RecvTimeoutError::Timeout) => None,
            call => Some(call.map(|()| *room = next).or(Err(RecvError))),
        }
    })
}

#[test]
fn right_answers_pass() {
    at_once(&[
        || says(&judge(solution::select).unwrap(), &["5 states", "Not judged"]),
        || right(judge(built)),
        // One look before it blocks.
        || {
            right(judge(|room, on| {
                timed(room, on, Duration::ZERO)
                    .unwrap_or_else(|| built(room, on))
            }))
        },
        // As on a busy machine.
        || {
            right(judge(|room, on| {
                std::thread::sleep(SECOND / 50);
                built(room, on)
            }));
        },
    ]);
}

#[test]
fn a_select_that_polls_or_gives_up_fails() {
    at_once(&[
        || {
            let verdict =
                judge(|room, on| poll(|| timed(room, on, Duration::ZERO)));
            wrong(verdict, &["not blocked on all", "poll"]);
        },
        || {
            let verdict =
                judge(|room, on| poll(|| in_turn(room, on, SECOND / 100)));
            wrong(verdict, &["not blocked on all", "poll"]);
        },
        || {
            let verdict =
                judge(|room, on| timed(room, on, SECOND).unwrap_or(Ok(())));
            wrong(verdict, &["without taking a call"]);
        },
        || {
            let verdict = judge(|room, on| {
                timed(room, on, 3 * SECOND).unwrap_or(Err(RecvError))
            });
            wrong(verdict, &["without taking a call"]);
        },
        || {
            let verdict = judge(|room, on| {
                on.start_read.recv()?;
                room.readers += 1;
                Ok(())
            });
            wrong(verdict, &["start_read, start_write", "leave an entry out"]);
        },
        || no_answer(judge(|_, _| hang()), &["has not returned"]),
    ]);
}

#[test]
fn overlapping_readers_starve_a_writer() {
    let channels = [(); 4].map(|()| bounded(1));
    let [start_read, end_read, start_write, end_write] =
        channels.clone().map(|(_, calls)| calls);
    let on = Entries { start_read, end_read, start_write, end_write };
    let mut room = Room { readers: 1, writing: false };
    channels[2].0.send(()).unwrap();
    for entry in [0, 1].repeat(100) {
        channels[entry].0.send(()).unwrap();
        solution::select(&mut room, &on).unwrap();
    }
    assert_eq!(on.start_write.len(), 1);
}

#[test]
fn a_test_inside_the_arm_fails() {
    let returns = judge(|room, on| {
        *room = accept(*room, take(on, |_| true)?).unwrap_or(*room);
        Ok(())
    });
    wrong(returns, &["end_read, whose guard is closed"]);
    let tries_again = judge(|room, on| {
        loop {
            if let Some(next) = accept(*room, take(on, |_| true)?) {
                *room = next;
                return Ok(());
            }
        }
    });
    wrong(tries_again, &["end_read, whose guard is closed"]);
}

#[test]
fn a_fourth_reader_fails() {
    let verdict = judge(|room, on| {
        let open = |entry| match entry {
            0 => !room.writing,
            _ => accept(*room, entry).is_some(),
        };
        *room = accept(*room, take(on, open)?).unwrap_or(*room);
        Ok(())
    });
    let calls = "After start_read, start_read, start_read:";
    wrong(verdict, &[calls, "start_read, whose guard is closed"]);
}

#[test]
fn a_select_must_wait_and_must_terminate() {
    wrong(judge(|_, _| Ok(())), &["without taking a call"]);
    wrong(judge(|room, on| built(room, on).or(Ok(()))), &["or terminate"]);
    wrong(judge(|room, on| built(room, on).and(Err(RecvError))), &["`Err`"]);
    wrong(judge(|_, _| todo!()), &["At the start", "Your select panicked"]);
}

#[test]
fn the_last_writer_would_end_a_room_whose_clients_held_different_entries() {
    let (readers, start_read) = bounded(0);
    let [end_read, start_write, end_write] = [(); 3].map(|()| bounded(0).1);
    let on = Entries { start_read, end_read, start_write, end_write };
    assert_eq!(solution::select(&mut Room::default(), &on), Err(RecvError));
    drop(readers);
}
