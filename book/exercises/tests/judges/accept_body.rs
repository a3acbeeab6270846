use std::sync::LazyLock;

use crossbeam_channel::{Receiver, Sender, bounded, select, unbounded};
use exercises::accept_body::{Call, Shop, judge};

use crate::{SECOND, at_once, no_answer, poll, right, says, wrong};

#[path = "../../solutions/accept_body.rs"]
mod solution;
use solution::{accept_take, take};

/// The body, and the tidying, round some way to reply.
fn serve(call: Call, shop: &mut dyn Shop, reply: fn(Sender<u32>, u32)) {
    let given = shop.pick(call.wanted);
    shop.log(given);
    reply(call.reply, given);
    shop.tidy();
}

fn send(reply: Sender<u32>, given: u32) {
    reply.send(given).unwrap();
}

fn accept_and_try_send(entry: &Receiver<Call>, shop: &mut dyn Shop) {
    serve(entry.recv().unwrap(), shop, |reply, given| {
        reply.try_send(given).ok();
    });
}

fn call(entry: &Sender<Call>, wanted: u32, capacity: usize) -> Receiver<u32> {
    let (reply, answer) = bounded(capacity);
    entry.send(Call { wanted, reply }).unwrap();
    answer
}

fn take_unbuffered(entry: &Sender<Call>, wanted: u32) -> u32 {
    call(entry, wanted, 0).iter().next().unwrap()
}

#[test]
fn right_answers_pass() {
    at_once(&[
        || {
            let covered = judge(take, accept_take).unwrap();
            says(&covered, &["4 callers", "50 calls each", "Not judged"]);
        },
        || right(judge(take_unbuffered, accept_take)),
        // With a buffer, `try_send` cannot fail.
        || right(judge(take, accept_and_try_send)),
        || {
            right(judge(
                |entry, wanted| {
                    let (reply, answer) = unbounded();
                    let call = Call { wanted, reply };
                    select!(send(entry, call) -> sent => sent.unwrap());
                    std::thread::sleep(SECOND / 500);
                    select!(recv(answer) -> given => given.unwrap())
                },
                |entry, shop| {
                    entry
                        .iter()
                        .take(1)
                        .for_each(|call| serve(call, shop, send))
                },
            ));
        },
    ]);
}

#[test]
fn a_half_that_does_not_wait_fails() {
    at_once(&[
        || {
            wrong(
                judge(take_unbuffered, accept_and_try_send),
                &["reply is lost"],
            )
        },
        || {
            let verdict = judge(take_unbuffered, |entry, shop| {
                serve(entry.recv().unwrap(), shop, |reply, given| {
                    reply.send_timeout(given, 2 * SECOND).ok();
                });
            });
            wrong(verdict, &["capacity zero", "reply is lost"]);
        },
        || {
            let take = |entry: &_, wanted| {
                call(entry, wanted, 1).recv_timeout(SECOND).unwrap_or(0)
            };
            wrong(judge(take, accept_take), &["returned 0 before the reply"]);
        },
        || {
            let take = |entry: &_, wanted| {
                call(entry, wanted, 1).recv_timeout(3 * SECOND).unwrap()
            };
            wrong(judge(take, accept_take), &["`take` panicked", "Timeout"]);
        },
        || {
            let take = |entry: &_, wanted| {
                poll(|| call(entry, wanted, 1).recv_timeout(SECOND).ok())
            };
            wrong(judge(take, accept_take), &["called a second time"]);
        },
        || {
            let take = |entry: &Sender<Call>, wanted| {
                let (reply, answer) = bounded(1);
                entry.send_timeout(Call { wanted, reply }, SECOND).ok();
                answer.recv().unwrap_or(0)
            };
            wrong(judge(take, accept_take), &["without calling"]);
        },
        || {
            let verdict = judge(take, |entry, shop| {
                if let Ok(call) = entry.recv_timeout(2 * SECOND) {
                    serve(call, shop, send);
                }
            });
            wrong(verdict, &["Yours: nothing"]);
        },
        || {
            let verdict = judge(take, |entry, shop| {
                serve(poll(|| entry.try_recv().ok()), shop, send)
            });
            wrong(verdict, &["`accept_take` never blocks", "poll"]);
        },
        || {
            let take = |entry: &Sender<Call>, wanted| {
                let (reply, answer) = bounded(1);
                poll(|| {
                    entry.try_send(Call { wanted, reply: reply.clone() }).ok()
                });
                answer.recv().unwrap()
            };
            wrong(judge(take, accept_take), &["`take` never blocks", "poll"]);
        },
        || {
            let verdict = judge(take, |entry, _| entry.iter().for_each(drop));
            no_answer(verdict, &["`accept_take` has not returned"]);
        },
    ]);
}

#[test]
fn a_reply_before_the_body_ends_fails() {
    let verdict = judge(take, |entry, shop| {
        let call = entry.recv().unwrap();
        let given = shop.pick(call.wanted);
        call.reply.send(given).unwrap();
        shop.log(given);
        shop.tidy();
    });
    wrong(verdict, &["Yours: pick 5; the caller goes on with 3; log 3; tidy"]);
}

#[test]
fn a_reply_after_tidying_fails() {
    let verdict = judge(take, |entry, shop| {
        let call = entry.recv().unwrap();
        let given = shop.pick(call.wanted);
        shop.log(given);
        shop.tidy();
        call.reply.send(given).unwrap();
    });
    wrong(verdict, &["Yours: pick 5; log 3; tidy; the caller goes on with 3"]);
}

#[test]
fn a_shared_reply_channel_fails() {
    static SHARED: LazyLock<(Sender<u32>, Receiver<u32>)> =
        LazyLock::new(unbounded);
    let take = |entry: &Sender<Call>, wanted| {
        entry.send(Call { wanted, reply: SHARED.0.clone() }).unwrap();
        SHARED.1.recv().unwrap()
    };
    wrong(judge(take, accept_take), &["an earlier caller used"]);
}

#[test]
fn a_caller_must_call_and_wait() {
    wrong(judge(|_, _| 3, accept_take), &["returned 3 without calling"]);
    let take = |entry: &Sender<Call>, wanted| {
        entry.send(Call { wanted, reply: bounded(1).0 }).unwrap();
        wanted
    };
    wrong(judge(take, accept_take), &["`take` returned 5"]);
}

#[test]
fn a_panic_in_either_half_is_reported() {
    wrong(judge(|_, _| todo!(), accept_take), &["`take` panicked"]);
    wrong(judge(take, |_, _| todo!()), &["`accept_take` panicked"]);
}
