//! A repertoire against people. It grows where most games would leave it.

#[cfg(feature = "cli")]
use std::collections::BTreeMap;
use std::collections::{BinaryHeap, HashSet};

use super::graph::{Edge, NodeId};
#[cfg(feature = "cli")]
use super::minimax::Minimax;
use super::opponents::Forecast;
use super::tree::Tree;
#[cfg(feature = "cli")]
use super::value::before_move;
use crate::board::{Color, Move};

/// A reply that fewer games than this share would meet is not worth a position.
const LEAST_SHARE: f32 = 1e-9;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Visit {
    /// Adding the node's likeliest reply outside the tree, or its owner's move.
    Leave(NodeId),
    Enter(NodeId),
}

/// The owner's move: the best of those that are written, even where something else is better.
#[cfg(feature = "cli")]
pub(super) fn owners_move(tree: &Tree, minimax: &Minimax, id: NodeId) -> Option<Edge> {
    let edges = tree.graph.nodes[id].edges.iter().rev().copied();
    edges.max_by_key(|edge| minimax.values[edge.to].map(before_move))
}

/// Up to `count` moves to add, first the one that most games would come to.
pub(super) fn next_moves(
    tree: &Tree,
    roots: &[NodeId],
    owner: Color,
    forecast: &Forecast,
    count: usize,
) -> Vec<(NodeId, Move)> {
    // The bits of positive numbers are in the same order as the numbers.
    let mut visits: BinaryHeap<_> = roots.iter().map(|&root| (1_f32.to_bits(), Visit::Enter(root))).collect();
    let (mut entered, mut chosen) = (HashSet::new(), Vec::new());
    let new_move = |id: NodeId| match &tree.graph.nodes[id] {
        node if node.is_pending => None,
        node if node.turn == owner => {
            node.best_outside().filter(|_| node.edges.is_empty()).map(|(mv, _)| (mv, 1.0))
        }
        node => forecast.replies(tree, id).iter().copied().find(|&(mv, _)| node.after(mv).is_none()),
    };
    while chosen.len() < count
        && let Some((share, visit)) = visits.pop().map(|(bits, visit)| (f32::from_bits(bits), visit))
        && share > LEAST_SHARE
    {
        match visit {
            Visit::Leave(id) => chosen.extend(new_move(id).map(|(mv, _)| (id, mv))),
            Visit::Enter(id) if entered.insert(id) => {
                let node = &tree.graph.nodes[id];
                let onward: Vec<(NodeId, f32)> = if node.turn == owner {
                    node.edges.iter().map(|edge| (edge.to, 1.0)).collect()
                } else {
                    replies_in_tree(tree, forecast, id)
                        .into_iter()
                        .map(|(edge, chance)| (edge.to, chance))
                        .collect()
                };
                let enter = onward.into_iter().map(|(to, chance)| (chance, Visit::Enter(to)));
                let leave = new_move(id).map(|(_, chance)| (chance, Visit::Leave(id)));
                visits.extend(enter.chain(leave).map(|(chance, visit)| ((share * chance).to_bits(), visit)));
            }
            Visit::Enter(_) => {}
        }
    }
    chosen
}

/// With the chance of each, the likeliest first.
pub(super) fn replies_in_tree(tree: &Tree, forecast: &Forecast, id: NodeId) -> Vec<(Edge, f32)> {
    let node = &tree.graph.nodes[id];
    if node.edges.is_empty() {
        return Vec::new();
    }
    let replies = forecast.replies(tree, id);
    replies.iter().filter_map(|&(mv, chance)| Some((Edge { mv, to: node.after(mv)? }, chance))).collect()
}

/// The share of games that are still in the tree after each ply from `root`, if the owner follows it. A game
/// that ends inside it has never left.
#[cfg(feature = "cli")]
pub(super) fn coverage(
    tree: &Tree,
    minimax: &Minimax,
    root: NodeId,
    owner: Color,
    forecast: &Forecast,
) -> impl Iterator<Item = f32> {
    let mut shares = BTreeMap::from([(root, 1.0)]);
    std::iter::repeat_with(move || {
        for (id, share) in std::mem::take(&mut shares) {
            let node = &tree.graph.nodes[id];
            let onward: Vec<(NodeId, f32)> = match node.verdict() {
                Some(_) => vec![(id, 1.0)],
                None if node.turn == owner => {
                    Vec::from_iter(owners_move(tree, minimax, id).map(|edge| (edge.to, 1.0)))
                }
                None => replies_in_tree(tree, forecast, id)
                    .into_iter()
                    .map(|(edge, chance)| (edge.to, chance))
                    .collect(),
            };
            onward.into_iter().for_each(|(to, chance)| *shares.entry(to).or_default() += share * chance);
        }
        shares.values().fold(0.0, |sum, share| sum + share)
    })
}
