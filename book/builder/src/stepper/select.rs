//! What the page says of a site's select, and of its user.

use lamport_rendezvous::lab::{Fault, Faulty, Node, why_not_granted};
use lamport_rendezvous::protocol::Rules;
use serde::Serialize;

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Standing {
    granted: bool,
    user: &'static str,
    alternatives: [Alternative; 4],
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
struct Alternative {
    entry: &'static str,
    /// The Ada guard alone.
    open: bool,
    reason: String,
    /// Who waits at the entry. For `recoit` the page's links know.
    caller: Option<&'static str>,
}

pub fn standing(node: &Node<Faulty>, fault: Option<Fault>) -> Standing {
    let host = &node.host;
    let (site, granted) = (host.rules.as_ref(), host.rules.sc_accorde());
    let user = match (host.inside, host.asking, node.requests_left) {
        (true, ..) => "inside",
        (_, true, _) => "waiting",
        (.., 0) => "finished",
        _ => "outside",
    };
    let asker = if host.asking { "a second user" } else { "the user" };
    let demande = Alternative {
        entry: "demande",
        open: host.rules.may_ask(),
        reason: match fault {
            Some(Fault::UnguardedDemande) => "the fault drops the guard".into(),
            _ => format!("its own slot is {}", site.file[site.me].msg_type),
        },
        caller: (node.requests_left > 0).then_some(asker),
    };
    let when_granted = |entry, calls: bool, why_not: &str| Alternative {
        entry,
        open: granted,
        reason: if granted { "scAccorde is true" } else { why_not }.into(),
        caller: calls.then_some("the user"),
    };
    let why_not = format!("not granted: {}", why_not_granted(site));
    let attente = when_granted("attente", user == "waiting", &why_not);
    let fin = when_granted("fin", host.inside, "scAccorde is false");
    let recoit = Alternative {
        entry: "recoit",
        open: true,
        reason: "it has no guard".into(),
        caller: None,
    };
    Standing { granted, user, alternatives: [demande, attente, fin, recoit] }
}
