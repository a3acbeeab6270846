//! What the book says of other crates' channels.

use std::pin::{Pin, pin};
use std::sync::mpsc;
use std::task::{Context, Waker};
use std::thread;

/// Lets `future` run as far as it can, and says whether it has to wait.
fn waits(future: Pin<&mut impl Future>) -> bool {
    future.poll(&mut Context::from_waker(Waker::noop())).is_pending()
}

#[test]
#[should_panic(expected = "capacity cannot be zero")]
fn async_channel_refuses_capacity_zero() {
    async_channel::bounded::<()>(0);
}

#[test]
fn futures_channel_has_one_place_for_each_sender() {
    let (mut first, _calls) = futures_channel::mpsc::channel(0);
    let mut second = first.clone();
    for sender in [&mut first, &mut second] {
        assert!(sender.try_send(()).is_ok());
        assert!(sender.try_send(()).unwrap_err().is_full());
    }
}

#[test]
fn std_drops_buffered_calls_with_their_receiver() {
    let (ask, calls) = mpsc::sync_channel(1);
    let (reply, answer) = mpsc::channel::<()>();
    ask.send(reply).unwrap();
    drop(calls);
    assert_eq!(answer.try_recv(), Err(mpsc::TryRecvError::Disconnected));
}

mod with_flume {
    use flume::{Selector, bounded};

    use super::*;

    #[test]
    fn a_sender_waits_for_a_plain_receive() {
        let (ring, calls) = bounded(0);
        let mut call = pin!(ring.send_async(()));
        assert!(waits(call.as_mut()));
        assert_eq!(calls.recv(), Ok(()));
        assert!(!waits(call));
    }

    #[tokio::test]
    async fn an_async_select_lets_two_senders_go_and_takes_one_message() {
        let ((a, a_calls), (b, b_calls)) = (bounded(0), bounded(0));
        let mut server = pin!(async {
            tokio::select! {
                _ = a_calls.recv_async() => {}
                _ = b_calls.recv_async() => {}
            }
        });
        assert!(waits(server.as_mut()));
        assert_eq!((a.send(()), b.send(())), (Ok(()), Ok(())));
        server.await;
        assert_eq!(a_calls.len() + b_calls.len(), 1);
    }

    #[test]
    fn a_selector_lets_two_senders_go_and_takes_one_message() {
        let ((a, a_calls), (b, b_calls)) = (bounded(0), bounded(0));
        let caller = thread::spawn(move || b.send(()));
        // A's caller comes when B has been chosen.
        let second = Selector::new()
            .recv(&a_calls, |_| unreachable!())
            .recv(&b_calls, |_| a.try_send(()))
            .wait();
        assert_eq!((caller.join().unwrap(), second), (Ok(()), Ok(())));
        assert_eq!(a_calls.len(), 1);
    }
}

#[test]
fn a_crossbeam_select_lets_one_sender_go() {
    use crossbeam_channel::{bounded, select};

    let ((a, a_calls), (b, b_calls)) = (bounded(0), bounded(0));
    let callers = [a, b].map(|to| thread::spawn(move || to.send(())));
    select! {
        recv(a_calls) -> _ => {}
        recv(b_calls) -> _ => {}
    }
    drop((a_calls, b_calls));
    let sent = callers.map(|caller| caller.join().unwrap().is_ok());
    assert_ne!(sent[0], sent[1]);
}

mod with_tokio {
    use std::future::{pending, ready};

    use tokio::sync::{mpsc, oneshot};

    use super::*;

    #[test]
    #[should_panic(expected = "requires buffer > 0")]
    fn capacity_zero_is_refused() {
        mpsc::channel::<()>(0);
    }

    #[test]
    fn else_runs_when_all_are_closed_and_not_when_none_is_ready() {
        let select = async |is_open: bool| {
            tokio::select! {
                _ = pending::<()>(), if is_open => {}
                else => {}
            }
        };
        assert!(!waits(pin!(select(false))) && waits(pin!(select(true))));
    }

    #[tokio::test]
    #[should_panic(expected = "all branches are disabled")]
    async fn a_select_panics_when_all_are_closed() {
        tokio::select! {
            _ = ready(()), if false => {}
        }
    }

    #[test]
    fn waiting_senders_go_in_order() {
        let (serve, mut calls) = mpsc::channel(1);
        serve.try_send(0).unwrap();
        let (mut early, mut late) = (pin!(serve.send(1)), pin!(serve.send(2)));
        assert!(waits(early.as_mut()) && waits(late.as_mut()));
        assert_eq!(calls.try_recv(), Ok(0));
        assert!(waits(late), "the free place is kept for the earlier sender");
        assert!(!waits(early));
        assert_eq!(calls.try_recv(), Ok(1));
    }

    #[tokio::test]
    async fn an_aborted_caller_leaves_its_call_and_nobody_to_reply_to() {
        let (ask, mut calls) = mpsc::channel(1);
        let caller = tokio::spawn(async move {
            let (reply, answer) = oneshot::channel();
            ask.send(reply).await.unwrap();
            answer.await
        });
        while calls.is_empty() {
            tokio::task::yield_now().await;
        }
        caller.abort();
        assert!(caller.await.unwrap_err().is_cancelled());
        let reply = calls.recv().await.unwrap();
        assert_eq!(reply.send(7), Err(7));
    }
}
