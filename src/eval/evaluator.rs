//! One thread's evaluation of the positions along its search path.

use std::sync::Arc;

use super::accumulators::Accumulators;
use super::endings;
use super::head::head_for;
use super::kernels::{self, SideSums};
use super::network::Network;
use super::simd::{Bytes, Simd};
use super::snapshot::{Rows, Snapshot};
use crate::board::{Change, Position};
use crate::cpu::compiled_for;
use crate::memory::Buffer;

/// No evaluation is further from zero.
pub(crate) const MAX_EVALUATION: i32 = 20_000;

pub(crate) struct Evaluator {
    network: Arc<Network>,
    accumulators: Accumulators,
    activations: Buffer<Bytes>,
    /// While there is a list here, it receives each position that the network scores, with that score.
    #[cfg(feature = "train")]
    pub(crate) scored: Option<Vec<(Position, i32)>>,
}

impl Evaluator {
    /// An evaluator for paths of up to `most_moves`.
    pub(crate) fn new(network: Arc<Network>, most_moves: usize) -> Self {
        let accumulators = Accumulators::new(&network, most_moves);
        Self {
            activations: Buffer::zeroed(network.shape.blocks() / 2),
            accumulators,
            network,
            #[cfg(feature = "train")]
            scored: None,
        }
    }

    pub(crate) fn start_at(&mut self, simd: impl Simd, root: &Position) {
        compiled_for!(simd, self.accumulators.start_at(simd, &self.network, root));
    }

    /// Notes a move. A null move changes no piece, and needs no note.
    #[inline(always)]
    pub(crate) fn push(&mut self, change: Change) {
        self.accumulators.push(change);
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) {
        self.accumulators.pop();
    }

    /// The score for the side to move. `position` is where the pushed moves lead.
    #[inline(never)]
    pub(crate) fn evaluate(&mut self, simd: impl Simd, position: &Position) -> i32 {
        compiled_for!(simd, {
            if let Some(score) = endings::known_score(position) {
                return score;
            }
            let sums = self.accumulators.current(simd, &self.network, position.turn());
            debug_assert!(equal_fresh_sums(simd, &self.network, position, sums[0]), "{position:?}");
            let head = head_for(position.occupied().count());
            let score = self.network.finish(simd, sums, head, &mut self.activations).score;
            #[cfg(feature = "train")]
            if let Some(scored) = &mut self.scored {
                scored.push((*position, score));
            }
            score.clamp(-endings::KNOWN_WIN, endings::KNOWN_WIN)
        })
    }
}

/// Checks one position in 64, which finds any lasting fault and keeps debug builds usable.
fn equal_fresh_sums(simd: impl Simd, network: &Network, position: &Position, ours: SideSums) -> bool {
    if !position.key().is_multiple_of(64) {
        return true;
    }
    let inputs = &network.shape.inputs;
    let view = inputs.view(position.turn(), position.king(position.turn()));
    let (snapshot, mut pieces, mut relations) =
        (Snapshot::new(position.men(), inputs), Rows::new(), Rows::new());
    snapshot.pieces_beyond(&Snapshot::EMPTY, [view], &mut pieces);
    snapshot.relations_beyond(&Snapshot::EMPTY, inputs, [view], &mut relations);
    [(ours.pieces, &network.piece_rows, pieces), (ours.relations, &network.relation_rows, relations)]
        .into_iter()
        .all(|(sums, matrix, rows)| {
            let mut fresh = vec![[0; _]; sums.len()];
            kernels::total(simd, &mut fresh, matrix, rows.iter().map(|&[row]| row));
            fresh == sums
        })
}
