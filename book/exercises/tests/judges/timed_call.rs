use std::thread;
use std::time::Duration;

use crossbeam_channel::SendTimeoutError::{Disconnected, Timeout};
use crossbeam_channel::{Sender, after, bounded, select};
use exercises::timed_call::{Call, judge};

use crate::{SECOND, at_once, no_answer, poll, right, says, wrong};

#[path = "../../solutions/timed_call.rs"]
mod solution;

fn call(office: &Sender<Call>) -> u32 {
    let (reply, ticket) = bounded(0);
    office.send(Call { reply }).unwrap();
    ticket.recv().unwrap()
}

/// The timed call alone: `None` if it is withdrawn.
fn timed(office: &Sender<Call>, limit: Duration) -> Option<u32> {
    let (reply, ticket) = bounded(1);
    match office.send_timeout(Call { reply }, limit) {
        Ok(()) => Some(ticket.recv().unwrap()),
        Err(Timeout(_)) => None,
        Err(Disconnected(_)) => panic!("ended"),
    }
}

#[test]
fn right_answers_pass() {
    at_once(&[
        || says(&judge(solution::buy).unwrap(), &["12 scenes", "Not judged"]),
        a_select_with_a_timer_passes_however_slowly_it_runs,
        // A slow start makes the withdrawal late.
        || {
            right(judge(|near, far, limit| {
                thread::sleep(SECOND / 4);
                timed(near, limit).unwrap_or_else(|| call(far))
            }));
        },
        || {
            right(judge(|near, far, limit| {
                let buy = || solution::buy(near, far, limit);
                thread::scope(|scope| scope.spawn(buy).join().unwrap())
            }));
        },
    ]);
}

#[test]
fn near_misses_that_take_time_to_show_fail() {
    at_once(&[
        timing_the_reply_too_fails,
        a_reply_that_is_timed_and_given_up_fails,
        timing_the_call_of_far_fails,
        a_call_of_both_offices_fails,
        an_ended_near_is_no_time_out,
        an_ended_far_sells_no_ticket,
        polling_fails,
        || no_answer(judge(|near, _, _| call(near)), &["Near stays shut"]),
        // Goes back to Near.
        || {
            let verdict = judge(|near, far, limit| {
                poll(|| timed(near, limit).or_else(|| timed(far, SECOND)))
            });
            wrong(verdict, &["never makes it again"]);
        },
        || {
            let verdict = judge(|near, far, limit| {
                timed(near, 2 * limit).unwrap_or_else(|| call(far))
            });
            wrong(verdict, &["withdraws the call of Near at the limit"]);
        },
        || {
            let verdict = judge(|near, far, limit| {
                timed(near, limit.min(2 * SECOND)).unwrap_or_else(|| call(far))
            });
            wrong(verdict, &["Ada waits for Near"]);
        },
        // Times Far's reply.
        || {
            let verdict = judge(|near, far, limit| {
                timed(near, limit).unwrap_or_else(|| {
                    let (reply, ticket) = bounded(1);
                    far.send(Call { reply }).unwrap();
                    ticket.recv_timeout(2 * SECOND).unwrap_or(0)
                })
            });
            wrong(verdict, &["sold to nobody"]);
        },
    ]);
}

fn a_call_of_both_offices_fails() {
    let verdict = judge(|near, far, limit| {
        timed(near, limit).unwrap_or_else(|| {
            let (reply, ticket) = bounded(1);
            select! {
                send(near, Call { reply }) -> sent => sent.unwrap(),
                send(far, Call { reply }) -> sent => sent.unwrap(),
            }
            ticket.recv().unwrap()
        })
    });
    wrong(verdict, &["had already called Far"]);
}

fn an_ended_near_is_no_time_out() {
    let verdict = judge(|near, far, limit| {
        let (reply, ticket) = bounded(1);
        if let Err(failed) = near.send_timeout(Call { reply }, limit) {
            far.send(failed.into_inner()).unwrap();
        }
        ticket.recv().unwrap()
    });
    wrong(verdict, &["Near's task ends", "calls Far", "`Tasking_Error`"]);
}

fn an_ended_far_sells_no_ticket() {
    let verdict = judge(|near, far, limit| {
        timed(near, limit).unwrap_or_else(|| {
            let (reply, ticket) = bounded(1);
            far.send(Call { reply }).ok();
            ticket.recv().unwrap_or(0)
        })
    });
    wrong(verdict, &["Far's task ends", "returned 0", "must panic"]);
}

fn polling_fails() {
    let verdict = judge(|near, far, limit| {
        let (timer, (reply, ticket)) = (after(limit), bounded(1));
        poll(|| match near.try_send(Call { reply: reply.clone() }) {
            Ok(()) => Some(ticket.recv().unwrap()),
            Err(refused) if refused.is_disconnected() => panic!("ended"),
            Err(_) => timer.try_recv().ok().map(|_| call(far)),
        })
    });
    wrong(verdict, &["Does it poll?"]);
}

fn a_select_with_a_timer_passes_however_slowly_it_runs() {
    right(judge(|near, far, limit| {
        let (reply, ticket) = bounded(0);
        let timer = after(limit);
        // As on a busy machine: a short limit is over before the call is made.
        thread::sleep(Duration::from_millis(150));
        if timer.try_recv().is_ok() {
            return call(far);
        }
        select! {
            send(near, Call { reply }) -> sent => {
                sent.unwrap();
                ticket.recv().unwrap()
            }
            recv(timer) -> _ => call(far),
        }
    }));
}

fn timing_the_reply_too_fails() {
    let buys_again = judge(|near, far, limit| {
        let (reply, ticket) = bounded(1);
        let sent = near.send_timeout(Call { reply }, limit).ok();
        let got = sent.and_then(|()| ticket.recv_timeout(limit).ok());
        got.unwrap_or_else(|| call(far))
    });
    wrong(buys_again, &["a sale takes", "Two tickets are sold"]);
}

fn a_reply_that_is_timed_and_given_up_fails() {
    let gives_up = judge(|near, far, limit| {
        let (reply, ticket) = bounded(1);
        match near.send_timeout(Call { reply }, limit) {
            Ok(()) => ticket.recv_timeout(limit).unwrap_or(0),
            Err(_) => call(far),
        }
    });
    wrong(gives_up, &["a sale takes", "sold to nobody"]);
}

#[test]
fn a_conditional_call_fails() {
    let verdict = judge(|near, far, _| {
        let (reply, ticket) = bounded(1);
        match near.try_send(Call { reply }) {
            Ok(()) => ticket.recv().unwrap(),
            Err(_) => call(far),
        }
    });
    wrong(verdict, &["Ada waits for Near"]);
}

fn timing_the_call_of_far_fails() {
    let verdict = judge(|near, far, limit| {
        let (reply, ticket) = bounded(1);
        if let Err(late) = near.send_timeout(Call { reply }, limit) {
            far.send_timeout(late.into_inner(), limit).ok();
        }
        ticket.recv().unwrap_or(0)
    });
    wrong(verdict, &["bought no ticket"]);
}

#[test]
fn a_call_that_is_not_withdrawn_fails() {
    let verdict = judge(|near, far, limit| {
        let (near, (reply, ticket)) = (near.clone(), bounded(1));
        thread::spawn(move || near.send(Call { reply }).ok());
        ticket.recv_timeout(limit).unwrap_or_else(|_| call(far))
    });
    wrong(verdict, &["Near stays shut", "still on offer"]);
}

#[test]
fn a_panic_is_reported() {
    wrong(judge(|_, _, _| todo!()), &["`buy` panicked"]);
}
