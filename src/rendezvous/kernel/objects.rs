//! The queues of protected objects. A call in one really waits only once the
//! object has read its barriers with that call in the count.

use std::sync::{Arc, Weak};

use super::Kernel;
use super::records::*;
use crate::rendezvous::control::protocol::Party;
use crate::rendezvous::ids::*;

impl Kernel {
    pub fn declare_object(
        &mut self,
        name: &str,
        entries: &[EntryId],
        object: Weak<dyn Object>,
        holder: Holder,
    ) -> ObjectId {
        let id = self.objects.insert(ObjectRecord {
            name: name.to_owned(),
            entries: entries.to_vec(),
            holder,
            object,
            unsettled: vec![],
        });
        self.adopt(entries, Owner::Object(id));
        self.give_label(Party::Object { object: id });
        id
    }

    pub fn forget_object(&mut self, object: ObjectId) {
        if self.stepping.is_none() {
            self.objects.remove(object);
        }
    }

    /// The object that has this entry, if it can still be called.
    pub fn object_of(&self, entry: EntryId) -> Option<Arc<dyn Object>> {
        match self.entries[entry].open_owner() {
            Some(Owner::Object(object)) => Some(self.object(object)),
            _ => None,
        }
    }

    pub(super) fn object(&self, id: ObjectId) -> Arc<dyn Object> {
        let object = self.objects[id].object.upgrade();
        object.expect("its entries are closed before it is dropped")
    }

    pub(super) fn unsettle(
        &mut self,
        call: CallId,
        entry: EntryId,
        object: ObjectId,
    ) {
        self.objects[object].unsettled.push(call);
        self.set_stage(call, Stage::Unsettled(entry));
    }

    /// No barrier lets a call through, so impatient callers leave. Returns
    /// false if one did, since the barriers must then be read again.
    pub fn settle(&mut self, object: ObjectId) -> bool {
        let (mut patient, mut is_settled) = (vec![], true);
        while let Some(id) = self.objects[object].unsettled.pop() {
            match self.unsettled_at(id, object) {
                Some(entry) if self.is_impatient(id) => {
                    self.withdraw_from(entry, id);
                    is_settled = false;
                }
                Some(entry) => patient.push((id, entry)),
                None => {} // It has been served.
            }
        }
        for (id, entry) in patient {
            if is_settled {
                self.set_stage(id, Stage::Queued(entry));
            } else {
                self.objects[object].unsettled.push(id);
            }
        }
        is_settled
    }

    fn unsettled_at(&self, call: CallId, object: ObjectId) -> Option<EntryId> {
        let Stage::Unsettled(entry) = self.calls.get(call)?.stage else {
            return None;
        };
        let owner = self.entries[entry].open_owner();
        (owner == Some(Owner::Object(object))).then_some(entry)
    }

    /// The objects whose queues the task wants to leave, which takes an action.
    pub(super) fn objects_to_leave(
        &self,
        task: TaskId,
    ) -> impl Iterator<Item = Arc<dyn Object>> {
        let calls = self.tasks[task].calls.iter();
        calls.filter_map(|&call| match self.calls[call].stage {
            Stage::Unsettled(entry) if self.is_impatient(call) => {
                self.object_of(entry)
            }
            _ => None,
        })
    }
}
