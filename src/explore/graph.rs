//! The positions of a tree, each once however it is reached, and the moves between them.

use std::collections::HashMap;

use super::finding::{Finding, fingerprint};
use super::value::{DRAW, MATE, Value};
use crate::board::{Move, Position};
use crate::rules::State;

/// From this fifty-move count on, the rule is near enough to set otherwise equal positions apart.
const TELLING_CLOCK: u32 = 60;

pub(super) type NodeId = usize;

pub(super) struct Node {
    pub(super) position: Position,
    /// The value that the rules give, if they end the game here.
    pub(super) verdict: Option<Value>,
    pub(super) edges: Vec<Edge>,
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
            let verdict = match State::of(position, 1) {
                State::Ongoing => None,
                State::Checkmate => Some(-MATE),
                _ => Some(DRAW),
            };
            let node =
                Node { position: *position, verdict, edges: Vec::new(), finding: None, is_pending: false };
            self.nodes.push(node);
            self.nodes.len() - 1
        })
    }

    pub(super) fn link(&mut self, from: NodeId, edge: Edge) {
        let node = &mut self.nodes[from];
        if node.verdict.is_none() && node.after(edge.mv).is_none() {
            node.edges.push(edge);
        }
    }
}

impl Node {
    pub(super) fn after(&self, mv: Move) -> Option<NodeId> {
        self.edges.iter().find(|edge| edge.mv == mv).map(|edge| edge.to)
    }

    /// The legal moves that are not in the tree, which are left to the search.
    pub(super) fn outside_moves(&self) -> Vec<Move> {
        self.position.legal_moves().filter(|&mv| self.verdict.is_none() && self.after(mv).is_none()).collect()
    }

    /// Whether there are any [`Self::outside_moves`].
    pub(super) fn is_open(&self) -> bool {
        self.verdict.is_none() && self.edges.len() < self.position.count_moves() as usize
    }

    /// Whether `finding` is about the moves that are outside the tree now.
    pub(super) fn is_current(&self, finding: &Finding) -> bool {
        let moves = self.outside_moves();
        finding.mv.is_some_and(|mv| moves.contains(&mv)) && finding.among == fingerprint(&moves)
    }

    pub(super) fn current_finding(&self) -> Option<Finding> {
        self.finding.filter(|finding| self.is_current(finding))
    }

    /// The best move outside the tree, with its value.
    pub(super) fn best_outside(&self) -> Option<(Move, Value)> {
        let finding = self.finding?;
        finding.mv.filter(|&mv| self.after(mv).is_none()).map(|mv| (mv, finding.value))
    }
}
