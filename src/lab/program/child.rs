//! A process that does not outlive us, and nor do those that it starts.

use std::path::PathBuf;
use std::process::{self, Child, Command};
use std::sync::Once;
use std::{fs, io};

use parking_lot::{Mutex, RwLock};

use super::signals::on_termination;

/// Shared while a child starts, and taken for good when we exit.
static MAY_START: RwLock<()> = RwLock::new(());
static RUNNING: Mutex<Vec<u32>> = Mutex::new(vec![]);
static FILES: Mutex<Vec<PathBuf>> = Mutex::new(vec![]);

/// Killed when this is dropped, and when a signal ends us.
pub struct Tethered(pub Child);

impl Tethered {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        static HANDLER: Once = Once::new();
        HANDLER.call_once(|| on_termination(|| Self::exit(130)));
        // `go run` and shell scripts leave the work to a child of their own.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let _starting = MAY_START.read();
        let child = command.spawn()?;
        RUNNING.lock().push(child.id());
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
        let running = RUNNING.lock();
        running.iter().copied().for_each(kill_group);
        FILES.lock().iter().for_each(|path| drop(fs::remove_file(path)));
        process::exit(status)
    }
}

impl Drop for Tethered {
    fn drop(&mut self) {
        // Windows finds the children of a process only while that lives.
        if cfg!(unix) || matches!(self.0.try_wait(), Ok(None)) {
            kill_group(self.0.id());
        }
        self.0.kill().ok();
        RUNNING.lock().retain(|&id| id != self.0.id());
        self.0.wait().ok();
    }
}

#[cfg(unix)]
fn kill_group(id: u32) {
    use nix::sys::signal::{Signal, killpg};
    killpg(nix::unistd::Pid::from_raw(id as i32), Signal::SIGKILL).ok();
}

#[cfg(not(unix))]
fn kill_group(id: u32) {
    let whole_tree = ["/F", "/T", "/PID", &id.to_string()];
    Command::new("taskkill").args(whole_tree).output().ok();
}
