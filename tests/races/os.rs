//! Stands in for `src/rendezvous/os.rs`, so that shuttle picks who runs next.

use std::sync::PoisonError;
use std::time::{Duration, Instant};

use async_channel::{Receiver, Sender};
use shuttle::sync::MutexGuard;
pub use shuttle::thread::{Scope, scope};
pub use shuttle::thread_local;

/// Any other thread may run here. Shuttle has no clock, so no time passes.
pub fn switch() {
    shuttle::thread::sleep(Duration::ZERO);
}

pub struct Mutex<T>(shuttle::sync::Mutex<T>);

impl<T> Mutex<T> {
    pub fn new(value: T) -> Self {
        Self(shuttle::sync::Mutex::new(value))
    }

    pub fn lock(&self) -> MutexGuard<'_, T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Each schedule gets a new value.
macro_rules! global {
    ($name:ident: $type:ty = $value:expr) => {
        shuttle::lazy_static! {
            static ref $name: super::os::KernelLock<$type> =
                super::os::KernelLock($value.into());
        }
    };
}
pub(super) use global;

/// Nothing waits under this lock, so one switch before it gives every order,
/// in far fewer schedules than shuttle's own lock would take.
pub struct KernelLock<T>(pub parking_lot::Mutex<T>);

impl<T> KernelLock<T> {
    pub fn lock(&self) -> parking_lot::MutexGuard<'_, T> {
        switch();
        self.0.try_lock().expect("nothing waits under the kernel's lock")
    }
}

pub fn spawn<'scope>(
    scope: &'scope Scope<'scope, '_>,
    _name: &str,
    body: impl FnOnce() + Send + 'scope,
) {
    scope.spawn(body);
}

/// Holds one ring, as the real bell does.
pub struct Bell(Sender<()>, Receiver<()>);

impl Bell {
    pub fn new() -> Self {
        let (sender, receiver) = async_channel::bounded(1);
        Self(sender, receiver)
    }

    pub fn linger(&self, _at_barrier: bool) {}

    pub fn ring(&self) {
        switch();
        self.0.force_send(()).expect("the bell has both ends");
    }

    /// A deadline comes whenever shuttle runs this thread before the ring.
    pub fn wait(&self, deadline: Option<Instant>) -> bool {
        if deadline.is_none() {
            return shuttle::future::block_on(self.1.recv()).is_ok();
        }
        switch();
        self.1.try_recv().is_ok()
    }
}
