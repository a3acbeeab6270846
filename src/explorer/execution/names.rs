//! What the tasks, objects and entries of one run are called.

use std::collections::HashMap;

use crate::rendezvous::control::protocol::{Event, Party};
use crate::rendezvous::ids::{EntryId, ObjectId, TaskId};
use crate::text::printable;

#[derive(Default)]
pub struct Names {
    labels: HashMap<Party, String>,
    /// Each entry's owner, and what follows the owner's label in its own.
    entries: HashMap<EntryId, (Party, String)>,
}

impl Names {
    pub fn learn(&mut self, event: &Event) {
        match event {
            Event::Named { party, label } => {
                self.labels.insert(*party, for_a_schedule(label));
            }
            Event::EntryNamed { entry, owner, suffix } => {
                self.entries.insert(*entry, (*owner, for_a_schedule(suffix)));
            }
            _ => {}
        }
    }

    pub fn of(&self, party: Party) -> &str {
        &self.labels[&party]
    }

    pub fn task(&self, task: TaskId) -> &str {
        self.of(Party::Task { task })
    }

    pub fn object(&self, object: ObjectId) -> &str {
        self.of(Party::Object { object })
    }

    pub fn owner(&self, entry: EntryId) -> Party {
        self.entries[&entry].0
    }

    /// As its callers name it.
    pub fn entry(&self, entry: EntryId) -> String {
        let (owner, suffix) = &self.entries[&entry];
        self.of(*owner).to_owned() + suffix
    }

    /// As its owner names it.
    pub fn own_entry(&self, entry: EntryId) -> String {
        match &*self.entries[&entry].1 {
            "" => "a call".into(),
            index if index.starts_with('[') => format!("entry {index}"),
            suffix => suffix.trim_start_matches('.').into(),
        }
    }
}

/// In a schedule's file, `#` would begin a comment.
fn for_a_schedule(name: &str) -> String {
    printable(name).replace('#', "\\u{23}")
}
