//! A tree as a Polyglot book.

use super::Exploration;
use super::graph::{Edge, NodeId};
use super::growth::{SOUND_LOSS, standard};
use super::minimax::Minimax;
use super::value::{DRAW, before_move, is_mate};
use crate::board::Color;
use crate::engine::book::{self, Entry};

const BEST_WEIGHT: f64 = 1000.0;
/// A move that loses this many centipawns is played half as often as the best.
const HALVING_LOSS: f64 = 10.0;
/// No position comes back after more plies without a draw.
const LONGEST_CYCLE: usize = 100;

impl Exploration {
    /// The file of a Polyglot book with every move of the tree. The more a move loses, the less it weighs,
    /// and unsound ones weigh nothing. The owner of a `repertoire` plays the best move that is written.
    pub fn to_book(&self, repertoire: Option<Color>) -> Vec<u8> {
        let (tree, minimax) = (&self.tree, Minimax::of(&self.tree.graph));
        let entries = tree.places.iter().filter_map(|place| {
            let (parent, mv) = (&tree.places[place.parent?], place.mv?);
            let weight = self.weight(&minimax, parent.node, Edge { mv, to: place.node }, repertoire);
            Entry::new(parent.mv, &tree.position_at(place.parent?), mv, weight.unwrap_or(0))
        });
        book::to_bytes(entries.collect())
    }

    fn weight(&self, minimax: &Minimax, from: NodeId, edge: Edge, repertoire: Option<Color>) -> Option<u16> {
        let graph = &self.tree.graph;
        let best = standard(graph, minimax, from, repertoire)?;
        let loss = (best - before_move(minimax.values[edge.to]?)).max(0);
        // A move that comes back here keeps the advantage on paper, but a book would play it every time.
        let repeats = || minimax.path(graph, edge.to).take(LONGEST_CYCLE).any(|id| id == from);
        let wastes_time = best > DRAW && (is_mate(best) && loss > 0 || repeats());
        let weight = BEST_WEIGHT * 0.5_f64.powf(f64::from(loss) / HALVING_LOSS);
        (loss <= SOUND_LOSS && !wastes_time).then_some(weight.round() as u16)
    }
}
