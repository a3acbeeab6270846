use std::thread;
use std::time::Duration;

use crossbeam_channel::{Sender, after, bounded, select};
use exercises::timed_call::{Call, judge};

use crate::{SECOND, poll};

#[path = "../../solutions/timed_call.rs"]
mod solution;

#[derive(Clone, Copy, PartialEq)]
enum Change {
    /// Right: a slow start only makes the withdrawal late.
    StartsLate,
    Polls,
    NeverWithdraws,
    MissesNearsEnd,
    MissesFarsEnd,
    CallsBoth,
    TimesFar,
    TimesTheReply,
    BuysAgain,
}
use Change::*;

fn buy(
    [near, far]: [&Sender<Call>; 2],
    limit: Duration,
    change: Change,
) -> u32 {
    let (reply, ticket) = bounded(1);
    let call = || Call { reply: reply.clone() };
    if change == StartsLate {
        thread::sleep(SECOND / 4);
    }
    let timer = after(limit);
    let accepted = match change {
        Polls => poll(|| match near.try_send(call()) {
            Err(refused) if refused.is_disconnected() => panic!("ended"),
            Err(_) => timer.try_recv().ok().map(|_| false),
            Ok(()) => Some(true),
        }),
        MissesNearsEnd => near.send_timeout(call(), limit).is_ok(),
        NeverWithdraws => {
            let (near, call, (done, sent)) = (near.clone(), call(), bounded(1));
            thread::spawn(move || done.send(near.send(call)));
            sent.recv_timeout(limit).is_ok()
        }
        _ => select! {
            send(near, call()) -> sent => sent.map(|()| true).unwrap(),
            recv(timer) -> _ => false,
        },
    };
    match change {
        _ if accepted => {}
        CallsBoth => select! {
            send(near, call()) -> sent => sent.unwrap(),
            send(far, call()) -> sent => sent.unwrap(),
        },
        TimesFar if far.send_timeout(call(), 2 * SECOND).is_err() => return 0,
        MissesFarsEnd if far.send(call()).is_err() => return 0,
        TimesFar | MissesFarsEnd => {}
        _ => far.send(call()).unwrap(),
    }
    let timed = || ticket.recv_timeout(2 * SECOND);
    match change {
        TimesTheReply => timed().unwrap_or(0),
        BuysAgain => timed().unwrap_or_else(|_| solution::buy(far, far, limit)),
        _ => ticket.recv().unwrap(),
    }
}

#[test]
fn right_answers_pass_and_near_misses_fail() {
    const WAITS: &str = "Ada waits for Near";
    verdicts! {
        judge(solution::buy) => RIGHT "12 scenes", "Not judged";
        judge(|n, f, t| buy([n, f], t, StartsLate)) => RIGHT;
        judge(|n, f, t| buy([n, f], t, Polls)) => WRONG "Does it poll?";
        judge(|n, f, t| buy([n, f], t, NeverWithdraws)) => WRONG "still on offer";
        judge(|n, f, t| buy([n, f], t, MissesNearsEnd)) => WRONG "calls Far";
        judge(|n, f, t| buy([n, f], t, MissesFarsEnd)) => WRONG "must panic";
        judge(|n, f, t| buy([n, f], t, CallsBoth)) => WRONG "already called Far";
        judge(|n, f, t| buy([n, f], t, TimesFar)) => WRONG "bought no ticket";
        judge(|n, f, t| buy([n, f], t, TimesTheReply)) => WRONG "sold to nobody";
        judge(|n, f, t| buy([n, f], t, BuysAgain)) => WRONG "Two tickets";
        judge(|n, f, t| solution::buy(n, f, 2 * t)) => WRONG "at the limit";
        judge(|n, f, t| solution::buy(n, f, t.min(2 * SECOND))) => WRONG WAITS;
        judge(|n, f, _| solution::buy(n, f, Duration::ZERO)) => WRONG WAITS;
        judge(|n, _, t| solution::buy(n, n, t)) => NO_ANSWER "Near stays shut";
        judge(|_, _, _| todo!()) => WRONG "`buy` panicked";
    }
}
