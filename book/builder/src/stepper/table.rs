//! A [`Graph`] as the JSON that `theme/stepper/types.d.ts` describes.
//!
//! Whatever repeats is stored once in a list, and named by its index there.

use std::collections::BTreeMap;
use std::hash::Hash;

use indexmap::IndexSet;
use lamport_rendezvous::lab::{
    Edge, Entry, Event, Failure, Faulty, Graph, Node,
};
use lamport_rendezvous::protocol::{MsgType, Stamp};
use serde::{Serialize, Serializer};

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
    effects: List<[usize; 4]>,
    standings: List<Standing>,
    slots: List<Slot>,
    calls: List<Call>,
    outboxes: List<Vec<(usize, usize)>>,
    stories: List<String>,
    lines: List<Vec<u32>>,
    failures: BTreeMap<String, Failed>,
}

#[derive(PartialEq, Eq, Hash, Serialize)]
struct Slot {
    kind: String,
    stamp: Stamp,
}

/// The entry's name, and for `recoit` the sender and the message.
#[derive(PartialEq, Eq, Hash, Serialize)]
struct Call(&'static str, Option<(usize, usize)>);

#[derive(Serialize)]
struct Failed {
    name: &'static str,
    text: String,
    sites: Vec<usize>,
}

pub fn json(setup: Setup, graph: &Graph<Faulty>) -> String {
    let mut table = Table {
        sites: setup.sites,
        fault: setup.fault.map(|fault| fault.name()),
        fifo: graph.fifo,
        ..Table::default()
    };
    for (node, moves) in &graph.nodes {
        table.add_state(node, setup);
        let pairs = moves.iter().flat_map(|m| [table.effect(m, graph), m.next]);
        let pairs = pairs.collect();
        table.moves.push(pairs);
    }
    for ((nodes, quiet), &failure) in &graph.failures {
        let waits = |site: &usize| graph.nodes[nodes[site - 1]].0.host.asking;
        let sites = match failure {
            Failure::Violation(first, second) => vec![first, second],
            _ => (1..=setup.sites).filter(waits).collect(),
        };
        let (name, text) = (failure.name(), failure.to_string());
        table.add_failure(nodes, *quiet, Failed { name, text, sites });
    }
    serde_json::to_string(&table).expect("plain data")
}

/// Values without repeats, in the order first seen.
struct List<T>(IndexSet<T>);

impl<T: Eq + Hash> List<T> {
    fn index(&mut self, value: T) -> usize {
        self.0.insert_full(value).0
    }
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self(IndexSet::default())
    }
}

impl<T: Serialize> Serialize for List<T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(&self.0)
    }
}

impl Table {
    fn slot(&mut self, kind: MsgType, stamp: Stamp) -> usize {
        self.slots.index(Slot { kind: kind.to_string(), stamp })
    }

    fn add_state(&mut self, node: &Node<Faulty>, setup: Setup) {
        let site = node.host.rules.as_ref();
        let standing = self.standings.index(standing(node, setup.fault));
        let mut row = vec![standing, site.time_logique as usize];
        for slot in site.file.slots() {
            row.push(self.slot(slot.msg_type, slot.estampille));
        }
        self.states.push(row);
    }

    fn effect(&mut self, step: &Edge, graph: &Graph<Faulty>) -> usize {
        let site = graph.nodes[step.next].0.host.rules.as_ref().clone();
        let event = Event { entry: step.entry, sent: step.sent.clone(), site };
        let received = match event.entry {
            Entry::Recoit(m) => {
                Some((m.emetteur, self.slot(m.msg_type, m.estampille)))
            }
            _ => None,
        };
        let sent = event.sent.iter();
        let sent =
            sent.map(|(m, to)| (*to, self.slot(m.msg_type, m.estampille)));
        let sent = sent.collect();
        let effect = [
            self.calls.index(Call(event.entry.name(), received)),
            self.outboxes.index(sent),
            self.stories.index(event.narration()),
            self.lines.index(code::lines_run(&event)),
        ];
        self.effects.index(effect)
    }

    /// A failure depends only on the sites' standings and on the links being
    /// empty, so those are its key.
    fn add_failure(&mut self, nodes: &[usize], quiet: bool, failed: Failed) {
        let standings = nodes.iter().map(|&id| self.states[id][0].to_string());
        let key = standings.chain([quiet.to_string()]).collect::<Vec<_>>();
        self.failures.insert(key.join(","), failed);
    }
}
