//! The first layer's real-valued weights, in strips of columns that are updated side by side.

use fastrand::Rng;

use super::adam::{Parameters, Step, limited, round};
use super::families::Families;
use super::row_gradients::StripGradient;
use super::worker::Worker;
use crate::board::Piece;
use crate::cpu::compiled_for;
use crate::eval::features::ROWS_PER_BUCKET;
use crate::eval::head::ACTIVATION_ONE;
use crate::eval::simd::{LANES, Simd, lanes};
use crate::memory::Buffer;

const ONE: f32 = ACTIVATION_ONE as f32;
const LIMIT: f32 = 127.0 / ONE;

/// A row's part of a strip: for each factor of the products, 32 weights.
type Cell = [[Parameters; 2]; 2];
pub(super) type QuantisedCell = [[i8; LANES]; 2];

pub(super) struct Strip {
    families: Families,
    /// The shared row of each family, then each row's own weights.
    pub(super) cells: Buffer<Cell>,
    pub(super) quantised: Buffer<QuantisedCell>,
    /// Those of the step in hand, for each row.
    gradients: Buffer<StripGradient>,
    /// Their sums, for each family. A checkpoint may hold some that are still to be learnt from.
    pub(super) shared_gradients: Buffer<StripGradient>,
}

impl Strip {
    pub(super) fn random(families: Families, random: &mut Rng) -> Self {
        let rows = families.of_row.len();
        let mut cells = Buffer::<Cell>::zeroed(families.count + rows);
        for (row, cell) in cells[..ROWS_PER_BUCKET].iter_mut().enumerate() {
            // The own king stands in for a bias. A positive one lets most products start alive.
            let centre = if row / 64 == Piece::WhiteKing.index() { 0.2 } else { 0.0 };
            for parameters in cell.as_flattened_mut() {
                parameters.weights = lanes(|_| centre + 0.12 * (random.f32() - 0.5));
            }
        }
        Self {
            cells,
            quantised: Buffer::zeroed(rows),
            gradients: Buffer::zeroed(rows),
            shared_gradients: Buffer::zeroed(families.count),
            families,
        }
    }

    /// Takes the weights of each row from a quantised network. A family's mean becomes its shared row.
    pub(super) fn copy_from(&mut self, quantised: impl Fn(usize) -> QuantisedCell) {
        let families = &self.families;
        let (shared, own) = self.cells.split_at_mut(families.count);
        let mut members = vec![Vec::new(); families.count];
        families.of_row.iter().enumerate().for_each(|(row, &family)| members[usize::from(family)].push(row));
        for (shared, rows) in shared.iter_mut().zip(members) {
            let cells: Vec<QuantisedCell> = rows.iter().map(|&row| quantised(row)).collect();
            for column in 0..2 * LANES {
                let weight = |cell: &QuantisedCell| f32::from(cell.as_flattened()[column]) / ONE;
                let mean = cells.iter().map(weight).sum::<f32>() / cells.len().max(1) as f32;
                shared.as_flattened_mut()[column / 16].weights[column % 16] = mean;
                for (&row, cell) in rows.iter().zip(&cells) {
                    own[row].as_flattened_mut()[column / 16].weights[column % 16] = weight(cell) - mean;
                }
            }
        }
    }

    pub(super) fn quantise(&mut self) {
        let families = &self.families;
        let (shared, own) = self.cells.split_at(families.count);
        for ((cell, quantised), &family) in own.iter().zip(self.quantised.iter_mut()).zip(&families.of_row) {
            *quantised = quantise(cell, &shared[usize::from(family)]);
        }
    }

    /// Adds up the workers' gradients for this strip, which has that number.
    ///
    /// The families' sums take a pass of their own. Summed during `descend`, they would come a step late, and make
    /// the shared rows swing at a high rate.
    pub(super) fn gather(&mut self, simd: impl Simd, strip: usize, workers: &[Worker]) {
        for worker in workers {
            compiled_for!(simd, worker.rows.gather(simd, strip, &mut self.gradients));
        }
        compiled_for!(simd, {
            for (gradient, &family) in self.gradients.iter().zip(&self.families.of_row) {
                add(simd, &mut self.shared_gradients[usize::from(family)], gradient);
            }
        });
    }

    /// Takes one step with the gathered gradients of the `used` rows, and quantises the result.
    pub(super) fn descend(&mut self, simd: impl Simd, used: &[bool], step: Step) {
        let families = &self.families;
        compiled_for!(simd, {
            let (shared, own) = self.cells.split_at_mut(families.count);
            for (cell, gradient) in shared.iter_mut().zip(self.shared_gradients.iter_mut()) {
                descend(cell, &std::mem::take(gradient), step);
                for parameters in cell.as_flattened_mut() {
                    parameters.weights = lanes(|i| limited(parameters.weights[i], LIMIT));
                }
            }
            for (row, cell) in own.iter_mut().enumerate() {
                let family = usize::from(families.of_row[row]);
                if used[row] {
                    descend(cell, &std::mem::take(&mut self.gradients[row]), step);
                    limit_sum(cell, &shared[family]);
                }
                self.quantised[row] = quantise(cell, &shared[family]);
            }
        });
    }
}

#[inline(always)]
fn add(simd: impl Simd, total: &mut StripGradient, part: &StripGradient) {
    for (total, &part) in total.as_flattened_mut().iter_mut().zip(part.as_flattened()) {
        *total = simd.multiply_add(part, 1.0, *total);
    }
}

#[inline(always)]
fn descend(cell: &mut Cell, gradient: &StripGradient, step: Step) {
    for (parameters, &gradient) in cell.as_flattened_mut().iter_mut().zip(gradient.as_flattened()) {
        parameters.descend(gradient, step);
    }
}

/// Keeps the sum of a row's own weight and the shared one within a byte's range.
#[inline(always)]
fn limit_sum(cell: &mut Cell, shared: &Cell) {
    for (own, shared) in cell.as_flattened_mut().iter_mut().zip(shared.as_flattened()) {
        own.weights = lanes(|i| limited(own.weights[i] + shared.weights[i], LIMIT) - shared.weights[i]);
    }
}

#[inline(always)]
fn quantise(cell: &Cell, shared: &Cell) -> QuantisedCell {
    let mut bytes = [[0_i8; 16]; 4];
    for ((bytes, own), shared) in bytes.iter_mut().zip(cell.as_flattened()).zip(shared.as_flattened()) {
        *bytes = lanes(|i| round(limited(own.weights[i] + shared.weights[i], LIMIT) * ONE) as i8);
    }
    bytemuck::must_cast(bytes)
}
