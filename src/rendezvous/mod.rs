//! Ada's tasks, entries and protected objects, for any Rust program.
//!
//! # A call and its accept
//!
//! [`entries!`] is a task's specification, and [`Task::new`] declares a task of
//! that type. A [`master()`] starts tasks and waits for them to end. A task's
//! body is given `me`, the side of the entries from which they are accepted.
//!
//! ```
//! use lamport_rendezvous::rendezvous::{Entry, Error, Task, entries, master};
//!
//! entries! {
//!     struct Doubler {
//!         double: Entry<i32, i32>, // entry Double (X : Integer; Y : out Integer);
//!     }
//! }
//!
//! let doubler = Task::<Doubler>::new("doubler");
//! let answer = master(|m| {
//!     m.start(&doubler, |me| me.double.accept_do(|x| Ok(2 * x)));
//!     doubler.double.call(21)
//! })?;
//! assert_eq!(answer, 42);
//!
//! // The task has ended, so Ada would raise Tasking_Error.
//! assert!(matches!(doubler.double.call(1), Err(Error::Ended(_))));
//! # Ok::<(), Error>(())
//! ```
//!
//! A body that is a function of its own takes `me: Me<Doubler>`.
//!
//! # Choosing, and ending
//!
//! [`select!`] waits at several entries. The caller is held during `do`, and is
//! already on its way during `then`. `terminate` is taken once the master's
//! body is over and all its other tasks have ended or offer to. Tasks may
//! borrow from outside the master, as the consumer does here.
//!
//! ```
//! use lamport_rendezvous::rendezvous::*;
//!
//! entries! {
//!     struct Mailbox { put: Entry<u32>, get: Entry<(), u32> }
//! }
//!
//! let (mailbox, mut sum) = (Task::<Mailbox>::new("mailbox"), 0);
//! master(|m| {
//!     m.start(&mailbox, |me| {
//!         let (mut letter, mut full) = (0, false);
//!         loop {
//!             select! {
//!                 when !full => accept(me.put) do |x| {
//!                     letter = x;
//!                     Ok(())
//!                 } then { full = true }
//!                 or when full => accept(me.get) do |()| {
//!                     Ok(letter)
//!                 } then { full = false }
//!                 or terminate
//!             }?;
//!         }
//!     });
//!     m.spawn("producer", || (1..=100).try_for_each(|x| mailbox.put.call(x)));
//!     m.spawn("consumer", || {
//!         for _ in 1..=100 {
//!             sum += mailbox.get.call(())?;
//!         }
//!         Ok(())
//!     });
//!     Ok(())
//! })?;
//! assert_eq!(sum, 5050);
//! # Ok::<(), Error>(())
//! ```
//!
//! # Protected objects, requeue, and giving up
//!
//! A [`Protected`] object has entries but no thread. Each entry has a *barrier*,
//! and a call waits in the queue until that is true. A body may pass its call on
//! to another entry with [`requeue`](Entry::requeue). A [timed
//! call](Entry::call_timeout) is served in full or withdrawn.
//!
//! ```
//! use std::time::Duration;
//!
//! use lamport_rendezvous::rendezvous::*;
//!
//! entries! {
//!     struct Shop { buy: Entry<u32>, back_order: Entry<u32> }
//! }
//!
//! let shop = Protected::<Shop, u32>::new("shop", 3, |stock, me| {
//!     me.buy.when(true, |n| {
//!         if n > *stock {
//!             return me.back_order.requeue_with_abort(n);
//!         }
//!         *stock -= n;
//!         Ok(())
//!     });
//!     me.back_order.when(*stock >= 10, |n| me.buy.requeue_with_abort(n));
//! });
//!
//! let patience = Duration::from_millis(10);
//! assert_eq!(shop.buy.call_timeout(5, patience)?, Timed::Withdrawn(5));
//! shop.procedure(|stock| *stock += 4);
//! assert_eq!(shop.buy.call_timeout(5, patience)?, Timed::Served(()));
//! assert_eq!(shop.function(|stock| *stock), 2);
//! # Ok::<(), Error>(())
//! ```
//!
//! # Time, and `abort`
//!
//! [`delay`], [`delay_until`] and [`clock`] are Ada's, and [`seed()`] starts a
//! generator of random numbers. [`abort`] ends a task at its next wait, and
//! [`select!`] has `then abort`. A task with no entries is a `Task<()>`.
//!
//! ```
//! use std::time::Duration;
//!
//! use lamport_rendezvous::rendezvous::*;
//!
//! let ticker = Task::<()>::new("ticker");
//! master(|m| {
//!     m.start(&ticker, |()| loop {
//!         delay(Duration::from_millis(1))?;
//!     });
//!     delay(Duration::from_millis(5))?;
//!     abort(&ticker)
//! })?;
//! assert!(ticker.is_terminated());
//! # Ok::<(), Error>(())
//! ```
//!
//! [`Error::Terminated`] and [`Error::Aborted`] ask a task to end. If it goes on
//! all the same, its next accept unwinds it, and after an abort so does a delay.
//! Its calls are still made, as a destructor's must be, until it comes back to
//! the line that told it, or has made 100. An aborted task that comes to the end
//! of a protected action before it has been told is unwound there.
//!
//! # Failures
//!
//! An [`Error`] plays an exception, and `?` propagates it. A body that fails, by
//! [`raise()`] or by a panic, fails both the accept and the call. A task's failure
//! is written to standard error at once, and its [`master()`] returns it, unless
//! [`Master::on_failure`] has set a handler.
//!
//! ```
//! use lamport_rendezvous::rendezvous::*;
//!
//! // With one entry, a task needs no `entries!`.
//! let bank = Task::<Entry<u32>>::new("bank");
//! let overdrawn = Err(Error::Failed("overdrawn".into()));
//! master(|m| {
//!     m.start(&bank, |withdraw| {
//!         assert_eq!(withdraw.accept_do(|_| raise("overdrawn")), overdrawn);
//!         Ok(())
//!     });
//!     assert_eq!(bank.call(100), overdrawn);
//!     Ok(())
//! })?;
//! # Ok::<(), Error>(())
//! ```
//!
//! Where Ada's tasks would wait for each other for ever, these get an error.
//!
//! ```
//! use lamport_rendezvous::rendezvous::*;
//!
//! entries! {
//!     struct Polite { go: Entry }
//! }
//!
//! let [a, b] = ["a", "b"].map(Task::<Polite>::new);
//! let outcome = master(|m| {
//!     m.start(&a, |me| b.go.call(()).and_then(|()| me.go.accept()));
//!     m.start(&b, |me| a.go.call(()).and_then(|()| me.go.accept()));
//!     Ok(())
//! });
//! let report = outcome.unwrap_err().to_string();
//! assert!(report.contains("a waits for b to accept b.go"));
//! assert!(report.contains("b waits for a to accept a.go"));
//! ```
//!
//! A circle of calls with no time limit, or of protected objects' locks, is
//! reported at once. Any other deadlock is reported when no task under the
//! outermost master runs, sleeps or has a time limit pending. A task that swallows
//! the error, and gets another at the same line, is unwound.
//!
//! Any thread may call an entry, but if a task is to wait for
//! that call, start the thread with [`Master::spawn`].
//!
//! # Every schedule
//!
//! `lamport trace` draws a run of any program on this module, and `lamport
//! explore` runs it on every schedule. Neither can see a `Mutex`, an atomic or a
//! thread of your own, so keep shared data in a [`Protected`] object.
//!
//! # What does not compile
//!
//! Only `me` can accept, so no task can accept another's entry,
//!
//! ```compile_fail,E0599
//! # use lamport_rendezvous::rendezvous::*;
//! let other = Task::<Entry>::new("other");
//! master(|m| Ok(m.spawn("thief", || other.accept())));
//! ```
//!
//! and `me` cannot be lent to another task.
//!
//! ```compile_fail,E0277
//! # use lamport_rendezvous::rendezvous::*;
//! let task = Task::<Entry>::new("task");
//! master(|m| {
//!     Ok(m.start(&task, |me| master(|m| Ok(m.spawn("inner", || me.accept())))))
//! });
//! ```
//!
//! A body answers by returning, so it cannot answer twice, nor leave its caller
//! without a result.
//!
//! ```compile_fail,E0308
//! # use lamport_rendezvous::rendezvous::*;
//! let task = Task::<Entry<(), u32>>::new("task");
//! master(|m| Ok(m.start(&task, |me| me.accept_do(|()| Ok(())))));
//! ```
//!
//! Arguments have their entry's type, in a call and in a requeue.
//!
//! ```compile_fail,E0308
//! # use lamport_rendezvous::rendezvous::*;
//! Task::<Entry<u32>>::new("task").call("seven");
//! ```
//!
//! # Where it differs from Ada
//!
//! - Where GNAT 12 departs from the Reference Manual, it follows the manual.
//!   One case is a conditional call of a protected entry: it joins the queue
//!   for a moment, as a timed call does, so a barrier on the count sees it.
//!   This repository's `tests/rendezvous/scripts` lists them as `DEPARTURES`.
//! - There are no priorities.
//! - An abort takes effect at a call, an accept, a delay, or the end of a master
//!   or of a protected action, and nowhere else. The body of an accept is not cut
//!   short either, unless it waits or makes over 100 protected actions.
//! - A destructor of an aborted task can make calls and protected actions, but it
//!   cannot delay or accept. An abort that arrives while a destructor runs is not
//!   deferred, unless the task is unwinding.
//! - A task's failure is not lost: its [`master()`] returns it.
//! - A task runs as soon as it is started, and its starter does not wait for it.
//! - A task that is never started stays callable, and its callers wait, until
//!   its last handle is dropped. Ada ends it when its block fails.
//! - Variables are dropped in Rust's order. Those of a task's body go before
//!   `me`, so the task is still callable then, and those of a master's body go
//!   before the master waits for its tasks.
//! - Every barrier is read in every action, even with no caller, so a barrier
//!   that can panic fails calls that Ada would serve.
//! - Arguments, results and a protected object own their data (`'static`).
//! - A [`master()`] is a block. A task that waits at the end of one can still be
//!   called, unless it has dropped `me`.
//! - A family is an array of constant size, indexed from 0.
//! - A requeue's target has the same types; it cannot lack the parameters.
//! - Calls still queued on a dropped protected object get [`Error::Ended`].
//! - All queues share one lock, held for a few instructions at a time. That keeps
//!   the code short, and limits what many cores can gain.

#[allow(missing_docs, reason = "the macros alone use its functions")]
mod abortable;
#[allow(missing_docs, reason = "the macros alone use its functions")]
mod accept;
mod action;
mod barrier;
mod body;
mod completion;
pub(crate) mod control;
mod current;
#[allow(missing_docs, reason = "the macros alone use `Limit`")]
mod deadline;
mod declare;
mod entry;
mod error;
pub(crate) mod ids;
mod kernel;
mod master;
#[cfg_attr(test, path = "../../tests/races/os.rs")]
mod os;
mod panics;
mod protected;
mod queue;
#[cfg(test)]
#[path = "../../tests/races/mod.rs"]
mod races;
mod raise;
mod seed;
mod select;
mod task;
mod time;

pub use accept::{delay, delay_until};
pub use body::Exit;
pub use declare::{Entries, InTask, Me, Own};
pub use entry::{Entry, Timed};
pub use error::Error;
pub use master::{Master, master};
pub use protected::{InProtected, Protected};
pub use raise::raise;
pub use seed::seed;
pub use task::{Task, abort};
pub use time::clock;

#[doc(inline)]
pub use crate::{__entries as entries, __select as select};

/// What the macros expand to. Not part of the interface.
#[doc(hidden)]
pub mod macro_support {
    pub use super::abortable::{First, call_then_abort, delay_then_abort};
    pub use super::accept::{
        bodyless, choose, closed, or_delay, otherwise, terminate, with_body,
    };
    pub use super::deadline::Limit;
    pub use super::select::{Kind, check};
    pub type AllQueues = Vec<std::sync::Arc<super::queue::Queue>>;
}
