//! The numbers by which the kernel knows things, a type for each kind.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use slab::Slab;

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident),+) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub usize);

        impl From<usize> for $name {
            fn from(number: usize) -> Self {
                Self(number)
            }
        }

        impl From<$name> for usize {
            fn from(id: $name) -> Self {
                id.0
            }
        }
    )+};
}

ids! {
    /// A task.
    TaskId,
    /// An entry, of a task or of a protected object.
    EntryId,
    /// A call whose answer has not been read yet.
    CallId,
    /// A protected object.
    ObjectId,
    /// A master.
    MasterId
}

/// Records of one kind. It hands out their numbers.
pub struct Table<Id, Record>(Slab<Record>, PhantomData<Id>);

impl<Id: From<usize> + Into<usize>, Record> Table<Id, Record> {
    pub const fn new() -> Self {
        Self(Slab::new(), PhantomData)
    }

    /// The number that the next record will get.
    pub fn next_id(&self) -> Id {
        self.0.vacant_key().into()
    }

    pub fn insert(&mut self, record: Record) -> Id {
        self.0.insert(record).into()
    }

    pub fn remove(&mut self, id: Id) -> Record {
        self.0.remove(id.into())
    }

    pub fn get(&self, id: Id) -> Option<&Record> {
        self.0.get(id.into())
    }

    pub fn iter(&self) -> impl Iterator<Item = (Id, &Record)> {
        self.0.iter().map(|(number, record)| (number.into(), record))
    }

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<Id: Into<usize>, Record> Index<Id> for Table<Id, Record> {
    type Output = Record;

    fn index(&self, id: Id) -> &Record {
        &self.0[id.into()]
    }
}

impl<Id: Into<usize>, Record> IndexMut<Id> for Table<Id, Record> {
    fn index_mut(&mut self, id: Id) -> &mut Record {
        &mut self.0[id.into()]
    }
}
