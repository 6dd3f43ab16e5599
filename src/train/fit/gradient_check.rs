//! Holds the backward pass against finite differences of a plain forward pass in real numbers.

use fastrand::Rng;

use super::adam::Floats;
use super::backward::Group;
use super::forward::{Example, Forward};
use super::heads::{HeadGradients, HeadWeights};
use super::model::Model;
use super::row_gradients::{RowGradients, StripGradient};
use crate::board::Position;
use crate::cpu::{Backend, dispatch};
use crate::eval::features::{Inputs, Relations};
use crate::eval::head::{ACTIVATION_ONE, SCORE_ONE};
use crate::eval::network::Shape;
use crate::eval::simd::LANES;
use crate::train::record::{Record, Source};
use crate::train::shapes::LAYOUTS;

const WIDTH: usize = 256;
const RELATION_WIDTH: usize = 128;
const HIDDEN_WIDTH: usize = 32;
const CEILING: f64 = 127.0 / ACTIVATION_ONE as f64;

/// All that one example's score depends on.
#[derive(Clone)]
struct Plain {
    /// The parts of `Layers::parts`, then the first layer's rows.
    weights: [Vec<f64>; 6],
    rows: Vec<[u16; 2]>,
}

impl Plain {
    fn new(model: &Model, head: &HeadWeights, rows: &[[u16; 2]]) -> Self {
        let [wide, second, first_biases, second_biases, output] =
            head.parts().map(|part| part.iter().flat_map(|sixteen| sixteen.weights.map(f64::from)).collect());
        // The relations' rows get zeros for the neurons that they do not reach.
        let rows_of_relations = model.network.relation_rows.as_flattened().chunks(RELATION_WIDTH);
        let relations = rows_of_relations.flat_map(|row| row.iter().chain(&[0; WIDTH - RELATION_WIDTH]));
        let first = model.network.piece_rows.as_flattened().iter().chain(relations);
        let first = first.map(|&weight| f64::from(weight) / f64::from(ACTIVATION_ONE)).collect();
        Self { weights: [wide, second, first_biases, second_biases, output, first], rows: rows.to_vec() }
    }

    fn score(&self) -> f64 {
        let [wide, second, first_biases, second_biases, output, first] = &self.weights;
        let sum = |side: usize, column: usize| -> f64 {
            let weights = self.rows.iter().map(|rows| first[usize::from(rows[side]) * WIDTH + column]);
            weights.sum::<f64>().clamp(0.0, CEILING)
        };
        let product = |n: usize| (n / (WIDTH / 2), n % (WIDTH / 2) / LANES * 2 * LANES + n % LANES);
        let products: Vec<f64> =
            (0..WIDTH).map(product).map(|(side, i)| sum(side, i) * sum(side, LANES + i)).collect();
        let neurons: [f64; HIDDEN_WIDTH] = std::array::from_fn(|neuron| {
            let weight = |n: usize| wide[(neuron / 16 * WIDTH + n / 16 * 16 + neuron % 16) * 16 + n % 16];
            first_biases[neuron] + (0..WIDTH).map(|n| products[n] * weight(n)).sum::<f64>()
        });
        let clipped = neurons.map(|neuron| neuron.clamp(-CEILING, CEILING));
        let last = |neuron: usize| {
            let weighted = clipped.iter().enumerate().map(|(n, x)| {
                let weights = &second[(n / 16 * 32 + neuron) * 32 + n % 16..];
                x.max(0.0) * weights[0] + x * x * weights[16]
            });
            (second_biases[neuron] + weighted.sum::<f64>()).clamp(0.0, CEILING)
        };
        neurons[0] + (0..32).map(|neuron| output[neuron] * last(neuron)).sum::<f64>()
    }

    /// The score's derivative by one weight. It is `None` on a kink, where the two sides disagree.
    fn derivative(&mut self, part: usize, index: usize) -> Option<f64> {
        const STEP: f64 = 1e-6;
        let weight = self.weights[part][index];
        let [below, above, here] = [-STEP, STEP, 0.0].map(|step| {
            self.weights[part][index] = weight + step;
            self.score()
        });
        ((above - here) - (here - below)).abs().lt(&(STEP / 1000.0)).then(|| (above - below) / (2.0 * STEP))
    }
}

/// The trainer's gradients of the score, in the order of `Plain::weights`.
fn backward(backend: Backend, model: &Model, example: &Example) -> (Plain, [Vec<f32>; 6]) {
    let (shape, head) = (model.network.shape, &model.heads[usize::from(example.head)]);
    let (mut forward, mut group) = (Forward::new(&shape), Group::new(&shape, 0.0));
    let (mut gradients, mut rows) = (HeadGradients::new(&shape), RowGradients::new(&shape, 1));
    let row_count = shape.inputs.rows();
    let mut first = vec![0.0; row_count * WIDTH];
    dispatch!(backend, |simd| {
        let trace = forward.run(simd, &model.network, example, group.next_sums());
        let plain = Plain::new(model, head, &forward.rows).score() * f64::from(SCORE_ONE);
        assert!((f64::from(trace.score) - plain).abs() < 50.0, "{} against {plain}", trace.score);
        rows.note_rows(&forward.rows);
        group.add(simd, head, &mut gradients, (&trace, &forward.activations), 1.0);
        group.finish(simd, head, &mut gradients, &mut rows);
        rows.index();
        for strip in 0..WIDTH / 2 / LANES {
            let mut totals = vec![StripGradient::default(); row_count];
            rows.gather(simd, strip, &mut totals);
            for (row, total) in first.chunks_mut(WIDTH).zip(totals) {
                row[strip * 2 * LANES..][..2 * LANES].copy_from_slice(total.as_flattened().as_flattened());
            }
        }
    });
    let [a, b, c, d, e] = gradients.parts().map(|part: &[Floats]| part.as_flattened().to_vec());
    (Plain::new(model, head, &forward.rows), [a, b, c, d, e, first])
}

#[test]
fn every_layer_has_the_gradient_of_the_score() {
    let inputs = Inputs { buckets: LAYOUTS[2], relations: Relations { threats: true, pawn_pairs: true } };
    let shape = Shape::new(WIDTH, RELATION_WIDTH, HIDDEN_WIDTH, inputs).unwrap();
    let mut model = Model::random(shape, 1);
    // Activations near zero would be mostly rounding.
    for parameters in model.heads.iter_mut().flat_map(HeadWeights::parts_mut).flatten() {
        parameters.weights = parameters.weights.map(|weight| (weight * 3.0 * 64.0).round() / 64.0);
    }
    model.quantise();
    let position = Position::from_fen("2r3k1/pq3pp1/1p2pn1p/3pN3/3P4/1QP1P2P/P4PP1/1KR5 w - -").unwrap();
    let example = Example::new(Record::new(&position, 0, Source::Teacher), &shape);
    let mut random = Rng::with_seed(1);
    for backend in Backend::available() {
        let (mut plain, gradients) = backward(backend, &model, &example);
        let used: Vec<u16> = plain.rows.concat();
        for (part, gradients) in gradients.iter().enumerate() {
            let (mut error, mut size) = (0.0, 0.0);
            for _ in 0..100 {
                let in_used_row =
                    usize::from(used[random.usize(..used.len())]) * WIDTH + random.usize(..WIDTH);
                let index = if part == 5 { in_used_row } else { random.usize(..gradients.len()) };
                let Some(expected) = plain.derivative(part, index) else { continue };
                error += (f64::from(gradients[index]) - expected).powi(2);
                size += expected.powi(2);
            }
            // The trainer's activations are rounded to seven bits, which is all that may differ.
            assert!(error.sqrt() < 0.15 * size.sqrt(), "{backend:?}, part {part}: {error} against {size}");
        }
    }
}
