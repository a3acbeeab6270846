//! Plays runs side by side, one on each core.

use std::thread;

use parking_lot::Mutex;

use super::execution::{Launcher, Program, Run, Unfit};

/// How many runs are worth handing out at once.
pub const BATCH: usize = 16;

pub struct Workers {
    launchers: Vec<Launcher>,
    /// How often the program has been started.
    pub runs: usize,
}

impl Workers {
    pub fn new(program: &Program) -> Result<Self, Unfit> {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let launchers = (0..cores.min(BATCH)).map(|_| Launcher::new(program));
        Ok(Self { launchers: launchers.collect::<Result<_, _>>()?, runs: 0 })
    }

    /// For a single run.
    pub fn launcher(&mut self) -> &mut Launcher {
        self.runs += 1;
        &mut self.launchers[0]
    }

    /// Makes a run for each job. The results are in the order of the jobs, and
    /// may end with one that has failed.
    pub fn map<Job: Send, T: Send>(
        &mut self,
        jobs: Vec<Job>,
        play: impl Fn(&mut Launcher, Job) -> Result<(Run, T), Unfit> + Sync,
    ) -> Result<Vec<(Run, T)>, Unfit> {
        let count = jobs.len();
        self.runs += count;
        let jobs = Mutex::new(jobs.into_iter().enumerate());
        let results = Mutex::new(vec![]);
        let next_job = || jobs.lock().next();
        let work = |launcher: &mut Launcher| {
            while let Some((index, job)) = next_job() {
                let result = play(launcher, job);
                // Each of the others might take as long to say the same.
                if result.is_err() {
                    jobs.lock().by_ref().for_each(drop);
                }
                results.lock().push((index, result));
            }
        };
        thread::scope(|scope| {
            for launcher in self.launchers.iter_mut().take(count) {
                scope.spawn(|| work(launcher));
            }
        });
        let mut results = results.into_inner();
        results.sort_by_key(|(index, _)| *index);
        let mut played: Vec<(Run, T)> = vec![];
        for (_, result) in results {
            match result {
                Ok(it) => played.push(it),
                // One run at a time, the search would have ended at that failure.
                Err(_) if played.iter().any(|(run, _)| run.has_failed()) => {
                    break;
                }
                Err(unfit) => return Err(unfit),
            }
        }
        Ok(played)
    }
}
