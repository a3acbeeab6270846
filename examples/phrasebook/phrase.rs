//! Runs the last snippet of a phrasebook page, for `lamport trace` to show.

#[path = "../../tests/book/phrasebook.rs"]
mod snippets;

use lamport_rendezvous::rendezvous::Error;
use snippets::*;

type Snippet = fn() -> Result<(), Error>;

const SNIPPETS: [(&str, Snippet); 10] = [
    ("bodyless_accept", a_bodyless_accept_meets_its_call),
    ("accept_body", a_body_returns_the_reply),
    ("guards", a_guard_holds_take_back_until_put),
    ("delay_else", a_server_with_no_caller_stops_waiting),
    ("terminate", a_shelf_ends_after_its_last_client),
    ("requeue_abort", a_call_requeued_with_abort_leaves_with_its_caller),
    ("finished_task", a_call_of_an_ended_task_is_an_error),
    ("protected_entry", a_newcomer_cannot_overtake_at_a_barrier),
    ("nested_accept", a_failure_in_an_inner_body_reaches_all_three),
    ("then_abort", a_trigger_ends_endless_work),
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let Some(wanted) = std::env::args().nth(1) else {
        println!("To see the steps of a snippet of the phrasebook, run");
        println!("  cargo run -- trace -- cargo run --example phrase NAME");
        println!("where NAME is one of these:");
        for (name, _) in SNIPPETS {
            println!("  {name}");
        }
        return Ok(());
    };
    let (name, snippet) = SNIPPETS
        .into_iter()
        .find(|&(name, _)| name == wanted)
        .ok_or("no such snippet: give no argument to list them")?;
    snippet()?;
    // A line on standard output would be a row of the timeline.
    eprintln!("The snippet `{name}` ran, and its assertions hold.");
    Ok(())
}
