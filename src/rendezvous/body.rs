//! The three ways out of an entry's body: a result, a failure, a requeue.

use std::marker::PhantomData;
use std::sync::Arc;

use super::entry::{Queue, unpack};
use super::error::catching;
use super::kernel::{Call, News, State, with_kernel};
use super::{Entry, Error};

/// A way out of an entry's body without a result. It comes from `?` on an
/// [`Error`], from [`raise`](super::raise), or from [`Entry::requeue`].
pub struct Exit<A, R>(Way<A>, PhantomData<fn() -> R>);

enum Way<A> {
    Failure(Error),
    Requeue { to: Arc<Queue>, arguments: A, may_withdraw: bool },
}

impl<A, R> From<Error> for Exit<A, R> {
    fn from(error: Error) -> Self {
        Self(Way::Failure(error), PhantomData)
    }
}

impl<A, R> Entry<A, R> {
    /// Ada's `requeue`. Return this from the body of an entry with the same
    /// types: the caller joins this queue, and can no longer withdraw.
    pub fn requeue(&self, arguments: A) -> Result<R, Exit<A, R>> {
        self.exit(arguments, false)
    }

    /// Ada's `requeue … with abort`: a timed caller keeps its deadline.
    pub fn requeue_with_abort(&self, arguments: A) -> Result<R, Exit<A, R>> {
        self.exit(arguments, true)
    }

    fn exit(&self, arguments: A, may_withdraw: bool) -> Result<R, Exit<A, R>> {
        let to = self.queue.clone();
        Err(Exit(Way::Requeue { to, arguments, may_withdraw }, PhantomData))
    }
}

/// A call on its way to an entry.
pub type Moving = (Call, Arc<Queue>);

/// Runs the body. The caller has its answer then, unless its call is returned
/// to be requeued.
// ANCHOR: body
pub fn run<A: Send + 'static, R: Send + 'static>(
    Call { caller, arguments, .. }: Call,
    body: impl FnOnce(A) -> Result<R, Exit<A, R>>,
) -> Result<Option<Moving>, Error> {
    match catching(|| body(unpack(arguments))).map_err(|exit| exit.0) {
        Ok(result) => {
            let served = News::Served(Box::new(result));
            with_kernel(|k| k.wake(caller, Ok(served)));
            Ok(None)
        }
        Err(Way::Failure(error)) => {
            with_kernel(|k| {
                let told = match (&error, &k.tasks[caller].state) {
                    // It is the server that must end, not its caller.
                    (Error::Terminated, &State::InRendezvous { entry, .. }) => {
                        k.ended(entry)
                    }
                    _ => error.clone(),
                };
                k.wake(caller, Err(told));
            });
            Err(error)
        }
        Err(Way::Requeue { to, arguments, may_withdraw }) => {
            let arguments = Box::new(arguments);
            Ok(Some((Call { caller, arguments, may_withdraw }, to)))
        }
    }
}
// ANCHOR_END: body
