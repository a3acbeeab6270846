//! What each task is doing, for a run that is cut.

use super::records::{Before, Stop};
use crate::rendezvous::control::protocol::{Doing, Snapshot, spell};
use crate::rendezvous::kernel::Kernel;

impl Kernel {
    pub fn snapshots(&self) -> Vec<Snapshot> {
        let mut tasks = Vec::from_iter(&self.stepping().tasks);
        tasks.sort_by_key(|(task, _)| self.tasks[**task].rank);
        let mut snapshots = vec![];
        for (&task, stepped) in tasks {
            let mut snapshot = Snapshot {
                task,
                doing: stepped.doing,
                waits_for: self.what_is_awaited(task),
                polls: self.polling(task),
                place: stepped.place.map(spell),
                steps: stepped.steps,
                last_step: stepped.last_step,
            };
            if let Some(Stop { before: Before::Lock(object), .. }) =
                stepped.stop
            {
                snapshot.doing = Doing::Queued;
                snapshot.waits_for =
                    Some(format!("the lock of {}", self.objects[object].name));
            }
            snapshots.push(snapshot);
        }
        snapshots
    }
}
