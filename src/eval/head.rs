//! The layers after the first: 16 or 32 neurons, then 32, then the score. All in integers.

use bytemuck::{Pod, Zeroable};

use super::dense;
use super::simd::{Bytes, DotProduct, Simd, Sums, Weights, lanes};

/// Each range of piece counts has its own head.
pub(crate) const HEADS: usize = 8;
/// The first hidden layer comes in banks of this many neurons.
pub(crate) const BANK: usize = 16;
pub(crate) const MOST_BANKS: usize = 2;

/// An activation of 1.0, in any layer.
pub(crate) const ACTIVATION_ONE: i32 = 128;
/// A weight of 1.0 in the two hidden layers.
pub(crate) const HIDDEN_WEIGHT_ONE: i32 = 64;
pub(crate) const OUTPUT_WEIGHT_ONE: i32 = 256;
/// The score for an output of 1.0.
pub(crate) const SCORE_ONE: i32 = 512;

#[inline(always)]
pub(crate) fn head_for(piece_count: u32) -> usize {
    (piece_count as usize - 1) / 4 % HEADS
}

/// A bank's biases, and its weights to the second hidden layer.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Bank {
    pub(crate) biases: Sums,
    pub(crate) second_weights: [[Weights; 2]; 8],
}

/// The weights of a head, apart from those whose number depends on the network's width.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Head {
    pub(crate) banks: [Bank; MOST_BANKS],
    pub(crate) second_biases: [Sums; 2],
    pub(crate) output_weights: [i16; 32],
}

/// What each layer made of one position. Training needs it all; the engine, only the score.
#[cfg_attr(not(feature = "train"), expect(dead_code))]
pub(crate) struct Trace {
    /// The first hidden layer, from -127 to 127.
    pub(crate) first: [Sums; MOST_BANKS],
    /// Each bank's positive parts, then its squares.
    pub(crate) hidden: [[u8; 2 * BANK]; MOST_BANKS],
    pub(crate) second: [i32; 32],
    pub(crate) score: i32,
}

impl Head {
    #[inline(always)]
    pub(crate) fn run<const BANKS: usize, D: DotProduct>(
        &self,
        simd: impl Simd,
        dot: D,
        activations: &[Bytes],
        first_weights: &[[Weights; BANKS]],
    ) -> Trace {
        const SHIFT: u32 = HIDDEN_WEIGHT_ONE.ilog2();
        let biases: [Sums; BANKS] = lanes(|bank| self.banks[bank].biases);
        // With so little to multiply, listing the active inputs would cost more than it saves.
        let sums = if BANKS == 1 && D::IS_CHEAP {
            [dense::full(dot, activations, first_weights.as_flattened(), biases[0]); BANKS]
        } else {
            dense::sparse(simd, dot, activations, first_weights, biases)
        };
        let (mut first, mut hidden) = ([[0; BANK]; MOST_BANKS], [[0; 2 * BANK]; MOST_BANKS]);
        let mut second = self.second_biases;
        for bank in 0..BANKS {
            first[bank] = lanes(|i| (sums[bank][i] >> SHIFT).clamp(-127, 127));
            let positive: [u8; BANK] = lanes(|i| first[bank][i].max(0) as u8);
            let squared: [u8; BANK] = lanes(|i| (first[bank][i].pow(2) >> ACTIVATION_ONE.ilog2()) as u8);
            hidden[bank] = bytemuck::must_cast([positive, squared]);
            second = dense::small(dot, &hidden[bank], &self.banks[bank].second_weights, second);
        }

        let mut second: [i32; 32] = bytemuck::must_cast(second);
        let mut output = 0;
        for (neuron, weight) in second.iter_mut().zip(self.output_weights) {
            *neuron = (*neuron >> SHIFT).clamp(0, 127);
            output += *neuron * i32::from(weight);
        }
        // One neuron also goes straight to the output, so that large scores pass no ceiling.
        let direct = sums[0][0] / (ACTIVATION_ONE * HIDDEN_WEIGHT_ONE / SCORE_ONE);
        let score = direct + output / (ACTIVATION_ONE * OUTPUT_WEIGHT_ONE / SCORE_ONE);
        Trace { first, hidden, second, score }
    }
}
