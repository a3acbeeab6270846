//! An entry family is an array of channels. `Select` numbers what it
//! is given, so a closed member must keep its place.

use crossbeam_channel::{Receiver, Select, bounded, never};
use std::thread;

// ANCHOR: right
type Family = [Receiver<()>; 3];

fn accept(finish: &Family, done: [bool; 3]) -> usize {
    let closed = never();
    let member = |lane: usize| {
        if done[lane] { &closed } else { &finish[lane] }
    };
    let mut select = Select::new_biased();
    for lane in 0..3 {
        select.recv(member(lane));
    }
    let call = select.select();
    let who = call.index();
    call.recv(member(who)).unwrap();
    who
}

fn judge(finish: Family) {
    let mut done = [false; 3];
    for place in 1..=3 {
        let who = accept(&finish, done);
        done[who] = true;
        println!("place {place}: lane {who}");
    }
}

fn race() {
    let lanes = [(); 3].map(|()| bounded(0));
    let finish = lanes.clone().map(|(call, _)| call);
    let calls = lanes.map(|(_, calls)| calls);
    let judge = thread::spawn(|| judge(calls));
    finish[1].send(()).unwrap();
    finish[2].send(()).unwrap();
    finish[0].send(()).unwrap();
    judge.join().unwrap();
}
// ANCHOR_END: right

// ANCHOR: trap
fn skip_the_closed(finish: &Family, done: [bool; 3]) -> usize {
    let mut select = Select::new_biased();
    for lane in (0..3).filter(|&lane| !done[lane]) {
        select.recv(&finish[lane]);
    }
    select.ready()
}
// ANCHOR_END: trap

fn lane_2_after_lane_1() {
    let (call, calls) = bounded(1);
    call.send(()).unwrap();
    let finish = [never(), never(), calls];
    let who = skip_the_closed(&finish, [false, true, false]);
    println!("naive: lane 2 called, and lane {who} is named");
}

fn main() {
    lane_2_after_lane_1();
    race();
}
