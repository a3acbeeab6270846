use std::sync::LazyLock;

use crossbeam_channel::{Receiver, Sender, bounded, unbounded};
use exercises::accept_body::{Call, Shop, judge};

use crate::{SECOND, poll};

#[path = "../../solutions/accept_body.rs"]
mod solution;
use solution::{accept_take, take};

fn caller(entry: &Sender<Call>, wanted: u32, change: &str) -> u32 {
    static SHARED: LazyLock<(Sender<u32>, Receiver<u32>)> =
        LazyLock::new(unbounded);
    let (reply, answer) = match change {
        "shares its reply" => SHARED.clone(),
        _ => bounded(usize::from(change != "unbuffered")),
    };
    let call = || Call { wanted, reply: reply.clone() };
    match change {
        "times the call" if entry.send_timeout(call(), 3 * SECOND).is_err() => {
            return 0;
        }
        "times the call" => {}
        _ => entry.send(call()).unwrap(),
    }
    match change {
        "times the reply" => answer.recv_timeout(3 * SECOND).unwrap_or(0),
        _ => answer.recv().unwrap(),
    }
}

fn task(entry: &Receiver<Call>, shop: &mut dyn Shop, change: &str) {
    let call = match change {
        "polls" => Some(poll(|| entry.try_recv().ok())),
        "times the call" => entry.recv_timeout(2 * SECOND).ok(),
        _ => entry.recv().ok(),
    };
    let Some(Call { wanted, reply }) = call else { return };
    let given = shop.pick(wanted);
    if change == "replies early" {
        reply.send(given).unwrap();
    }
    shop.log(given);
    match change {
        "replies early" | "replies late" => {}
        "tries to reply" => _ = reply.try_send(given),
        "times the reply" => _ = reply.send_timeout(given, 2 * SECOND),
        _ => reply.send(given).unwrap(),
    }
    shop.tidy();
    if change == "replies late" {
        reply.send(given).unwrap();
    }
}

#[test]
fn right_answers_pass_and_near_misses_fail() {
    let of_caller = |take| judge(take, accept_take);
    let of_task = |accept_take| judge(take, accept_take);
    let unbuffered = |task| judge(|e, n| caller(e, n, "unbuffered"), task);
    verdicts! {
        judge(take, accept_take) => RIGHT "3 sales", "Not judged";
        unbuffered(accept_take) => RIGHT;
        // With a buffer, `try_send` cannot fail.
        of_task(|e, s| task(e, s, "tries to reply")) => RIGHT;
        unbuffered(|e, s| task(e, s, "tries to reply")) => WRONG "reply is lost";
        unbuffered(|e, s| task(e, s, "times the reply")) => WRONG "reply is lost";
        of_task(|e, s| task(e, s, "times the call")) => WRONG "Yours: nothing";
        of_task(|e, s| task(e, s, "polls")) => WRONG "never blocks in `recv`";
        of_task(|e, s| task(e, s, "replies early")) => WRONG "with 3; log 3";
        of_task(|e, s| task(e, s, "replies late")) => WRONG "tidy; the caller";
        of_task(|_, _| todo!()) => WRONG "`accept_take` panicked";
        of_caller(|e, n| caller(e, n, "times the call")) => WRONG "before any call";
        of_caller(|e, n| caller(e, n, "times the reply")) => WRONG "before the reply";
        of_caller(|e, n| caller(e, n, "shares its reply")) => WRONG "earlier caller";
        of_caller(|e, n| take(e, n) + 1) => WRONG "`take` returned 4";
        of_caller(|_, _| crate::hang()) => NO_ANSWER "`take` has not returned";
    }
}
