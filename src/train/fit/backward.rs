//! The backward pass, from the score to the first layer's sums. Rounding counts as no operation.

use super::adam::Floats;
use super::heads::{HeadGradients, HeadWeights};
use super::row_gradients::{RowGradients, pack};
use crate::cpu::compiled_for;
use crate::eval::head::{ACTIVATION_ONE, MOST_BANKS, Trace};
use crate::eval::network::Shape;
use crate::eval::simd::{Bytes, CEILING, Simd, Words, lanes};
use crate::memory::Buffer;

/// The widest layer is passed by this many examples at once, while its weights are in registers.
pub(super) const GROUP: usize = 16;

const UNIT: f32 = 1.0 / ACTIVATION_ONE as f32;

/// Examples of one head that wait for the widest layer.
pub(super) struct Group {
    /// Both sides' sums, for each example.
    sums: Buffer<Words>,
    /// The gradient of the first hidden layer, for each example.
    gradients: Vec<[Floats; MOST_BANKS]>,
    /// For each example and each of its groups of four products, the gradient of the sparsity penalty.
    prices: Vec<[[f32; 8]; 2]>,
    penalty: f32,
    blocks: usize,
}

impl Group {
    /// The engine skips groups of products that are all zero. `penalty` is the slope that pushes them there.
    pub(super) fn new(shape: &Shape, penalty: f32) -> Self {
        let blocks = shape.blocks();
        Self {
            sums: Buffer::zeroed(GROUP * Self::stride(blocks)),
            gradients: Vec::with_capacity(GROUP),
            prices: Vec::new(),
            penalty,
            blocks,
        }
    }

    /// An odd length spreads the examples over the cache's sets.
    fn stride(blocks: usize) -> usize {
        2 * blocks + 1
    }

    /// Where the next example's sums go. They are overwritten unless it is added.
    #[inline(always)]
    pub(super) fn next_sums(&mut self) -> &mut [Words] {
        &mut self.sums[self.gradients.len() * Self::stride(self.blocks)..][..2 * self.blocks]
    }

    /// Takes an example back through the small layers, and returns how many now wait.
    #[inline(always)]
    pub(super) fn add(
        &mut self,
        simd: impl Simd,
        weights: &HeadWeights,
        gradients: &mut HeadGradients,
        (trace, activations): (&Trace, &[Bytes]),
        slope: f32,
    ) -> usize {
        self.prices.extend(activations.iter().map(
            #[inline(always)]
            |block| prices(block, self.penalty),
        ));
        let first = compiled_for!(simd, through_small_layers(simd, weights, gradients, trace, slope));
        self.gradients.push(first);
        self.gradients.len()
    }

    /// Takes the waiting examples back through the widest layer and the pairwise products.
    #[inline(never)]
    pub(super) fn finish(
        &mut self,
        simd: impl Simd,
        weights: &HeadWeights,
        gradients: &mut HeadGradients,
        rows: &mut RowGradients,
    ) {
        compiled_for!(simd, {
            let (sums, _) = bytemuck::cast_slice::<Words, i16>(&self.sums).as_chunks::<16>();
            let mut views = rows.next_views(2 * self.gradients.len());
            let columns = weights.columns();
            for column in 0..columns {
                // A block of sums has two columns, and the next block holds their second factors.
                let pair = |example: usize| {
                    let first = example * Self::stride(self.blocks) * 2 + column / 2 * 4 + column % 2;
                    (sums[first], sums[first + 2])
                };
                let mut of_products = [[0.0; 16]; GROUP];
                for (gradient, prices) in of_products.iter_mut().zip(self.prices.chunks(columns / 4)) {
                    *gradient = lanes(|i| prices[column / 4][column % 2][i / 2]);
                }
                for bank in 0..weights.banks {
                    let mut totals = gradients.wide[bank * columns + column];
                    for (example, first) in self.gradients.iter().enumerate() {
                        let product = product(pair(example));
                        for neuron in 0..16 {
                            totals[neuron] = simd.multiply_add(product, first[bank][neuron], totals[neuron]);
                        }
                    }
                    gradients.wide[bank * columns + column] = totals;

                    let weights: [Floats; 16] =
                        lanes(|neuron| weights.wide[bank * columns + column][neuron].weights);
                    for (gradient, first) in of_products.iter_mut().zip(&self.gradients) {
                        let mut chains = [*gradient, [0.0; 16]];
                        for neuron in 0..16 {
                            chains[neuron % 2] =
                                simd.multiply_add(weights[neuron], first[bank][neuron], chains[neuron % 2]);
                        }
                        *gradient = simd.multiply_add(chains[0], 1.0, chains[1]);
                    }
                }
                let (side, line) = (column / self.blocks, column % self.blocks);
                for (example, &gradient) in of_products[..self.gradients.len()].iter().enumerate() {
                    *views.line(2 * example + side, line) = through_product(gradient, pair(example));
                }
            }
            self.gradients.clear();
            self.prices.clear();
        });
    }
}

/// Adds to the small layers' gradients, and returns that of the first hidden layer's sums.
#[inline(always)]
fn through_small_layers(
    simd: impl Simd,
    weights: &HeadWeights,
    gradients: &mut HeadGradients,
    trace: &Trace,
    slope: f32,
) -> [Floats; MOST_BANKS] {
    let banks = weights.banks;
    let (weights, gradients) = (&weights.small, &mut gradients.small);
    let mut second = [[0.0; 16]; 2];
    for (half, neurons) in trace.second.as_chunks::<16>().0.iter().enumerate() {
        let output_weights = weights.output[half].weights;
        second[half] =
            lanes(|i| if (neurons[i] > 0) & (neurons[i] < 127) { slope * output_weights[i] } else { 0.0 });
        gradients.output[half] =
            simd.multiply_add(lanes(|i| neurons[i] as f32), slope * UNIT, gradients.output[half]);
        gradients.second_biases[half] = simd.multiply_add(second[half], 1.0, gradients.second_biases[half]);
    }

    let mut first = [[0.0; 16]; MOST_BANKS];
    for (bank, first) in first[..banks].iter_mut().enumerate() {
        let inputs: [Floats; 2] =
            lanes(|half| lanes(|i| f32::from(trace.hidden[bank][half * 16 + i]) * UNIT));
        let (weights, totals) = (&weights.second[bank], &mut gradients.second[bank]);
        let mut hidden = [[0.0; 16]; 2];
        for (neuron, &gradient) in second.as_flattened().iter().enumerate() {
            for half in 0..2 {
                hidden[half] = simd.multiply_add(weights[neuron][half].weights, gradient, hidden[half]);
                totals[neuron][half] = simd.multiply_add(inputs[half], gradient, totals[neuron][half]);
            }
        }

        let direct: Floats = lanes(|i| if bank == 0 && i == 0 { slope } else { 0.0 });
        *first = lanes(|i| {
            let value = trace.first[bank][i];
            let gradient =
                if value > 0 { hidden[0][i] } else { 0.0 } + hidden[1][i] * value as f32 * (2.0 * UNIT);
            direct[i] + if value.abs() < 127 { gradient } else { 0.0 }
        });
        gradients.first_biases[bank] = simd.multiply_add(*first, 1.0, gradients.first_biases[bank]);
    }
    first
}

/// The penalty flattens as a group grows, so products that are active together lose the least.
#[inline(always)]
fn prices(activations: &Bytes, penalty: f32) -> [[f32; 8]; 2] {
    let groups: [u32; 16] = bytemuck::must_cast(*activations);
    let activity =
        |group: u32| ((group & 0x00ff_00ff) + (group >> 8 & 0x00ff_00ff)).wrapping_mul(0x1_0001) >> 16;
    bytemuck::must_cast::<Floats, _>(lanes(|i| penalty / (1.0 + activity(groups[i]) as f32 / 8.0)))
}

type Pair = ([i16; 16], [i16; 16]);

#[inline(always)]
fn product((a, b): Pair) -> Floats {
    lanes(|i| f32::from((a[i].clamp(0, CEILING) * b[i].clamp(0, CEILING)) >> 7) * UNIT)
}

/// Each factor's gradient is the other factor times the product's, unless it was clipped.
#[inline(always)]
fn through_product(gradient: Floats, (a, b): Pair) -> [u32; 16] {
    let factor = |own: i16, other: i16| if (own > 0) & (own < CEILING) { other.clamp(0, CEILING) } else { 0 };
    let of_a: Floats = lanes(|i| f32::from(factor(a[i], b[i])) * (gradient[i] * UNIT));
    let of_b: Floats = lanes(|i| f32::from(factor(b[i], a[i])) * (gradient[i] * UNIT));
    lanes(|i| pack(of_a[i], of_b[i]))
}
