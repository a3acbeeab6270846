//! The requests to end that a process can catch.

/// Calls `handler` on Ctrl-C, on SIGTERM, and on a hang-up unless `nohup`
/// started us.
#[cfg(unix)]
pub fn on_termination(handler: fn()) {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    use signal_hook::iterator::Signals;

    let mut caught = vec![SIGINT, SIGTERM];
    if !ignores_hang_ups() {
        caught.push(SIGHUP);
    }
    let mut signals = Signals::new(caught).expect("these can be caught");
    std::thread::spawn(move || signals.forever().for_each(|_| handler()));
}

/// Only unsafe code can ask the system. But a child ignores what its parent
/// does, so this sees whether one survives a hang-up.
#[cfg(unix)]
fn ignores_hang_ups() -> bool {
    let mut shell = std::process::Command::new("/bin/sh");
    let ended = shell.args(["-c", "kill -s HUP $$"]).status();
    ended.is_ok_and(|status| status.success())
}

/// Calls `handler` on Ctrl-C, and when the console is closed.
#[cfg(windows)]
pub fn on_termination(handler: fn()) {
    ctrlc::set_handler(handler).expect("this is the only handler");
}
