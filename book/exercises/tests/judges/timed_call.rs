use std::thread;
use std::time::Duration;

use crossbeam_channel::{Sender, after, bounded, select};
use exercises::timed_call::{Call, judge};

use crate::{SECOND, poll};

#[path = "../../solutions/timed_call.rs"]
mod solution;

fn buy([near, far]: [&Sender<Call>; 2], limit: Duration, change: &str) -> u32 {
    let (reply, ticket) = bounded(1);
    let call = || Call { reply: reply.clone() };
    if change == "starts late" {
        thread::sleep(SECOND / 4);
    }
    let timer = after(limit);
    let accepted = match change {
        "polls" => poll(|| match near.try_send(call()) {
            Err(refused) if refused.is_disconnected() => panic!("ended"),
            Err(_) => timer.try_recv().ok().map(|_| false),
            Ok(()) => Some(true),
        }),
        "misses nears end" => near.send_timeout(call(), limit).is_ok(),
        "never withdraws" => {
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
        "calls both" => select! {
            send(near, call()) -> sent => sent.unwrap(),
            send(far, call()) -> sent => sent.unwrap(),
        },
        "times far" if far.send_timeout(call(), 2 * SECOND).is_err() => {
            return 0;
        }
        "misses fars end" if far.send(call()).is_err() => return 0,
        "times far" | "misses fars end" => {}
        _ => far.send(call()).unwrap(),
    }
    let timed = || ticket.recv_timeout(2 * SECOND);
    match change {
        "times the reply" => timed().unwrap_or(0),
        "buys again" => {
            timed().unwrap_or_else(|_| solution::buy(far, far, limit))
        }
        _ => ticket.recv().unwrap(),
    }
}

#[test]
fn right_answers_pass_and_near_misses_fail() {
    verdicts! {
        judge(solution::buy) => RIGHT "11 scenes", "Not judged";
        judge(|n, f, t| buy([n, f], t, "starts late")) => RIGHT;
        judge(|n, f, t| buy([n, f], t, "polls")) => WRONG "Does it poll";
        judge(|n, f, t| buy([n, f], t, "never withdraws")) => WRONG "second call";
        judge(|n, f, t| buy([n, f], t, "misses nears end")) => WRONG "calls Far";
        judge(|n, f, t| buy([n, f], t, "misses fars end")) => WRONG "must panic";
        judge(|n, f, t| buy([n, f], t, "calls both")) => WRONG "Ada waits for Far";
        judge(|n, f, t| buy([n, f], t, "times far")) => WRONG "before any call";
        judge(|n, f, t| buy([n, f], t, "times the reply")) => WRONG "before the reply";
        judge(|n, f, t| buy([n, f], t, "buys again")) => WRONG "second call";
        judge(|n, f, t| solution::buy(n, f, 2 * t)) => WRONG "at the limit";
        judge(|n, f, t| solution::buy(n, f, t.min(2 * SECOND))) => WRONG "for Near";
        judge(|n, _, t| solution::buy(n, n, t)) => NO_ANSWER "Near is shut";
        judge(|_, _, _| todo!()) => WRONG "`buy` panicked";
    }
}
