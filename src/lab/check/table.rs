//! Numbers each site state and each message, and remembers each site's moves.
//!
//! A million states of the whole system are made of only thousands of states of
//! its sites. So a state can be a short list of numbers, and the rules run once
//! per move, not once per state.

use std::collections::HashMap;
use std::hash::Hash;
use std::ops::Index;

use parking_lot::Mutex;
use smallvec::SmallVec;

use crate::lab::world::{Entry, Host, Steps};
use crate::protocol::{Message, SiteId};

pub type Id = u32;

/// Gives equal values the same number. Reading a value takes no lock.
pub struct Numbered<T, Memo = ()> {
    values: boxcar::Vec<(T, Memo)>,
    ids: Mutex<HashMap<T, Id>>,
}

impl<T: Clone + Eq + Hash, Memo: Default> Numbered<T, Memo> {
    fn new() -> Self {
        Self { values: boxcar::Vec::new(), ids: Mutex::default() }
    }

    pub fn id(&self, value: T) -> Id {
        *self.ids.lock().entry(value).or_insert_with_key(|value| {
            let index = self.values.push((value.clone(), Memo::default()));
            Id::try_from(index).expect("memory ends first")
        })
    }
}

impl<T, Memo> Index<Id> for Numbered<T, Memo> {
    type Output = T;

    fn index(&self, id: Id) -> &T {
        &self.values[id as usize].0
    }
}

/// One site and its user.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Node<R> {
    pub site: SiteId,
    pub host: Host<R>,
    pub requests_left: u8,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Letter {
    /// Addressee, then sender.
    pub link: (SiteId, SiteId),
    pub message: Message,
}

/// The node that a step leads to, and the letters that it sends.
pub type Move = (Id, SmallVec<[Id; 4]>);

/// The moves made from one node so far. `Recoit` holds a letter's number.
type Moves = Vec<(Entry<Id>, Move)>;

pub struct Table<R> {
    pub nodes: Numbered<Node<R>, Mutex<Moves>>,
    pub letters: Numbered<Letter>,
}

impl<R> Table<R> {
    /// Each node in the order of its number, with the moves made from it.
    pub fn moves(&self) -> impl Iterator<Item = (&Node<R>, Moves)> {
        let nodes = self.nodes.values.iter();
        nodes.map(|(_, (node, moves))| (node, moves.lock().clone()))
    }

    /// Can a site come back to a node? If none can, every schedule ends.
    pub fn has_loop(&self) -> bool {
        let mut ways_in = vec![0; self.nodes.values.count()];
        for (_, (next, _)) in self.moves().flat_map(|(_, moves)| moves) {
            ways_in[next as usize] += 1;
        }
        // Removes the nodes that nothing leads to, for as long as there are any.
        let mut free: Vec<_> =
            (0..ways_in.len()).filter(|&id| ways_in[id] == 0).collect();
        while let Some(id) = free.pop() {
            for &(_, (next, _)) in self.nodes.values[id].1.lock().iter() {
                ways_in[next as usize] -= 1;
                free.extend(
                    (ways_in[next as usize] == 0).then_some(next as usize),
                );
            }
        }
        ways_in.iter().any(|&ways| ways > 0)
    }
}

impl<R: Steps + Clone + Eq + Hash> Table<R> {
    pub fn new() -> Self {
        Self { nodes: Numbered::new(), letters: Numbered::new() }
    }

    /// Takes a step that `node` allows.
    pub fn take(&self, node: Id, entry: Entry<Id>) -> Move {
        let (node, moves) = &self.nodes.values[node as usize];
        let mut moves = moves.lock();
        if let Some((_, (next, sent))) = moves.iter().find(|m| m.0 == entry) {
            return (*next, SmallVec::from_slice(sent));
        }
        let found = self.run_the_rules(node.clone(), entry);
        moves.push((entry, found.clone()));
        found
    }

    fn run_the_rules(&self, mut node: Node<R>, entry: Entry<Id>) -> Move {
        node.requests_left -= u8::from(entry == Entry::Demande);
        let outbox = node.host.take(entry.map(|id| self.letters[id].message));
        let letter = |(message, to)| Letter { link: (to, node.site), message };
        let sent = outbox.into_iter().map(|m| self.letters.id(letter(m)));
        let sent = sent.collect();
        (self.nodes.id(node), sent)
    }
}
