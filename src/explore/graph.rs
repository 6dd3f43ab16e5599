//! The positions of a tree, each once however it is reached, and the moves between them.

use std::collections::HashMap;

use smallvec::SmallVec;

use super::finding::{Finding, fingerprint};
use super::id::Id;
use super::value::{DRAW, MATE, Value};
use crate::board::{Color, Move, Position};
use crate::rules::State;

/// From this fifty-move count on, the rule is near enough to set otherwise equal positions apart.
const TELLING_CLOCK: u32 = 60;

pub(super) type NodeId = Id;

/// The position itself would take three times as much memory as this. The tree works it out when it is needed.
pub(super) struct Node {
    pub(super) key: u64,
    pub(super) turn: Color,
    state: State,
    legal_moves: u16,
    pub(super) edges: SmallVec<[Edge; 2]>,
    /// Once the tree has been read, one that has a move is about the moves that are outside the tree now.
    pub(super) finding: Option<Finding>,
    /// Whether a search of it is waiting or under way.
    pub(super) is_pending: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) mv: Move,
    pub(super) to: NodeId,
}

#[derive(Default)]
pub(super) struct Graph {
    pub(super) nodes: Vec<Node>,
    known: HashMap<(u64, u32), NodeId>,
}

impl Graph {
    /// Adds the position if it is new.
    pub(super) fn node_of(&mut self, position: &Position) -> NodeId {
        let identity = (position.key(), position.halfmove_clock().max(TELLING_CLOCK));
        *self.known.entry(identity).or_insert_with(|| {
            self.nodes.push(Node {
                key: position.key(),
                turn: position.turn(),
                state: State::of(position, 1),
                legal_moves: position.count_moves() as u16,
                edges: SmallVec::new(),
                finding: None,
                is_pending: false,
            });
            Id::new(self.nodes.len() - 1)
        })
    }

    pub(super) fn ids(&self) -> impl DoubleEndedIterator<Item = NodeId> + Clone + use<> {
        Id::all(self.nodes.len())
    }

    pub(super) fn link(&mut self, from: NodeId, edge: Edge) {
        let node = &mut self.nodes[from];
        if node.verdict().is_none() && node.after(edge.mv).is_none() {
            node.edges.push(edge);
        }
    }
}

impl Node {
    /// The value that the rules give, if they end the game here.
    pub(super) fn verdict(&self) -> Option<Value> {
        match self.state {
            State::Ongoing => None,
            State::Checkmate => Some(-MATE),
            _ => Some(DRAW),
        }
    }

    pub(super) fn after(&self, mv: Move) -> Option<NodeId> {
        self.edges.iter().find(|edge| edge.mv == mv).map(|edge| edge.to)
    }

    /// The legal moves of its `position` that are not in the tree, which are left to the search.
    pub(super) fn outside_moves(&self, position: &Position) -> Vec<Move> {
        position.legal_moves().filter(|&mv| self.verdict().is_none() && self.after(mv).is_none()).collect()
    }

    /// Whether there are any [`Self::outside_moves`].
    pub(super) fn is_open(&self) -> bool {
        self.verdict().is_none() && self.edges.len() < self.legal_moves.into()
    }

    /// Whether `finding` is about the moves that are outside the tree now.
    pub(super) fn is_current(&self, position: &Position, finding: &Finding) -> bool {
        let moves = self.outside_moves(position);
        finding.mv.is_some_and(|mv| moves.contains(&mv)) && finding.among == fingerprint(&moves)
    }

    /// The result of its own search, rather than a value that stands in for one.
    pub(super) fn searched(&self) -> Option<Finding> {
        self.finding.filter(|finding| finding.mv.is_some())
    }

    /// The best move outside the tree, with its value.
    pub(super) fn best_outside(&self) -> Option<(Move, Value)> {
        let finding = self.finding?;
        finding.mv.filter(|&mv| self.after(mv).is_none()).map(|mv| (mv, finding.value))
    }
}
