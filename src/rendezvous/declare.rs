//! A task's or a protected object's list of entries, and its two sides.

use std::marker::PhantomData;
use std::ops::Deref;
use std::sync::Arc;
use std::{array, fmt};

use super::entry::Entry;
use super::queue::Queue;

/// An [`Entry`], an array of them, which is a family, a list of both made by
/// [`entries!`](super::entries), or `()` for none. Do not implement it by hand.
pub trait Entries: Send + Sync + 'static {
    /// The same entries as their owner sees them: an [`Own`] for each.
    type Own<Side>;
    #[doc(hidden)]
    fn declare(name: &str, all: &mut Vec<Arc<Queue>>) -> Self;
    #[doc(hidden)]
    fn own<Side: Clone>(&self, side: &Side) -> Self::Own<Side>;
}

/// An entry as its owner sees it. Only a body is given one, so only that body
/// can serve the entry. Once it is dropped, callers get
/// [`Error::Ended`](super::Error::Ended).
pub struct Own<A, R, Side> {
    entry: Entry<A, R>,
    pub(super) side: Side,
}

impl<A, R, Side> Deref for Own<A, R, Side> {
    type Target = Entry<A, R>;

    fn deref(&self) -> &Entry<A, R> {
        &self.entry
    }
}

impl<A, R, Side> Drop for Own<A, R, Side> {
    fn drop(&mut self) {
        self.queue.close();
    }
}

impl<A, R, Side> fmt::Debug for Own<A, R, Side> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Own({:?})", self.queue)
    }
}

/// Marks an [`Own`] as a task's. It cannot leave that task's thread.
#[derive(Clone, Debug)]
pub struct InTask(pub(super) PhantomData<*const ()>);

/// The type of `me` in the body of a `Task<E>`.
pub type Me<E> = <E as Entries>::Own<InTask>;

impl Entries for () {
    type Own<Side> = ();

    fn declare(_: &str, _: &mut Vec<Arc<Queue>>) {}

    fn own<Side: Clone>(&self, _: &Side) {}
}

impl<A: 'static, R: 'static> Entries for Entry<A, R> {
    type Own<Side> = Own<A, R, Side>;

    fn declare(name: &str, all: &mut Vec<Arc<Queue>>) -> Self {
        let queue = Queue::new(name);
        all.push(queue.clone());
        Self { queue, profile: PhantomData }
    }

    fn own<Side: Clone>(&self, side: &Side) -> Self::Own<Side> {
        Own { entry: self.clone(), side: side.clone() }
    }
}

impl<E: Entries, const N: usize> Entries for [E; N] {
    type Own<Side> = [E::Own<Side>; N];

    fn declare(name: &str, all: &mut Vec<Arc<Queue>>) -> Self {
        array::from_fn(|i| E::declare(&format!("{name}[{i}]"), all))
    }

    fn own<Side: Clone>(&self, side: &Side) -> Self::Own<Side> {
        self.each_ref().map(|member| member.own(side))
    }
}

/// Declares the entries of a task type or a protected type, as Ada's
/// specification does. An array is an entry family.
///
/// ```
/// use lamport_rendezvous::rendezvous::{Entry, entries};
///
/// entries! {
///     pub struct Printer {
///         pub reset: Entry,                     // entry Reset;
///         pub pages: Entry<(), u32>,            // entry Pages (N : out Natural);
///         pub print: [Entry<(String, u8)>; 3],  // entry Print (Level) (…);
///     }
/// }
/// ```
#[doc(hidden)]
#[macro_export]
macro_rules! __entries {
    ($(
        $(#[$doc:meta])* $vis:vis struct $name:ident $(<$($t:ident),+>)? {
            $($(#[$entry_doc:meta])* $entry_vis:vis $entry:ident: $type:ty),+ $(,)?
        }
    )+) => {$(
        $(#[$doc])* $vis struct $name $(<$($t: Send + 'static),+>)? {
            $($(#[$entry_doc])* $entry_vis $entry: $type),+
        }

        const _: () = {
            use $crate::rendezvous::Entries as __Entries;

            #[allow(dead_code)]
            $vis struct __OwnEntries<OwnSide $($(, $t: Send + 'static)+)?> {
                $($entry_vis $entry: <$type as __Entries>::Own<OwnSide>),+
            }

            impl<OwnSide $($(, $t: Send + 'static)+)?> ::std::fmt::Debug
                for __OwnEntries<OwnSide $($(, $t)+)?>
            {
                fn fmt(&self, f: &mut ::std::fmt::Formatter) -> ::std::fmt::Result {
                    ::std::write!(f, "Own({})", stringify!($name))
                }
            }

            impl $(<$($t: Send + 'static),+>)? __Entries for $name $(<$($t),+>)? {
                type Own<OwnSide> = __OwnEntries<OwnSide $($(, $t)+)?>;

                fn declare(
                    name: &str,
                    all: &mut $crate::rendezvous::macro_support::AllQueues,
                ) -> Self {
                    Self { $($entry: __Entries::declare(
                        &format!("{name}.{}", stringify!($entry)),
                        all,
                    )),+ }
                }

                fn own<OwnSide: Clone>(&self, side: &OwnSide) -> Self::Own<OwnSide> {
                    __OwnEntries { $($entry: self.$entry.own(side)),+ }
                }
            }
        };
    )+};
}
