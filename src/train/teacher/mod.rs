//! The teacher: a network in the format of Stockfish 15.1 or 17.1, read from a file that the user supplies.

mod evaluator;
mod file;
mod rows;

use bytemuck::Zeroable;

use crate::eval::dense;
use crate::eval::simd::{Bytes, Simd, Sums, Weights, Words};
use crate::memory::Buffer;
pub(crate) use evaluator::TeacherEvaluator;
use rows::ByteRows;

/// Both kings share one plane.
const ROWS_PER_KING_SQUARE: usize = 11 * 64;
const ROWS: usize = 32 * ROWS_PER_KING_SQUARE;
const HEADS: usize = 8;

/// What differs from one release's network to another's.
#[derive(Clone, Copy)]
struct Architecture {
    /// Follows the format's version at the start of the file.
    hash: u32,
    width: usize,
    /// Whether the first layer is stored as signed LEB128.
    is_packed: bool,
    /// Brings its scores to the scale that the search's margins assume.
    percent: i32,
}

const ARCHITECTURES: [Architecture; 2] = [
    Architecture { hash: 0x1c10_2ef2, width: 1024, is_packed: false, percent: 100 },
    Architecture { hash: 0x1c10_20f2, width: 3072, is_packed: true, percent: 88 },
];

pub(crate) struct Teacher {
    architecture: Architecture,
    biases: Vec<Words>,
    rows: ByteRows,
    /// Each row's direct share of the score, for each head.
    material: Buffer<[i32; HEADS]>,
    /// For each head, the weights from the first layer's products.
    first_weights: Buffer<Weights>,
    heads: Buffer<Head>,
}

#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
struct Head {
    first_biases: Sums,
    second_weights: [[Weights; 2]; 8],
    second_biases: [Sums; 2],
    output_weights: [i8; 32],
    output_bias: i32,
}

impl Head {
    #[inline(always)]
    fn score(&self, simd: impl Simd, activations: &[Bytes], first_weights: &[Weights]) -> i64 {
        let [first] =
            dense::sparse(simd, simd, activations, first_weights.as_chunks().0, [self.first_biases]);
        let mut hidden = [0; 32];
        for (i, &sum) in first[..15].iter().enumerate() {
            hidden[i] = (i64::from(sum).pow(2) >> 19).min(127) as u8;
            hidden[15 + i] = (sum >> 6).clamp(0, 127) as u8;
        }
        let second = dense::small(simd, &hidden, &self.second_weights, self.second_biases);
        let weighted = second
            .as_flattened()
            .iter()
            .zip(self.output_weights)
            .map(|(sum, weight)| (sum >> 6).clamp(0, 127) * i32::from(weight));
        // The sixteenth sum goes straight to the output, where 127 * 64 stands for 600 * 16.
        i64::from(weighted.sum::<i32>()) + i64::from(self.output_bias) + i64::from(first[15]) * 9600 / 8128
    }
}
