//! Tests the trust that the checker puts in `state` lines.

use super::Trouble;
use super::map::{Map, StateId};

/// How many histories to try. It is all of them in a system of two sites.
const TRIES: usize = 4_000;

/// How far to go on, in case a difference takes some steps to show.
const ONWARD: usize = 12;

impl Map {
    /// Takes moves that joined a state first reached in another way, and goes on
    /// from there along known moves. Every answer must be the one on the map.
    pub fn spot_check(&mut self) -> Result<(), Trouble> {
        let mut tries: Vec<(StateId, usize, usize)> = vec![];
        for (from, state) in self.states.iter().enumerate() {
            for (index, joining) in state.moves.iter().enumerate() {
                let joined = &self.states[joining.next];
                if joined.path.split_last()
                    != Some((&joining.entry, &state.path))
                {
                    tries.extend(
                        (0..joined.moves.len()).map(|next| (from, index, next)),
                    );
                }
            }
        }
        // Seeded, so that a check says the same on every run.
        let mut rng = fastrand::Rng::with_seed(1978);
        let sample = tries.iter().step_by(1 + tries.len() / TRIES);
        // One step at first, so that what we show is as plain as can be.
        let rounds =
            [1, ONWARD].map(|onward| sample.clone().map(move |t| (onward, t)));
        for (onward, &(from, index, next)) in rounds.into_iter().flatten() {
            let state = &self.states[from];
            let mut path =
                [&state.path[..], &[state.moves[index].entry]].concat();
            let mut step =
                Some(&self.states[state.moves[index].next].moves[next]);
            for _ in 0..onward {
                let Some(known) = step else { break };
                path.push(known.entry);
                step = rng.choice(&self.states[known.next].moves);
            }
            self.play(state.standing.me, &path)?;
        }
        Ok(())
    }
}
