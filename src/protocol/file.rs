//! `file` is French for "queue". Here it is an array with one slot per site.

use std::ops::{Index, IndexMut};

use super::{MsgType, SiteId, Stamp};

/// The listing's `t_file`: a site's REQUETE until its LIBERE arrives, and
/// otherwise its latest message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
// ANCHOR: slot
pub struct Slot {
    // [23]
    /// The message's kind.
    pub msg_type: MsgType, // [24]
    /// The message's stamp.
    pub estampille: Stamp, // [25]
}

impl Slot {
    const START: Self = Self::new(MsgType::Libere, 0);
    // ANCHOR_END: slot

    /// Ada writes this as `(msgType, estampille)`.
    pub const fn new(msg_type: MsgType, estampille: Stamp) -> Self {
        Self { msg_type, estampille }
    }
}

/// One slot per site, indexed from 1 like Ada's `array (1 .. N)`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct File(Vec<Slot>);

impl File {
    pub(super) fn new(n: usize) -> Self {
        Self(vec![Slot::START; n]) // [27]
    }

    /// The slots of sites 1 to N, in order.
    pub fn slots(&self) -> &[Slot] {
        &self.0
    }
}

impl Index<SiteId> for File {
    type Output = Slot;

    fn index(&self, j: SiteId) -> &Slot {
        &self.0[j - 1]
    }
}

impl IndexMut<SiteId> for File {
    fn index_mut(&mut self, j: SiteId) -> &mut Slot {
        &mut self.0[j - 1]
    }
}
