//! `lamport` with no command: a first run, explained.

use lamport_rendezvous::lab::{Replay, built_in};

use super::printer::{Format, print_all};
use super::{Out, Status, Stop};

const OPENING: &str = "\
Two sites, each a real thread, want the critical section at the same moment.
A step is one rendezvous with a site, at one of its four entries:
  demande  its user asks            attente  its user enters
  fin      its user leaves          recoit   a message arrives
A message is a REQUETE (request), a QUITTANCE (receipt) or a LIBERE (release),
stamped with its sender's clock. The lower stamp wins, then the lower site.
";

const NEXT: &str = "\
Try next (in a checkout, write `cargo run --` for `lamport`):
  lamport list                       more scenarios
  lamport run --sites 3              let the threads choose the order
  lamport check --fault precedence   break the algorithm with one misread line
In a checkout, `cargo book` builds the book.";

pub fn execute(out: Out) -> Result<Status, Stop> {
    let scenario = built_in("tie").expect("a built-in scenario");
    let mut replay = Replay::new(&scenario).expect("it can be played");
    let events: Vec<_> = replay.by_ref().collect();

    writeln!(out, "{OPENING}")?;
    print_all(out, Format::Text, &scenario, events.clone(), replay.verdict)?;
    writeln!(out)?;
    for (step, event) in (1..).zip(&events) {
        writeln!(out, "{step:>2}. {}", event.narration())?;
    }
    writeln!(out, "\n{}\n\n{NEXT}", replay.verdict)?;
    Ok(Status::Ok)
}
