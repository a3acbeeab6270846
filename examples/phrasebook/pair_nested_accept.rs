//! A server that keeps one reply sender while it takes a second call
//! holds two callers. It owes the outcome to both.

use crossbeam_channel::{Receiver, Sender, bounded};
use std::thread;

// ANCHOR: right
#[derive(Clone, Copy)]
struct TooLow;
type Outcome = Result<(), TooLow>;
type Call = (u32, Sender<Outcome>);
type Calls = Receiver<Call>;

fn nested(sell: Calls, buy: Calls) -> Outcome {
    let (price, seller) = sell.recv().unwrap();
    let (offer, buyer) = buy.recv().unwrap();
    let outcome = compare(offer, price);
    buyer.send(outcome).unwrap(); // end Buy
    seller.send(outcome).unwrap(); // end Sell
    outcome
}

fn compare(offer: u32, price: u32) -> Outcome {
    if offer < price { Err(TooLow) } else { Ok(()) }
}

fn call(entry: Sender<Call>, sum: u32) -> Outcome {
    let (reply, answer) = bounded(1);
    entry.send((sum, reply)).unwrap();
    answer.recv().unwrap()
}

type Broker = fn(Calls, Calls) -> Outcome;

fn trade(broker: Broker, bid: u32) -> String {
    let (sell, sales) = bounded(0);
    let (buy, offers) = bounded(0);
    thread::scope(|s| {
        s.spawn(|| broker(sales, offers));
        let buyer = s.spawn(|| call(buy, bid));
        let sold = call(sell, 10).is_ok();
        let bought = buyer.join().unwrap().is_ok();
        format!(
            "offer {bid}: {}, {}",
            if sold { "sold" } else { "kept" },
            if bought { "bought" } else { "refused" },
        )
    })
}
// ANCHOR_END: right

// ANCHOR: trap
fn one_after_the_other(sell: Calls, buy: Calls) -> Outcome {
    let (price, reply) = sell.recv().unwrap();
    reply.send(Ok(())).unwrap();

    let (offer, reply) = buy.recv().unwrap();
    let outcome = compare(offer, price);
    reply.send(outcome).unwrap();
    outcome
}
// ANCHOR_END: trap

fn main() {
    println!("naive: {}", trade(one_after_the_other, 8));
    println!("{}", trade(nested, 12));
    println!("{}", trade(nested, 8));
}
