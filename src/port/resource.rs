//! What the sites compete for. It plays Ada's protected object.

use parking_lot::Mutex;

/// Counts its occupants. The mutex protects the count and is not held during
/// a visit, so a second occupant is noticed and not kept out.
#[derive(Debug, Default)]
pub struct Resource(Mutex<Occupants>);

#[derive(Debug, Default)]
struct Occupants {
    now: usize,
    most: usize,
}

impl Resource {
    // ANCHOR: resource
    /// Occupies the resource while `work` runs.
    pub fn visit(&self, work: impl FnOnce()) {
        let mut occupants = self.0.lock();
        occupants.now += 1;
        occupants.most = occupants.most.max(occupants.now);
        drop(occupants);
        work();
        self.0.lock().now -= 1;
    }
    // ANCHOR_END: resource

    /// The most occupants it has had at once.
    pub fn most_inside(&self) -> usize {
        self.0.lock().most
    }
}
