//! Every move that a site can come to make, for the book's stepper.
//!
//! A check stops at its first failure. This search goes on along all the other
//! schedules, because the reader may choose any of them.

use std::collections::{BTreeMap, HashSet};
use std::hash::Hash;

use stateright::Model;

use super::Check;
use super::model::{Schedules, State};
use super::table::{Id, Node, Table};
use crate::lab::world::{Entry, Failure, Outbox, Steps};
use crate::protocol::Message;

pub struct Graph<R> {
    /// Each node with its moves. Sites 1 to N at the start come first.
    pub nodes: Vec<(Node<R>, Vec<Edge>)>,
    /// By the sites' nodes, and whether no message is in flight.
    pub failures: BTreeMap<(Vec<usize>, bool), Failure>,
    pub fifo: bool,
}

pub struct Edge {
    pub entry: Entry<Message>,
    /// An index into [`Graph::nodes`].
    pub next: usize,
    pub sent: Outbox,
}

impl<R: Steps + Clone + Eq + Hash> Check<R> {
    /// Has no limit: it is for small systems in which every schedule ends.
    pub fn graph(&self) -> Graph<R> {
        let model = Schedules::new(self);
        let (table, fifo) = (&model.table, self.world.is_fifo());
        let sites = self.requests.len();
        let mut failures = BTreeMap::new();
        // Every schedule ends, so it is enough to remember one depth at a time.
        let mut layer = model.init_states();
        while !layer.is_empty() {
            let (mut deeper, mut seen) = (vec![], HashSet::<State>::new());
            for state in layer {
                let (nodes, quiet) = (&state[..sites], state.len() == sites);
                let hosts = nodes.iter().map(|&node| &table.nodes[node].host);
                if let Some(failure) = Failure::among(hosts, quiet) {
                    let nodes = nodes.iter().map(|&id| id as usize).collect();
                    failures.insert((nodes, quiet), failure);
                    continue;
                }
                for mut next in model.next_states(&state) {
                    // Where any message may come next, one order stands for all.
                    if !fifo {
                        let rank = |&id: &Id| (table.letters[id].link, id);
                        next[sites..].sort_by_key(rank);
                    }
                    if seen.insert(next.clone()) {
                        deeper.push(next);
                    }
                }
            }
            layer = deeper;
        }
        Graph { nodes: with_edges(table), failures, fifo }
    }
}

fn with_edges<R: Clone>(table: &Table<R>) -> Vec<(Node<R>, Vec<Edge>)> {
    let letter =
        |&id: &Id| (table.letters[id].message, table.letters[id].link.0);
    let nodes = table.moves().map(|(node, moves)| {
        let edges = moves.into_iter().map(|(entry, (next, sent))| Edge {
            entry: entry.map(|id| table.letters[id].message),
            next: next as usize,
            sent: sent.iter().map(letter).collect(),
        });
        (node.clone(), edges.collect())
    });
    nodes.collect()
}
