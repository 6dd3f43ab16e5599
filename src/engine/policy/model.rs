//! The policy's weights, and the pass from a move's features to its logit.

use super::inputs::Inputs;
use crate::cpu::{Backend, compiled_for, dispatch};

pub(crate) const WIDTH: usize = 96;
pub(crate) const NEURONS: usize = 32;

// The rows before these hold the weights of the second layer's neurons.
pub(crate) const BIAS_ROW: usize = NEURONS;
pub(crate) const OUTPUT_ROW: usize = NEURONS + 1;
pub(crate) const RATING_ROW: usize = NEURONS + 2;
pub(crate) const FIRST_FEATURE_ROW: usize = NEURONS + 3;

/// Few games are rated higher, so the policy knows no stronger player.
const HIGHEST_RATING: u32 = 2400;

pub(crate) type Row = [f32; WIDTH];

pub(crate) struct Policy {
    pub(crate) rows: Vec<Row>,
}

/// The layers' outputs for one move.
#[cfg_attr(not(feature = "train"), allow(dead_code))]
pub(crate) struct Activations {
    pub(crate) first: Row,
    pub(crate) second: [f32; NEURONS],
    pub(crate) logit: f32,
}

impl Policy {
    /// For each move, the logarithm of its odds, up to a constant.
    pub(crate) fn logits(&self, inputs: &Inputs, rating: u32) -> Vec<f32> {
        let board = self.board_sums(inputs, rating);
        let logit =
            |rows| dispatch!(Backend::best(), |cpu| compiled_for!(cpu, self.activate(&board, rows).logit));
        inputs.move_rows.iter().map(|rows| logit(rows.as_slice())).collect()
    }

    /// The part of the first layer that all moves share.
    #[inline(always)]
    pub(crate) fn board_sums(&self, inputs: &Inputs, rating: u32) -> Row {
        let mut sums = [0.0; WIDTH];
        add(&mut sums, rating_input(rating), &self.rows[RATING_ROW]);
        for &row in &inputs.board_rows {
            add(&mut sums, 1.0, &self.rows[usize::from(row)]);
        }
        sums
    }

    #[inline(always)]
    pub(crate) fn activate(&self, board: &Row, move_rows: &[u16]) -> Activations {
        let mut first = *board;
        for &row in move_rows {
            add(&mut first, 1.0, &self.rows[usize::from(row)]);
        }
        for sum in &mut first {
            *sum = sum.max(0.0);
        }
        let (mut second, mut logit) = ([0.0; NEURONS], 0.0);
        for (neuron, output) in second.iter_mut().enumerate() {
            *output = (dot(&first, &self.rows[neuron]) + self.rows[BIAS_ROW][neuron]).max(0.0);
            logit += *output * self.rows[OUTPUT_ROW][neuron];
        }
        Activations { first, second, logit }
    }
}

/// Linear, so that the trend goes on below the weakest players of the games.
pub(crate) fn rating_input(rating: u32) -> f32 {
    (rating.min(HIGHEST_RATING) as f32 - 1600.0) / 400.0
}

#[inline(always)]
pub(crate) fn add(sums: &mut Row, factor: f32, row: &Row) {
    for (sum, weight) in sums.iter_mut().zip(row) {
        *sum += factor * weight;
    }
}

/// Summed in lanes, as the compiler may not reorder one long sum.
#[inline(always)]
fn dot(a: &Row, b: &Row) -> f32 {
    let mut lanes = [0.0; 16];
    for (a, b) in a.as_chunks::<16>().0.iter().zip(b.as_chunks::<16>().0) {
        for lane in 0..16 {
            lanes[lane] += a[lane] * b[lane];
        }
    }
    for half in [8, 4, 2, 1] {
        for lane in 0..half {
            lanes[lane] += lanes[lane + half];
        }
    }
    lanes[0]
}
