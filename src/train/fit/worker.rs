//! One thread's share of a batch: forward, loss, and backward as far as the first layer's sums.

use std::ops::Range;

use fastrand::Rng;

use super::backward::{GROUP, Group};
use super::dataset::Dataset;
use super::forward::{Example, Forward};
use super::heads::HeadGradients;
use super::loss::LossTable;
use super::model::Model;
use super::row_gradients::RowGradients;
use crate::board::zobrist;
use crate::cpu::{Backend, compiled_for, dispatch};
use crate::eval::features::View;
use crate::eval::head::HEADS;
use crate::eval::network::Shape;
use crate::eval::simd::Simd;
use crate::train::record::Record;

/// An example whose slope is a fraction of this is learnt from that fraction of the time, at this slope.
/// The expected gradient is the same, and about half of the backward passes are saved.
const LEAST_SLOPE: f32 = 0.008;

/// About what an active group of products costs the search, in loss.
const SPARSITY_PENALTY: f32 = 6e-6;

/// Lopsided positions have small slopes, so one is looked at in place of several, and counts for all of them.
fn stands_for(record: &Record) -> u32 {
    const LOPSIDED: i32 = 1100;
    if record.score().abs() > LOPSIDED { 4 } else { 1 }
}

pub(super) struct Worker {
    pub(super) heads: Vec<HeadGradients>,
    pub(super) rows: RowGradients,
    records: Vec<Record>,
    examples: Vec<Example>,
    forward: Forward,
    group: Group,
    losses: LossTable,
}

impl Worker {
    pub(super) fn new(shape: Shape, most_examples: usize) -> Self {
        Self {
            heads: (0..HEADS).map(|_| HeadGradients::new(&shape)).collect(),
            rows: RowGradients::new(&shape, most_examples),
            records: Vec::new(),
            examples: Vec::new(),
            forward: Forward::new(&shape),
            group: Group::new(&shape, SPARSITY_PENALTY),
            losses: LossTable::new(),
        }
    }

    /// Finds the gradients for a part of the data's stream, and returns the sum of its losses.
    pub(super) fn learn(&mut self, model: &Model, data: &Dataset, seed: u64, part: Range<u64>) -> f64 {
        let mut random = Rng::with_seed(zobrist::random(part.start) ^ seed);
        data.draw(seed, part, &mut self.records);
        self.records.retain(|record| random.u32(..).is_multiple_of(stands_for(record)));
        dispatch!(Backend::best(), |simd| compiled_for!(simd, {
            self.sort_examples(&model.network.shape);
            self.find_gradients(simd, model, &mut random)
        }))
    }

    /// Examples that use the same weights come together, and find them in the cache.
    #[inline(always)]
    fn sort_examples(&mut self, shape: &Shape) {
        let unsorted: Vec<Example> = self.records.iter().map(|&record| Example::new(record, shape)).collect();
        let place = |example: &Example| {
            let [ours, theirs] = example.views.map(|view| view.index() / View::PER_BUCKET);
            (usize::from(example.head) * 32 + ours.max(theirs)) * 32 + ours.min(theirs)
        };
        let mut next_slot = vec![0; HEADS * 32 * 32 + 1];
        unsorted.iter().for_each(|example| next_slot[place(example) + 1] += 1);
        (1..next_slot.len()).for_each(|i| next_slot[i] += next_slot[i - 1]);
        self.examples.clone_from(&unsorted);
        for example in &unsorted {
            self.examples[next_slot[place(example)]] = *example;
            next_slot[place(example)] += 1;
        }
    }

    #[inline(always)]
    fn find_gradients(&mut self, simd: impl Simd, model: &Model, random: &mut Rng) -> f64 {
        self.heads.iter_mut().for_each(HeadGradients::clear);
        self.rows.clear();
        let mut total = 0.0;
        for same_head in self.examples.chunk_by(|a, b| a.head == b.head) {
            let head = usize::from(same_head[0].head);
            let (weights, gradients) = (&model.heads[head], &mut self.heads[head]);
            for example in same_head {
                let trace = self.forward.run(simd, &model.network, example, self.group.next_sums());
                let loss = self.losses.of(trace.score, example.record.score());
                let count = stands_for(&example.record) as f32;
                total += f64::from(count * loss.error);
                let slope = count * loss.slope;
                if slope.abs() <= LEAST_SLOPE * random.f32() {
                    continue;
                }
                let slope = slope.abs().max(LEAST_SLOPE).copysign(slope);
                self.rows.note_rows(&self.forward.rows);
                if self.group.add(simd, weights, gradients, (&trace, &self.forward.activations), slope)
                    == GROUP
                {
                    self.group.finish(simd, weights, gradients, &mut self.rows);
                }
            }
            self.group.finish(simd, weights, gradients, &mut self.rows);
        }
        self.rows.index();
        total
    }
}
