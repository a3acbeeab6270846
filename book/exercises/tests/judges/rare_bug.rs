use exercises::rare_bug::{Branch, judge, play};
use exercises::scheduled::run_once;
use lamport_rendezvous::rendezvous::*;

use crate::{SECOND, again, hasty};

#[path = "../../solutions/rare_bug.rs"]
mod solution;
#[path = "../../starters/rare_bug.rs"]
mod starter;

fn branch(me: Me<Branch>, other: &Branch, mend: &str) -> Result<(), Error> {
    static LOCK: parking_lot::Mutex<()> = parking_lot::Mutex::new(());
    let money = std::cell::Cell::new(100);
    let timed = |sum| other.deposit.call_timeout(sum, SECOND);
    let send = |sum| {
        money.set(money.get() - if mend == "no debit" { 0 } else { sum });
        let _held = (mend == "mutex").then(|| LOCK.lock());
        match mend {
            "no deposit" => {}
            "no debit" | "right" => {
                return other.deposit.requeue_with_abort(sum);
            }
            "gives up" => drop(timed(sum)?),
            "tries again" => while timed(sum)? != Timed::Served(()) {},
            "goes to the back" => {
                if timed(sum)? != Timed::Served(()) {
                    money.set(money.get() + sum);
                    return me.send.requeue(sum);
                }
            }
            "tries first" => {
                if other.deposit.try_call(sum)? != Timed::Served(()) {
                    return other.deposit.requeue(sum);
                }
            }
            "sleeps" => delay(SECOND).and_then(|()| other.deposit.call(sum))?,
            _ => other.deposit.call(sum)?,
        }
        Ok(())
    };
    loop {
        select! {
            accept(me.send) do |sum| { send(sum) }
            or accept(me.deposit) do |sum| {
                money.set(money.get() + sum);
                Ok(())
            }
            or accept(me.balance) do |()| { Ok(money.get()) }
            or terminate
        }?;
    }
}

#[test]
fn right_answers_pass_and_near_misses_fail() {
    let program = again(|mend| match mend {
        "solution" => play(solution::branch),
        "starter" => play(starter::branch),
        _ => play(move |me, other| branch(me, other, mend)),
    });
    assert_eq!(run_once(&program("starter")).1, None);
    let of = |mend| judge(&program(mend));
    verdicts! {
        of("solution") => RIGHT "every schedule", "682 runs", "Not judged";
        of("right") => RIGHT;
        of("sleeps") => WRONG "deadlock";
        of("gives up") => WRONG "withdraws its call";
        of("tries first") => RIGHT;
        of("tries again") => WRONG "north polls with a call of south.deposit";
        of("goes to the back") => WRONG "try again for ever";
        of("no deposit") => WRONG "was sent, yet";
        of("no debit") => WRONG "not [91, 109]";
        judge(&hasty(program("mutex"))) => NO_ANSWER "Mutex";
    }
}
