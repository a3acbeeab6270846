//! A [`Graph`] as the JSON that `theme/stepper/types.d.ts` describes.
//!
//! Whatever repeats is stored once in a list, and named by its index there.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use lamport_rendezvous::lab::{Edge, Entry, Event, Failure, Faulty, Graph};
use lamport_rendezvous::protocol::Message;
use serde::Serialize;
use serde_json::{Value, json};

use super::code;
use super::select::{Standing, standing};
use crate::playable::Setup;

#[derive(Default, Serialize)]
struct Table {
    sites: usize,
    fault: Option<&'static str>,
    fifo: bool,
    states: Vec<Vec<usize>>,
    moves: Vec<Vec<usize>>,
    effects: IndexSet<Effect>,
    standings: IndexSet<Standing>,
    slots: IndexSet<String>,
    failures: BTreeMap<String, Value>,
}

#[derive(PartialEq, Eq, Hash, Serialize)]
struct Effect {
    entry: &'static str,
    received: Option<(usize, String)>,
    sent: Vec<(usize, String)>,
    story: String,
    lines: Vec<u32>,
}

pub fn json(setup: Setup, graph: &Graph<Faulty>) -> String {
    let mut table = Table {
        sites: setup.sites,
        fault: setup.fault.map(|fault| fault.name()),
        fifo: graph.fifo,
        ..Table::default()
    };
    for (node, moves) in &graph.nodes {
        let site = node.host.rules.as_ref();
        let standing = table.standings.insert_full(standing(node, setup.fault));
        let mut state = vec![standing.0, site.time_logique as usize];
        for slot in site.file.slots() {
            let label = format!("{} {}", slot.msg_type, slot.estampille);
            state.push(table.slots.insert_full(label).0);
        }
        table.states.push(state);
        let pair = |step: &Edge| {
            [table.effects.insert_full(effect(step, graph)).0, step.next]
        };
        table.moves.push(moves.iter().flat_map(pair).collect());
    }
    for ((nodes, quiet), &failure) in &graph.failures {
        let waits = |site: &usize| graph.nodes[nodes[site - 1]].0.host.asking;
        let sites = match failure {
            Failure::Violation(first, second) => vec![first, second],
            _ => (1..=setup.sites).filter(waits).collect(),
        };
        let (name, text) = (failure.name(), failure.to_string());
        let failed = json!({ "name": name, "text": text, "sites": sites });
        // A failure depends only on the sites' standings and on the links
        // being empty, so those are its key.
        let standing = |&id: &usize| format!("{},", table.states[id][0]);
        let key: String = nodes.iter().map(standing).collect();
        table.failures.insert(format!("{key}{quiet}"), failed);
    }
    serde_json::to_string(&table).expect("plain data")
}

fn effect(step: &Edge, graph: &Graph<Faulty>) -> Effect {
    let site = graph.nodes[step.next].0.host.rules.as_ref().clone();
    let event = Event { entry: step.entry, sent: step.sent.clone(), site };
    let label = |m: Message| format!("{} {}", m.msg_type, m.estampille);
    Effect {
        entry: event.entry.name(),
        received: match event.entry {
            Entry::Recoit(message) => Some((message.emetteur, label(message))),
            _ => None,
        },
        sent: event.sent.iter().map(|&(m, to)| (to, label(m))).collect(),
        story: event.narration(),
        lines: code::lines_run(&event),
    }
}
