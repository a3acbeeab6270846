//! The kernel under the explorer, where one task moves at a time.
//!
//! The rules stay in the files above. These only watch them being applied, and
//! in a plain run they do nothing.
//!
//! | File | Says |
//! | --- | --- |
//! | `steps` | When a step begins and ends. |
//! | `enabled` | Which steps are possible now. |
//! | `footprint` | What the step has touched. |
//! | `time` | What the virtual clocks show. |
//! | `polling` | Whether a task only repeats itself. |
//! | `notes`, `labels`, `snapshots` | What has happened, to whom, and who waits. |
//! | `seeds` | What `seed()` returns. |
//! | `records` | What all these remember. |

mod enabled;
mod footprint;
mod labels;
mod notes;
mod polling;
pub(super) mod records;
mod seeds;
mod snapshots;
mod steps;
mod time;
