//! Which steps happen before which.

use crate::rendezvous::ids::TaskId;

/// For each task, how many of its steps lie in the past of something.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct VectorClock(Vec<usize>);

impl VectorClock {
    pub fn steps_of(&self, task: TaskId) -> usize {
        self.0.get(task.0).copied().unwrap_or(0)
    }

    /// Adds the task's next step.
    pub fn tick(&mut self, task: TaskId) {
        self.make_room(task.0 + 1);
        self.0[task.0] += 1;
    }

    /// Adds all that is in the other's past.
    pub fn join(&mut self, other: &Self) {
        self.make_room(other.0.len());
        for (own, &steps) in self.0.iter_mut().zip(&other.0) {
            *own = steps.max(*own);
        }
    }

    fn make_room(&mut self, tasks: usize) {
        self.0.resize(self.0.len().max(tasks), 0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_join_keeps_the_later_step_of_each_task() {
        let after = |tasks: &[usize]| {
            let mut clock = VectorClock::default();
            tasks.iter().for_each(|&task| clock.tick(TaskId(task)));
            clock
        };
        let mut clock = after(&[0, 0, 1]);
        clock.join(&after(&[0, 1, 1, 3]));
        let steps = [0, 1, 2, 3, 4].map(|task| clock.steps_of(TaskId(task)));
        assert_eq!(steps, [2, 2, 0, 1, 0]);
    }
}
