//! A call that can fail, for the book's Rust primer.

use crossbeam_channel::{Sender, bounded};
use std::thread;

struct Question<T> {
    number: T,
    reply: Sender<T>,
}

/// The server has ended.
#[derive(Debug)]
struct Ended;

fn ask<T>(server: &Sender<Question<T>>, number: T) -> Result<T, Ended> {
    let (reply, answer) = bounded(1);
    let question = Question { number, reply };
    server.send(question).or(Err(Ended))?;
    answer.recv().or(Err(Ended))
}

fn main() {
    let (square, questions) = bounded::<Question<u32>>(0);
    // This server answers once, and ends.
    let server = thread::spawn(move || {
        let question = questions.recv().unwrap();
        question.reply.send(question.number.pow(2)).unwrap();
    });

    println!("{:?}", ask(&square, 7));
    server.join().unwrap();
    println!("{:?}", ask(&square, 8));
}
