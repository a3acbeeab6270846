//! A running count on standard error, if that is a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const DELAY: Duration = Duration::from_secs(1);

/// Returns what to call with each new count. The line appears after a second,
/// and goes when the function is dropped.
pub fn counter(template: &str, total: u64) -> impl FnMut(u64) + use<> {
    let bar = bar(template, total);
    move |count| {
        if bar.elapsed() > DELAY {
            bar.set_position(count);
        }
    }
}

/// The same for a line of any text.
pub fn message() -> impl FnMut(String) + use<> {
    let bar = bar("{elapsed}: {msg}", 0);
    move |text| {
        if bar.elapsed() > DELAY {
            bar.set_message(text);
        }
    }
}

fn bar(template: &str, total: u64) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("a template");
    ProgressBar::new(total)
        .with_style(style)
        .with_finish(ProgressFinish::AndClear)
}
