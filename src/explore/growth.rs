//! Where the tree grows next: Thomas Lincke's drop-out expansion.
//!
//! A move costs what it loses against the best one, and a little more for being a ply deeper. The cheapest
//! way out of the tree is taken. So the best line runs ahead, and the worse another is, the sooner it drops out.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{Graph, NodeId};
use super::minimax::Minimax;
use super::value::{Value, before_move, is_mate};
use crate::board::{Color, Move};

/// The most that a move may lose and still belong in a repertoire or a book, in centipawns.
pub(super) const SOUND_LOSS: Value = 50;

struct Prices {
    /// The cost of a ply.
    ply: Value,
    /// No move is added that loses more.
    greatest_loss: Value,
}

const ANALYSIS: Prices = Prices { ply: 6, greatest_loss: 200 };
/// A repertoire needs an answer to each reply more than it needs long lines.
const REPERTOIRE: Prices = Prices { ply: 20, greatest_loss: SOUND_LOSS };

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Visit {
    /// Adding the node's best move outside the tree.
    Leave(NodeId),
    Enter(NodeId),
}

/// Up to `count` moves to add, the most urgent first. Each is the best of its node that is outside the tree.
pub(super) fn next_moves(
    graph: &Graph,
    roots: &[NodeId],
    repertoire: Option<Color>,
    count: usize,
) -> Vec<(NodeId, Move)> {
    let (minimax, prices) = (Minimax::of(graph), if repertoire.is_some() { REPERTOIRE } else { ANALYSIS });
    let mut visits: BinaryHeap<_> = roots.iter().map(|&root| Reverse((0, Visit::Enter(root)))).collect();
    let (mut is_entered, mut chosen) = (vec![false; graph.nodes.len()], Vec::new());
    while chosen.len() < count
        && let Some(Reverse((cost, visit))) = visits.pop()
    {
        let id = match visit {
            Visit::Enter(id) if !std::mem::replace(&mut is_entered[id], true) => id,
            Visit::Enter(_) => continue,
            Visit::Leave(id) => {
                chosen.extend(graph.nodes[id].best_outside().map(|(mv, _)| (id, mv)));
                continue;
            }
        };
        let node = &graph.nodes[id];
        let Some(best) = standard(graph, &minimax, id, repertoire) else { continue };
        for edge in &node.edges {
            let loss = minimax.values[edge.to].map(|after| best - before_move(after));
            visits.extend(
                loss.map(|loss| Reverse((cost + i64::from(loss + prices.ply), Visit::Enter(edge.to)))),
            );
        }
        // One move is enough for the owner of a repertoire, and for the side that mates.
        let needs_one = repertoire == Some(node.turn)
            || best > 0 && is_mate(best) && minimax.best_moves[id].is_some_and(|mv| node.after(mv).is_some());
        if let Some((_, value)) = node.best_outside()
            && !node.is_pending
            && (node.edges.is_empty() || !needs_one)
            && best - value <= prices.greatest_loss
        {
            visits.push(Reverse((cost + i64::from(best - value), Visit::Leave(id))));
        }
    }
    chosen
}

/// The value against which a node's moves are measured. A repertoire's owner plays what the repertoire says,
/// even where something else is better.
pub(super) fn standard(
    graph: &Graph,
    minimax: &Minimax,
    id: NodeId,
    repertoire: Option<Color>,
) -> Option<Value> {
    let node = &graph.nodes[id];
    let chosen = node.edges.iter().filter_map(|edge| minimax.values[edge.to]).map(before_move).max();
    chosen.filter(|_| repertoire == Some(node.turn)).or(minimax.values[id])
}
