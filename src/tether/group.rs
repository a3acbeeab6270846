//! A child and all that it starts, which are killed together when their `Group`
//! is dropped. `go run` and scripts leave the work to a child of their own.

use std::io;
use std::process::{Child, Command};

/// A process group.
#[cfg(unix)]
pub struct Group(nix::unistd::Pid);

#[cfg(unix)]
impl Group {
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        use std::os::unix::process::CommandExt;

        let child = command.process_group(0).spawn()?;
        let leader = nix::unistd::Pid::from_raw(child.id() as i32);
        Ok((child, Self(leader)))
    }
}

#[cfg(unix)]
impl Drop for Group {
    fn drop(&mut self) {
        use nix::sys::signal::{Signal, killpg};

        killpg(self.0, Signal::SIGKILL).ok();
    }
}

/// A job object.
#[cfg(windows)]
pub struct Group {
    _job: win32job::Job,
}

#[cfg(windows)]
impl Group {
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        use std::os::windows::io::AsRawHandle;

        let mut limits = win32job::ExtendedLimitInfo::new();
        limits.limit_kill_on_job_close();
        let job = win32job::Job::create_with_limit_info(&limits)?;
        let child = command.spawn()?;
        // This fails if the child has ended already.
        job.assign_process(child.as_raw_handle() as isize).ok();
        Ok((child, Self { _job: job }))
    }
}
