//! One thread's evaluation of the positions along its search path.

use std::sync::Arc;

use super::accumulators::Accumulators;
use super::endings;
use super::head::head_for;
use super::kernels;
use super::network::Network;
use super::simd::{Bytes, Simd};
use super::snapshot::{Rows, Snapshot};
use crate::board::{Change, Position};
use crate::cpu::compiled_for;

/// No evaluation is further from zero.
pub(crate) const MAX_EVALUATION: i32 = 20_000;

pub(crate) struct Evaluator {
    network: Arc<Network>,
    accumulators: Accumulators,
    /// While there is a list here, it receives each position that the network scores, with that score.
    #[cfg(feature = "train")]
    pub(crate) scored: Option<Vec<(Position, i32)>>,
}

impl Evaluator {
    /// An evaluator for paths of up to `most_moves`.
    pub(crate) fn new(network: Arc<Network>, most_moves: usize) -> Self {
        let accumulators = Accumulators::new(&network, most_moves);
        Self {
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
            let activations = self.accumulators.activations(simd, &self.network, position.turn());
            debug_assert!(equal_fresh_ones(simd, &self.network, position, activations), "{position:?}");
            let score = self.network.finish(simd, activations, head_for(position.occupied().count())).score;
            #[cfg(feature = "train")]
            if let Some(scored) = &mut self.scored {
                scored.push((*position, score));
            }
            score.clamp(-endings::KNOWN_WIN, endings::KNOWN_WIN)
        })
    }
}

/// Checks one position in 64, which finds any lasting fault and keeps debug builds usable.
fn equal_fresh_ones(simd: impl Simd, network: &Network, position: &Position, activations: &[Bytes]) -> bool {
    if !position.key().is_multiple_of(64) {
        return true;
    }
    let (inputs, turn) = (&network.shape.inputs, position.turn());
    let views = [turn, !turn].map(|side| inputs.view(side, position.king(side)));
    let (mut sums, mut fresh) = (vec![[0; _]; 2 * network.shape.blocks()], vec![[0; _]; activations.len()]);
    network.sum_afresh(simd, &Snapshot::new(position.men(), inputs), views, &mut Rows::new(), &mut sums);
    kernels::activate_all(simd, &sums, &mut fresh);
    fresh == activations
}
