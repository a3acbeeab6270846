//! The chapter's table. Each Rust loop has a file, with an experiment for each
//! row that says whether the loop keeps that promise. The phrasebook's pairs
//! show Ada's column.

mod on_crossbeam;
mod on_module;
mod on_std;
mod on_tokio;

use lamport_rendezvous::protocol::{Message, MsgType, Rules, Site};
use support::process::without_hanging;

use crate::common::read;

/// The body of `recoit` sends one answer to it.
const REQUEST: Message =
    Message { msg_type: MsgType::Requete, estampille: 1, emetteur: 2 };

/// Site 1 of 3, with a request open. Site 3 never answers, so the guards of
/// `demande`, `attente` and `fin` stay closed.
fn waiting_site() -> Site {
    let mut site = Site::new(1, 3);
    site.demande(&mut |_, _| {});
    site
}

/// Fails unless the last four cells of the row say what the experiments found.
fn assert_row(promise: &str, experiments: [fn() -> bool; 4]) {
    let page = read("book/src/five-ways.md");
    assert!(page.contains("| crossbeam | std | tokio | module |\n"));
    let start = format!("| **[{promise}]");
    let row = page.lines().find(|line| line.starts_with(&start)).unwrap();
    let cells = row.split(" | ").skip(2);
    let said: Vec<_> = cells.map(|cell| cell.starts_with("yes")).collect();
    assert_eq!(said, experiments.map(without_hanging), "{row}");
}

/// A test for each row, named as its experiments are.
macro_rules! rows {
    ($($name:ident: $promise:literal,)*) => {$(
        #[test]
        fn $name() {
            assert_row($promise, [
                on_crossbeam::$name,
                on_std::$name,
                on_tokio::$name,
                on_module::$name,
            ]);
        }
    )*};
}

rows! {
    a_closed_entry_holds_its_callers: "Guards",
    an_expired_call_is_never_served: "Withdrawal",
    waiting_calls_can_be_counted: "`'Count`",
    the_loop_ends_with_its_master: "Ending",
    the_loop_outlasts_its_user: "Staying",
    a_late_caller_waits_for_the_body: "Cancelling",
}
