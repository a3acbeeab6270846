//! The stepper's panes of Ada and Rust, and which of their lines a step runs.

use anyhow::{Result, ensure};
use lamport_rendezvous::lab::{Entry, Event, Fault};
use lamport_rendezvous::protocol::MsgType::{Libere, Quittance, Requete};

use crate::excerpt::Excerpt;
use crate::{in_repo, panes};

const ADA: &str = "original/processus.adb";
const RUST: &str = "src/protocol/site.rs";
const PARTS: [&str; 5] = ["demande", "attente", "fin", "recoit", "permission"];
const STRUCK: &str =
    " The panes show the correct code, with what the fault changes struck out.";

/// The lines of the listing that ran, told from what the step left behind.
pub fn lines_run(Event { entry, site, .. }: &Event) -> Vec<u32> {
    let permission = 28..=37;
    match entry {
        Entry::Demande => (41..=48).chain(permission).collect(),
        Entry::Attente => vec![50],
        Entry::Fin => (52..=58).collect(),
        Entry::Recoit(message) => {
            let holds_request = |j| site.file[j].msg_type == Requete;
            let arm: &[u32] = match message.msg_type {
                Requete => &[63, 64],
                Libere => &[65],
                Quittance if holds_request(message.emetteur) => &[66, 68],
                Quittance => &[66, 67, 68],
            };
            // Line 70's `and then` calls `Permission` only for a site that asks.
            let permission = permission.filter(|_| holds_request(site.me));
            let lines = (60..=62).chain(arm.iter().copied()).chain(69..=71);
            lines.chain(permission).collect()
        }
    }
}

/// What runs in place of the marked lines, and a piece of each of those.
fn patch(fault: Fault) -> (&'static str, &'static [&'static str]) {
    match fault {
        Fault::Precedence => (
            "Line 33 runs as <code>(accord and earlier) or wins_tie</code>.",
            &["accord and", "(Mine <", "(Mine =", "accord &&"],
        ),
        Fault::UnguardedDemande => (
            "The guard of <code>demande</code> does not run.",
            &["when file (me)", "[self.me].msg_type != Requete"],
        ),
        Fault::Reordering => {
            ("The code is correct, but a link may deliver in any order.", &[])
        }
        Fault::AckOverwrites => (
            "The test on line 66 does not run, so line 67 always does.",
            &["if file (emetteur)", "if self.file[emetteur]"],
        ),
        Fault::NoTiebreak => (
            "Line 33 runs as <code>accord and earlier</code>.",
            &["(Mine =", "wins_tie"],
        ),
        Fault::NoClockMerge => (
            "Line 61 runs as <code>Time_Logique := Time_Logique + 1</code>.",
            &["Integer'Max", ".max(estampille)"],
        ),
    }
}

/// A note for each fault and a pair of panes for each part, all hidden.
pub fn panes() -> Result<String> {
    let (mut notes, mut pairs) = (String::new(), String::new());
    for part in PARTS {
        let read =
            |path| Excerpt::read(&in_repo(""), &format!("{path}:{part}"));
        let (ada, rust) = (read(ADA)?, read(RUST)?);
        let shown: Vec<_> =
            ada.0.iter().flat_map(|line| line.listing.clone()).collect();
        let pair = panes::side_by_side(
            &panes::file(ADA, "", &marked(ada, &shown)),
            &panes::file(RUST, "", &marked(rust, &shown)),
        );
        pairs += &format!("<div data-part=\"{part}\" hidden>{pair}</div>");
    }
    for fault in Fault::ALL {
        let (note, pieces) = patch(fault);
        for piece in pieces {
            let found = pairs.contains(&*html_escape::encode_text(piece));
            ensure!(found, "{fault} marks `{piece}`, which no pane has");
        }
        let struck = if pieces.is_empty() { "" } else { STRUCK };
        notes += &format!(
            "<p data-note=\"{fault}\" hidden><b>Fault {fault}.</b> \
             {note}{struck}</p>"
        );
    }
    Ok(notes + &pairs)
}

/// Each line gets `data-needs`, the lines of the listing that must all have run
/// for it to have run, and `data-faults`, the faults that change it.
fn marked(mut code: Excerpt, shown: &[u32]) -> Excerpt {
    for row in 0..code.0.len() {
        let needs = needs(&code, row).iter().filter(|n| shown.contains(n));
        let needs: Vec<_> = needs.map(u32::to_string).collect();
        let changes = |&fault: &Fault| {
            patch(fault).1.iter().any(|piece| code.0[row].text.contains(piece))
        };
        let faults: Vec<_> =
            Fault::ALL.into_iter().filter(changes).map(Fault::name).collect();
        let (needs, faults) = (needs.join(" "), faults.join(" "));
        code.0[row].attributes =
            format!(" data-needs=\"{needs}\" data-faults=\"{faults}\"");
    }
    code
}

/// A line with no number leads up to the next one that has one.
fn needs(code: &Excerpt, row: usize) -> &[u32] {
    let line = &code.0[row];
    let text = line.text.trim();
    if !line.listing.is_empty() {
        &line.listing
    } else if matches!(text, "" | "}") || text.starts_with("//") {
        &[]
    } else {
        let next = code.0[row..].iter().find(|line| !line.listing.is_empty());
        next.map_or(&[], |line| &line.listing[..1])
    }
}
