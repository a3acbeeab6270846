//! A process that does not outlive us, and nor do those that it starts.

mod group;
mod signals;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::{self, Child, Command};
use std::sync::Once;
use std::{fs, io};

use group::Group;
use parking_lot::{Mutex, RwLock};
use signals::on_termination;

/// Shared while a child starts, and taken for good when we exit.
static MAY_START: RwLock<()> = RwLock::new(());
/// By the child's id.
static RUNNING: Mutex<BTreeMap<u32, Group>> = Mutex::new(BTreeMap::new());
static FILES: Mutex<Vec<PathBuf>> = Mutex::new(vec![]);

/// Killed when this is dropped, and when a signal ends us.
pub struct Tethered(pub Child);

impl Tethered {
    /// Starts the command in a group of its own.
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        static HANDLER: Once = Once::new();
        HANDLER.call_once(|| on_termination(|| Self::exit(130)));
        let _starting = MAY_START.read();
        let (child, group) = Group::spawn(command)?;
        RUNNING.lock().insert(child.id(), group);
        Ok(Self(child))
    }

    /// A file that is there only while a child starts.
    pub fn remove_on_exit(path: PathBuf) {
        FILES.lock().push(path);
    }

    /// Ends our own process, which drops nothing, so it kills them all first.
    pub fn exit(status: i32) -> ! {
        // Held to the end, so that nobody reports the deaths meanwhile.
        let _closed = MAY_START.write();
        let mut running = RUNNING.lock();
        running.clear();
        FILES.lock().iter().for_each(|path| drop(fs::remove_file(path)));
        process::exit(status)
    }
}

impl Drop for Tethered {
    fn drop(&mut self) {
        RUNNING.lock().remove(&self.0.id());
        self.0.kill().ok();
        self.0.wait().ok();
    }
}
