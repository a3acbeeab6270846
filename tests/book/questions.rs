//! What the phrasebook says of sends, buffers and crashes, which no pair shows.

use std::thread;

use crossbeam_channel::{RecvError, SendError, bounded, select};

#[test]
fn a_select_either_sends_or_receives() {
    let ((give, given), (put, puts)) = (bounded(1), bounded(1));
    put.send("in").unwrap();
    select! {
        send(give, "out") -> sent => sent.unwrap(),
        recv(puts) -> item => assert_eq!(item, Ok("in")),
    }
    // Either "out" has come and "in" is still there, or neither is.
    assert_eq!(given.len(), puts.len());
}

#[test]
fn a_buffer_loses_a_value_that_a_rendezvous_hands_back() {
    let send_to_a_receiver_that_shuts_down = |capacity| {
        let (put, puts) = bounded(capacity);
        let sender = thread::spawn(move || put.send(7));
        while puts.len() < capacity {
            thread::yield_now();
        }
        drop(puts);
        sender.join().unwrap()
    };
    assert_eq!(send_to_a_receiver_that_shuts_down(1), Ok(()));
    assert_eq!(send_to_a_receiver_that_shuts_down(0), Err(SendError(7)));
}

#[test]
fn peers_with_full_queues_cannot_send_until_one_receives_meanwhile() {
    let ((to_a, a), (to_b, b)) = (bounded(1), bounded(1));
    for queue in [&to_a, &to_b] {
        queue.send(()).unwrap();
        assert!(queue.try_send(()).unwrap_err().is_full());
    }
    thread::scope(|s| {
        s.spawn(|| {
            to_a.send(()).unwrap();
            b.recv().unwrap();
        });
        loop {
            select! {
                send(to_b, ()) -> sent => break sent.unwrap(),
                recv(a) -> message => message.unwrap(),
            }
        }
    });
    assert_eq!(b.len(), 1);
}

#[test]
fn only_join_tells_a_crashed_producer_from_one_that_has_finished() {
    for crashes in [false, true] {
        let (put, puts) = bounded(0);
        let producer = thread::spawn(move || {
            put.send(1).unwrap();
            assert!(!crashes, "the producer crashes");
        });
        assert_eq!([puts.recv(), puts.recv()], [Ok(1), Err(RecvError)]);
        assert_eq!(producer.join().is_err(), crashes);
    }
}
