use std::sync::LazyLock;

use crossbeam_channel::{Receiver, Sender, bounded, unbounded};
use exercises::accept_body::{Call, Shop, judge};

use crate::{SECOND, hang, poll};

#[path = "../../solutions/accept_body.rs"]
mod solution;
use solution::{accept_take, take};

#[derive(Clone, Copy, PartialEq)]
enum Change {
    Unbuffered,
    SharesItsReply,
    TimesTheCall,
    TimesTheReply,
    CallsAgain,
    Polls,
    TriesToReply,
    RepliesEarly,
    RepliesLate,
}
use Change::*;

fn caller(entry: &Sender<Call>, wanted: u32, change: Change) -> u32 {
    static SHARED: LazyLock<(Sender<u32>, Receiver<u32>)> =
        LazyLock::new(unbounded);
    let (reply, answer) = match change {
        SharesItsReply => SHARED.clone(),
        _ => bounded(usize::from(change != Unbuffered)),
    };
    let call = || Call { wanted, reply: reply.clone() };
    match change {
        Polls => poll(|| entry.try_send(call()).ok()),
        TimesTheCall if entry.send_timeout(call(), SECOND).is_err() => {
            return 0;
        }
        TimesTheCall => {}
        _ => entry.send(call()).unwrap(),
    }
    let timed = || answer.recv_timeout(SECOND);
    match change {
        TimesTheReply => timed().unwrap_or(0),
        CallsAgain => timed().unwrap_or_else(|_| take(entry, wanted)),
        _ => answer.recv().unwrap(),
    }
}

fn task(entry: &Receiver<Call>, shop: &mut dyn Shop, change: Change) {
    let call = match change {
        Polls => Some(poll(|| entry.try_recv().ok())),
        TimesTheCall => entry.recv_timeout(2 * SECOND).ok(),
        _ => entry.recv().ok(),
    };
    let Some(Call { wanted, reply }) = call else { return };
    let given = shop.pick(wanted);
    if change == RepliesEarly {
        reply.send(given).unwrap();
    }
    shop.log(given);
    match change {
        RepliesEarly | RepliesLate => {}
        TriesToReply => _ = reply.try_send(given),
        TimesTheReply => _ = reply.send_timeout(given, 2 * SECOND),
        _ => reply.send(given).unwrap(),
    }
    shop.tidy();
    if change == RepliesLate {
        reply.send(given).unwrap();
    }
}

#[test]
fn right_answers_pass_and_near_misses_fail() {
    let of_caller = |take| judge(take, accept_take);
    let of_task = |accept_take| judge(take, accept_take);
    let unbuffered = |task| judge(|e, n| caller(e, n, Unbuffered), task);
    verdicts! {
        judge(take, accept_take) => RIGHT "4 callers", "Not judged";
        unbuffered(accept_take) => RIGHT;
        // With a buffer, `try_send` cannot fail.
        of_task(|e, s| task(e, s, TriesToReply)) => RIGHT;
        unbuffered(|e, s| task(e, s, TriesToReply)) => WRONG "reply is lost";
        unbuffered(|e, s| task(e, s, TimesTheReply)) => WRONG "reply is lost";
        of_task(|e, s| task(e, s, TimesTheCall)) => WRONG "Yours: nothing";
        of_task(|e, s| task(e, s, Polls)) => WRONG "never blocks in `recv`";
        of_task(|e, s| task(e, s, RepliesEarly)) => WRONG "with 3; log 3";
        of_task(|e, s| task(e, s, RepliesLate)) => WRONG "tidy; the caller";
        of_task(|_, _| todo!()) => WRONG "`accept_take` panicked";
        of_task(|_, _| hang()) => NO_ANSWER "`accept_take` has not returned";
        of_caller(|e, n| caller(e, n, TimesTheCall)) => WRONG "without calling";
        of_caller(|e, n| caller(e, n, TimesTheReply)) => WRONG "before the reply";
        of_caller(|e, n| caller(e, n, CallsAgain)) => WRONG "a second time";
        of_caller(|e, n| caller(e, n, Polls)) => WRONG "never blocks in `send`";
        of_caller(|e, n| caller(e, n, SharesItsReply)) => WRONG "earlier caller";
        of_caller(|e, n| take(e, n) + 1) => WRONG "`take` returned 4";
        of_caller(|_, _| todo!()) => WRONG "`take` panicked";
    }
}
