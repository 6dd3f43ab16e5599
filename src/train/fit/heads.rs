//! The heads' real-valued weights and their gradients.

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use fastrand::Rng;

use super::adam::{Floats, Parameters, Step, limited, round};
use crate::eval::head::{ACTIVATION_ONE, BANK, HIDDEN_WEIGHT_ONE, Head, MOST_BANKS, OUTPUT_WEIGHT_ONE};
use crate::eval::kernels::place_of;
use crate::eval::network::Shape;
use crate::eval::simd::{Weights, lanes};
use crate::memory::Buffer;

const WEIGHT_ONE: f32 = HIDDEN_WEIGHT_ONE as f32;
const BIAS_ONE: f32 = (HIDDEN_WEIGHT_ONE * ACTIVATION_ONE) as f32;
const OUTPUT_ONE: f32 = OUTPUT_WEIGHT_ONE as f32;
const LIMIT: f32 = 127.0 / WEIGHT_ONE;
/// Every example teaches these weights, so they bear longer steps than the first layer's.
const PACE: f32 = 4.0;

/// One head's layers, with a `T` for every sixteen weights.
pub(super) struct Layers<T> {
    pub(super) banks: usize,
    /// For each bank of the first hidden layer and every sixteen products, ours before theirs, the weights to
    /// each neuron.
    pub(super) wide: Buffer<[T; BANK]>,
    pub(super) small: SmallLayers<T>,
}

#[derive(Clone, Copy, Zeroable)]
pub(super) struct SmallLayers<T> {
    pub(super) first_biases: [T; MOST_BANKS],
    /// For each bank and each neuron, its 32 weights.
    pub(super) second: [[[T; 2]; 32]; MOST_BANKS],
    pub(super) second_biases: [T; 2],
    pub(super) output: [T; 2],
}

pub(super) type HeadWeights = Layers<Parameters>;
pub(super) type HeadGradients = Layers<Floats>;

impl<T: Pod> Layers<T> {
    pub(super) fn new(shape: &Shape) -> Self {
        Self {
            banks: shape.banks,
            wide: Buffer::zeroed(shape.banks * shape.width / 16),
            small: Zeroable::zeroed(),
        }
    }

    /// The sixteens of products.
    #[inline(always)]
    pub(super) fn columns(&self) -> usize {
        self.wide.len() / self.banks
    }

    pub(super) fn parts(&self) -> [&[T]; 5] {
        let SmallLayers { first_biases, second, second_biases, output } = &self.small;
        [
            cast_slice(&self.wide),
            cast_slice(&second[..self.banks]),
            &first_biases[..self.banks],
            second_biases,
            output,
        ]
    }

    pub(super) fn parts_mut(&mut self) -> [&mut [T]; 5] {
        let SmallLayers { first_biases, second, second_biases, output } = &mut self.small;
        let (second, first_biases) = (&mut second[..self.banks], &mut first_biases[..self.banks]);
        [cast_slice_mut(&mut self.wide), cast_slice_mut(second), first_biases, second_biases, output]
    }

    pub(super) fn clear(&mut self) {
        self.parts_mut().into_iter().for_each(|part| part.fill(T::zeroed()));
    }
}

impl HeadWeights {
    pub(super) fn random(shape: &Shape, random: &mut Rng) -> Self {
        let mut head = Self::new(shape);
        let spreads = [3.0 / (shape.width as f32).sqrt(), 0.6, 0.2, 0.2, 0.6];
        for (part, spread) in head.parts_mut().into_iter().zip(spreads) {
            part.iter_mut()
                .for_each(|parameters| parameters.weights = lanes(|_| spread * (random.f32() - 0.5)));
        }
        head
    }

    #[inline(always)]
    pub(super) fn descend(&mut self, gradients: &[&HeadGradients], step: Step) {
        // Only the first two parts are stored in bytes.
        let limits = [LIMIT, LIMIT, 100.0, 100.0, 100.0];
        for (index, (part, limit)) in self.parts_mut().into_iter().zip(limits).enumerate() {
            let shares: Vec<&[Floats]> = gradients.iter().map(|gradients| gradients.parts()[index]).collect();
            for (n, parameters) in part.iter_mut().enumerate() {
                let gradient =
                    shares.iter().fold([0.0; 16], |sum: Floats, share| lanes(|i| sum[i] + share[n][i]));
                parameters.descend(gradient, step.times(PACE));
                parameters.weights = lanes(|i| limited(parameters.weights[i], limit));
            }
        }
    }

    /// Puts that share of the byte weights on their rounded values, which a small step cannot leave.
    ///
    /// A weight whose best value lies between two bytes flips between them to the end. Once it rests, the others
    /// can make up for its error.
    #[inline(always)]
    pub(super) fn settle(&mut self, share: f32) {
        const GOLDEN_SECTION: f32 = 0.618_034;
        let [wide, second, ..] = self.parts_mut();
        for (n, parameters) in wide.iter_mut().chain(second).enumerate() {
            if (n as f32 * GOLDEN_SECTION).fract() < share {
                parameters.weights =
                    parameters.weights.map(|weight| round(weight * WEIGHT_ONE) as f32 / WEIGHT_ONE);
            }
        }
    }

    #[inline(always)]
    pub(super) fn quantise(&self, first_weights: &mut [Weights], head: &mut Head) {
        let (columns, small) = (self.columns(), &self.small);
        for (index, neurons) in self.wide.iter().enumerate() {
            for (neuron, parameters) in neurons.iter().enumerate() {
                for (lane, weight) in parameters.weights.into_iter().enumerate() {
                    let input = place_of(index % columns * 16 + lane);
                    first_weights[input / 4 * self.banks + index / columns][neuron][input % 4] =
                        round(weight * WEIGHT_ONE) as i8;
                }
            }
        }
        for (index, bank) in head.banks[..self.banks].iter_mut().enumerate() {
            bank.biases = small.first_biases[index].weights.map(|bias| round(bias * BIAS_ONE));
            for (neuron, input) in (0..32 * 32).map(|i| (i / 32, i % 32)) {
                let weight = small.second[index][neuron][input / 16].weights[input % 16];
                bank.second_weights[input / 4][neuron / 16][neuron % 16][input % 4] =
                    round(weight * WEIGHT_ONE) as i8;
            }
        }
        head.second_biases =
            small.second_biases.map(|biases| biases.weights.map(|bias| round(bias * BIAS_ONE)));
        head.output_weights = lanes(|i| round(small.output[i / 16].weights[i % 16] * OUTPUT_ONE) as i16);
    }

    /// Undoes `quantise`, for a head of that shape. Products and banks that it lacks start with no effect.
    pub(super) fn copy_from(&mut self, shape: &Shape, first_weights: &[Weights], head: &Head) {
        let (columns, small) = (self.columns(), &mut self.small);
        for (index, neurons) in self.wide[..shape.banks * columns].iter_mut().enumerate() {
            let (side, first) = (index % columns * 2 / columns, index % (columns / 2) * 16);
            for (neuron, parameters) in neurons.iter_mut().enumerate() {
                let weight = |lane: usize| {
                    let input = side * shape.width / 2 + place_of(first + lane);
                    f32::from(first_weights[input / 4 * shape.banks + index / columns][neuron][input % 4])
                        / WEIGHT_ONE
                };
                parameters.weights = if first < shape.width / 2 { lanes(weight) } else { [0.0; 16] };
            }
        }
        for (index, bank) in head.banks[..shape.banks].iter().enumerate() {
            small.first_biases[index].weights = bank.biases.map(|bias| bias as f32 / BIAS_ONE);
        }
        // The banks that a head lacks are all zero.
        for (second, bank) in small.second.iter_mut().zip(&head.banks) {
            for (neuron, input) in (0..32 * 32).map(|i| (i / 32, i % 32)) {
                let weight = bank.second_weights[input / 4][neuron / 16][neuron % 16][input % 4];
                second[neuron][input / 16].weights[input % 16] = f32::from(weight) / WEIGHT_ONE;
            }
        }
        for half in 0..2 {
            small.second_biases[half].weights = head.second_biases[half].map(|bias| bias as f32 / BIAS_ONE);
            small.output[half].weights =
                lanes(|i| f32::from(head.output_weights[half * 16 + i]) / OUTPUT_ONE);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::Network;

    #[test]
    fn settled_weights_keep_their_bytes_and_stay_through_small_steps() {
        let shape = Network::embedded().shape;
        let bytes = |head: &HeadWeights| -> Vec<i32> {
            let parameters = head.parts()[..2].concat();
            parameters.iter().flat_map(|part| part.weights).map(|weight| round(weight * WEIGHT_ONE)).collect()
        };
        let mut gradients = HeadGradients::new(&shape);
        gradients.parts_mut().into_iter().for_each(|part| part.fill([1.0; 16]));
        for share in [0.0, 0.25, 1.0] {
            let mut head = HeadWeights::random(&shape, &mut Rng::with_seed(1));
            let before = bytes(&head);
            head.settle(share);
            for step in 0..20 {
                head.descend(&[&gradients], Step::new(0.0005, step));
                head.settle(share);
            }
            let kept = before.iter().zip(bytes(&head)).filter(|&(&old, new)| old == new).count();
            assert!((kept as f32 / before.len() as f32 - share).abs() < 0.01, "{kept} kept of {share}");
        }
    }
}
