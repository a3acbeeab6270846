//! The three ways out of an entry's body: a result, a failure, a requeue.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use super::control::client;
use super::control::protocol::Action;
use super::current::{mark_said, stop_optionally};
use super::entry::{Entry, unpack};
use super::error::Error;
use super::ids::CallId;
use super::kernel::{Answer, Call, with_kernel};
use super::panics::catching;
use super::queue::Queue;

/// A way out of an entry's body without a result. It comes from `?` on an
/// [`Error`], from [`raise`](super::raise()), or from [`Entry::requeue`].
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

impl<A, R> fmt::Debug for Exit<A, R> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            Way::Failure(error) => error.fmt(f),
            Way::Requeue { to, .. } => write!(f, "Requeue({to:?})"),
        }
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
    Call { id, arguments }: Call,
    body: impl FnOnce(A) -> Result<R, Exit<A, R>>,
) -> Result<Option<Moving>, Error> {
    let fail = |error: Error| {
        with_kernel(|k| k.fail_call(id, error.clone()));
        error
    };
    let outcome = catching(|| body(unpack(arguments)));
    stop_if_trigger(id);
    match outcome {
        Ok(Ok(result)) => {
            let result = Box::new(result);
            with_kernel(|k| k.answer(id, Answer::Served { result }));
            Ok(None)
        }
        Ok(Err(Exit(Way::Requeue { to, arguments, may_withdraw }, _))) => {
            with_kernel(|k| k.requeue(id, may_withdraw));
            Ok(Some((Call { id, arguments: Box::new(arguments) }, to)))
        }
        Ok(Err(Exit(Way::Failure(error), _))) => Err(fail(error)),
        Err(unwinding) if unwinding.is_panic() => {
            Err(mark_said(fail(unwinding.error())))
        }
        Err(unwinding) => {
            fail(unwinding.error());
            unwinding.resume()
        }
    }
}
// ANCHOR_END: body

/// Any other caller is blocked, and cannot tell when its answer was given.
fn stop_if_trigger(call: CallId) {
    if client::is_on() && with_kernel(|k| k.is_trigger(call)) {
        stop_optionally(Action::Continue);
    }
}
