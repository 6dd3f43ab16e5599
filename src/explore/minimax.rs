//! Backing values up through a graph that has cycles. Play that never leaves a cycle is a draw.
//!
//! This is retrograde analysis, from the largest advantage down. A position is settled by the first move that
//! is found to gain, which is its best, or by the last of its moves if they all lose. What stays open is drawn.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter;

use super::graph::{Graph, NodeId};
use super::id::Id;
use super::value::{DRAW, Value, before_move};
use crate::board::Move;

/// What is known of every node, by its index.
pub(super) struct Minimax {
    /// `None` where some position that can be reached has not been searched.
    pub(super) values: Vec<Option<Value>>,
    /// For the side that stands better, following these never repeats a position.
    pub(super) best_moves: Vec<Option<Move>>,
}

/// A value that one of a node's moves gives it. Larger ones come first, and of equal ones the shorter line.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Offer {
    size: Value,
    plies: Reverse<u32>,
    node: NodeId,
    is_gain: bool,
    /// The index of the edge, or `None` for the node's own finding or verdict.
    edge: Option<u8>,
}

impl Offer {
    fn new(node: NodeId, edge: Option<u8>, value: Value, plies: u32) -> Self {
        Self { size: value.abs(), plies: Reverse(plies), node, is_gain: value > DRAW, edge }
    }
}

/// Every edge backwards: the node that it leads to, the one that it leaves, and its index there.
struct Parents(Vec<(NodeId, NodeId, u8)>);

impl Parents {
    fn of(graph: &Graph) -> Self {
        let edges = |id: Id| {
            graph.nodes[id].edges.iter().zip(0..=u8::MAX).map(move |(edge, index)| (edge.to, id, index))
        };
        let mut all: Vec<_> = graph.ids().flat_map(edges).collect();
        all.sort_unstable();
        Self(all)
    }

    fn at(&self, id: NodeId) -> impl Iterator<Item = (NodeId, u8)> {
        let edges = self.0[self.0.partition_point(|edge| edge.0 < id)..].iter();
        edges.take_while(move |edge| edge.0 == id).map(|&(_, parent, index)| (parent, index))
    }
}

impl Minimax {
    pub(super) fn of(graph: &Graph) -> Self {
        Self::solve(graph, true)
    }

    /// As if the positions that have not been searched were not in the tree.
    pub(super) fn of_searched_part(graph: &Graph) -> Self {
        Self::solve(graph, false)
    }

    fn solve(graph: &Graph, needs_every_move: bool) -> Self {
        let (nodes, parents) = (&graph.nodes, Parents::of(graph));
        let (mut offers, mut moves_left, mut unsearched) = (BinaryHeap::new(), Vec::new(), Vec::new());
        for (id, node) in graph.ids().zip(nodes) {
            let own = node.verdict().or(node.finding.map(|finding| finding.value));
            offers.extend(own.map(|value| Offer::new(id, None, value, 0)));
            moves_left.push(node.edges.len() as u16 + u16::from(own.is_some()));
            unsearched.extend((own.is_none() && node.is_open()).then_some(id));
        }

        let mut found = Self { values: vec![Some(DRAW); nodes.len()], best_moves: vec![None; nodes.len()] };
        while let Some(id) = unsearched.pop() {
            if found.values[id].take().is_some() {
                for (parent, _) in parents.at(id) {
                    moves_left[parent] -= 1;
                    unsearched.extend((needs_every_move || moves_left[parent] == 0).then_some(parent));
                }
            }
        }
        while let Some(Offer { size: size @ 1.., plies: Reverse(plies), node: id, is_gain, edge }) =
            offers.pop()
        {
            let value = if is_gain { size } else { -size };
            moves_left[id] -= 1;
            if found.values[id] == Some(DRAW) && (value > DRAW || moves_left[id] == 0) {
                let outside = nodes[id].finding.and_then(|finding| finding.mv);
                found.values[id] = Some(value);
                found.best_moves[id] = edge.map(|index| nodes[id].edges[usize::from(index)].mv).or(outside);
                let offer = |(parent, index)| Offer::new(parent, Some(index), before_move(value), plies + 1);
                offers.extend(parents.at(id).map(offer));
            }
        }
        for id in graph.ids().filter(|&id| found.values[id] == Some(DRAW)) {
            let drawing = found.moves(graph, id).find(|&(_, value)| value == DRAW);
            found.best_moves[id] = drawing.map(|(mv, _)| mv);
        }
        found
    }

    /// The moves of a node whose values are known: those in the tree, then the best of the others.
    pub(super) fn moves(&self, graph: &Graph, id: NodeId) -> impl Iterator<Item = (Move, Value)> {
        let node = &graph.nodes[id];
        let inside = node.edges.iter().filter_map(|edge| Some((edge.mv, before_move(self.values[edge.to]?))));
        inside.chain(node.best_outside())
    }

    /// The nodes of best play from `id` on. In a draw by repetition there is no end to them.
    pub(super) fn path(&self, graph: &Graph, id: NodeId) -> impl Iterator<Item = NodeId> {
        iter::successors(Some(id), |&id| graph.nodes[id].after(self.best_moves[id]?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Position;
    use crate::explore::finding::{Effort, Finding};
    use crate::explore::graph::Edge;

    /// Negamax over every path, on which a repeated position is a draw.
    fn by_every_path(graph: &Graph, id: NodeId, path: &mut Vec<NodeId>) -> Value {
        if path.contains(&id) {
            return DRAW;
        }
        path.push(id);
        let node = &graph.nodes[id];
        let inside = node.edges.iter().map(|edge| -by_every_path(graph, edge.to, path));
        let best = inside.fold(node.finding.unwrap().value, Value::max);
        path.pop();
        best
    }

    #[test]
    fn values_agree_with_a_search_of_every_path_in_random_graphs() {
        let mut random = fastrand::Rng::with_seed(17);
        let moves: Vec<Move> = Position::start().legal_moves().collect();
        for _ in 0..2000 {
            let mut graph = Graph::default();
            for &mv in &moves[..8] {
                let id = graph.node_of(&Position::start().after(mv));
                let value = random.i32(-5..=5);
                graph.nodes[id].finding =
                    Some(Finding { mv: Some(mv), value, effort: Effort::default(), among: 0 });
            }
            for &mv in &moves[8..] {
                let from = random.usize(..8);
                graph.link(Id::new(from), Edge { mv, to: Id::new((from + 1 + 2 * random.usize(..4)) % 8) });
            }
            let minimax = Minimax::of(&graph);
            for id in graph.ids() {
                let value = by_every_path(&graph, id, &mut Vec::new());
                assert_eq!(minimax.values[id], Some(value));
                assert!(minimax.moves(&graph, id).any(|own| own == (minimax.best_moves[id].unwrap(), value)));
                assert!(value == DRAW || minimax.path(&graph, id).nth(8).is_none());
            }
        }
    }
}
