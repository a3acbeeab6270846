//! What the book says of other crates' channels.

use std::future::pending;
use std::pin::{Pin, pin};
use std::task::{Context, Waker};

/// Lets `future` run as far as it can, and says whether it has to wait.
fn waits(future: Pin<&mut impl Future>) -> bool {
    future.poll(&mut Context::from_waker(Waker::noop())).is_pending()
}

#[test]
#[should_panic(expected = "requires buffer > 0")]
fn tokio_refuses_capacity_zero() {
    tokio::sync::mpsc::channel::<()>(0);
}

#[test]
fn tokios_else_runs_when_all_are_closed_and_not_when_none_is_ready() {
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
async fn tokios_select_panics_when_all_are_closed() {
    tokio::select! {
        _ = pending::<()>(), if false => {}
    }
}
