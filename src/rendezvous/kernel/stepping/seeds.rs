//! What `seed()` returns under the explorer. A saved schedule records only the
//! run's seed, so these sums must stay the same in every release.

use super::records::Lineage;
use crate::rendezvous::kernel::Kernel;

impl Kernel {
    pub fn next_seed(&mut self) -> u64 {
        let run = self.stepping().seed;
        let me = self.running().and_then(|me| self.stepped(me));
        let lineage = &mut me.expect("a task runs").lineage;
        lineage.seeds += 1;
        mix(mix(run, lineage.hash), lineage.seeds)
    }
}

impl Lineage {
    pub fn next_child(&mut self) -> Self {
        self.children += 1;
        Self { hash: mix(self.hash, self.children), ..Self::default() }
    }
}

/// Scrambles two numbers into one (SplitMix64).
fn mix(a: u64, b: u64) -> u64 {
    let mut x =
        a.wrapping_add(b.wrapping_add(1).wrapping_mul(0x9e3779b97f4a7c15));
    x = (x ^ x >> 30).wrapping_mul(0xbf58476d1ce4e5b9);
    x = (x ^ x >> 27).wrapping_mul(0x94d049bb133111eb);
    x ^ x >> 31
}
