//! Puts refusals into a text, for a snapshot of their wording.

use support::process::Ran;

/// What was tried, and the message. Fails unless the command refused it, with
/// no output.
#[track_caller]
pub fn refusal(tried: &str, ran: Ran) -> String {
    assert_eq!((ran.status, &*ran.stdout), (Some(2), ""), "{tried}: {ran:?}");
    // After a blank line comes clap's usage, which differs between systems.
    let message = ran.stderr.split("\n\n").next().unwrap().trim_end();
    format!("> {tried}\n{message}\n\n")
}
