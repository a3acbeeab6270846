//! A task or an object gets its label when it first takes part. A name that has
//! been used already is numbered: `worker`, `worker (2)`.

use crate::rendezvous::control::protocol::{Action, Event, Party};
use crate::rendezvous::ids::EntryId;
use crate::rendezvous::kernel::Kernel;
use crate::rendezvous::kernel::records::Owner;

impl Kernel {
    pub fn give_label(&mut self, party: Party) {
        let Some(stepping) = &mut self.stepping else { return };
        if stepping.labels.contains_key(&party) {
            return;
        }
        let (name, entries) = match party {
            Party::Task { task } => {
                (&self.tasks[task].name, &self.tasks[task].entries)
            }
            Party::Object { object } => {
                (&self.objects[object].name, &self.objects[object].entries)
            }
        };
        // A schedule's file does not count spaces, so neither does a label.
        let words = Vec::from_iter(name.split(' ').filter(|it| !it.is_empty()));
        let plain =
            if words.is_empty() { "(no name)".into() } else { words.join(" ") };
        let number = stepping.last_numbers.entry(plain.clone()).or_insert(1);
        let mut label = plain.clone();
        while !stepping.labels_taken.insert(label.clone()) {
            *number += 1;
            label = format!("{plain} ({number})");
        }
        stepping.labels.insert(party, label.clone());

        let mut events = vec![Event::Named { party, label }];
        for &entry in entries {
            let suffix = self.entries[entry].name[name.len()..].to_owned();
            events.push(Event::EntryNamed { entry, owner: party, suffix });
        }
        events.into_iter().for_each(|event| self.note(event));
    }

    /// A task may be called or aborted before it has started. An object has had its
    /// label since it was declared.
    pub(super) fn label_target(&mut self, action: Action) {
        match action {
            Action::Status { task } | Action::Abort { task } => {
                self.give_label(Party::Task { task })
            }
            Action::Call { entry }
            | Action::Requeue { entry }
            | Action::Count { entry }
            | Action::Close { entry } => self.label_owner(entry),
            // Their target is an object.
            Action::Procedure { .. }
            | Action::Function { .. }
            | Action::Enter { .. }
            | Action::TryCall { .. } => {}
            // These have no target.
            Action::Begin
            | Action::Resume
            | Action::Continue
            | Action::Spawn
            | Action::ServeNext
            | Action::DropHandle
            | Action::Accept
            | Action::EndPart
            | Action::Leave
            | Action::End
            | Action::Wake
            | Action::GiveUp
            | Action::Interrupt => {}
        }
    }

    pub fn label_owner(&mut self, entry: EntryId) {
        if let Some(Owner::Task(task)) = self.entries[entry].owner {
            self.give_label(Party::Task { task });
        }
    }
}
