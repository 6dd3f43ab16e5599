//! All real-valued weights, and the quantised network that follows them.

use bytemuck::{cast_slice, cast_slice_mut};
use fastrand::Rng;
use rayon::prelude::*;

use super::adam::Step;
use super::families::Families;
use super::first_layer::Strip;
use super::heads::HeadWeights;
use super::worker::Worker;
use crate::cpu::{Backend, compiled_for, dispatch};
use crate::eval::Network;
use crate::eval::features::{Inputs, PAIR_ROWS, ROWS_PER_BUCKET, Relations, THREAT_ROWS};
use crate::eval::head::HEADS;
use crate::eval::kernels::Block;
use crate::eval::network::Shape;

pub(super) struct Model {
    /// The first few have rows for the relations too.
    strips: Vec<Strip>,
    pub(super) heads: Vec<HeadWeights>,
    pub(super) network: Network,
}

impl Model {
    pub(super) fn random(shape: Shape, seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let strip = |index: usize| {
            let is_related = index < shape.relation_blocks() / 2;
            let relations = if is_related { shape.inputs.relations } else { Relations::default() };
            Strip::random(Families::new(&Inputs { relations, ..shape.inputs }), &mut random)
        };
        let strips = (0..shape.blocks() / 2).map(strip).collect();
        // Heads that start alike ask the same of the first layer.
        let heads = (0..HEADS).map(|_| HeadWeights::random(&shape, &mut random.clone())).collect();
        Self { strips, heads, network: Network::zeroed(shape) }
    }

    /// Takes the weights of a network, which may be narrower and have other inputs. New inputs get no weight.
    pub(super) fn copy_from(&mut self, start: &Network) {
        let old_rows = matching_rows(&self.network.shape.inputs, start);
        for (index, strip) in self.strips.iter_mut().take(start.shape.blocks() / 2).enumerate() {
            strip.copy_from(|row| old_rows[row].as_chunks().0.get(index).copied().unwrap_or([[0; _]; 2]));
        }
        let first_weights = start.first_weights.chunks(start.shape.first_weights());
        for ((weights, first_weights), head) in
            self.heads.iter_mut().zip(first_weights).zip(start.heads.iter())
        {
            weights.copy_from(&start.shape, first_weights, head);
        }
    }

    pub(super) fn quantise(&mut self) {
        self.strips.iter_mut().for_each(Strip::quantise);
        self.write_network();
    }

    pub(super) fn descend(&mut self, workers: &[Worker], step: Step, settled: f32) {
        let mut used = vec![false; self.network.shape.inputs.rows()];
        workers.iter().flat_map(|worker| worker.rows.used_rows()).for_each(|row| used[row] = true);
        dispatch!(Backend::best(), |simd| rayon::join(
            || self.strips.par_iter_mut().enumerate().for_each(|(index, strip)| {
                strip.gather(simd, index, workers);
                strip.descend(simd, &used, step);
            }),
            || self.heads.par_iter_mut().enumerate().for_each(|(index, head)| {
                let gradients: Vec<_> = workers.iter().map(|worker| &worker.heads[index]).collect();
                compiled_for!(simd, head.descend(&gradients, step));
                compiled_for!(simd, head.settle(settled));
            }),
        ));
        self.write_network();
    }

    fn write_network(&mut self) {
        let Network { shape, piece_rows, relation_rows, first_weights, heads, .. } = &mut self.network;
        write_rows(piece_rows, &self.strips, 0);
        if shape.inputs.relations.any() {
            write_rows(relation_rows, &self.strips[..shape.relation_blocks() / 2], shape.inputs.piece_rows());
        }
        let targets = first_weights.par_chunks_mut(shape.first_weights()).zip(heads.par_iter_mut());
        targets
            .zip(&self.heads)
            .for_each(|((first_weights, head), weights)| weights.quantise(first_weights, head));
    }

    /// The weights and the optimiser's state, as a checkpoint holds them.
    pub(super) fn state(&self) -> Vec<&[u8]> {
        let strips = self
            .strips
            .iter()
            .flat_map(|strip| [cast_slice(&strip.cells), cast_slice(&strip.shared_gradients)]);
        strips.chain(self.heads.iter().flat_map(|head| head.parts().map(cast_slice))).collect()
    }

    pub(super) fn state_mut(&mut self) -> Vec<&mut [u8]> {
        let strips = self.strips.iter_mut().flat_map(|strip| {
            [cast_slice_mut(&mut strip.cells), cast_slice_mut(&mut strip.shared_gradients)]
        });
        strips.chain(self.heads.iter_mut().flat_map(|head| head.parts_mut().map(cast_slice_mut))).collect()
    }
}

/// Fills a matrix with the strips' rows from `first` on.
fn write_rows(matrix: &mut [Block], strips: &[Strip], first: usize) {
    const ROWS_PER_TASK: usize = 64;
    let (cells, _) = matrix.as_chunks_mut();
    cells.par_chunks_mut(ROWS_PER_TASK * strips.len()).enumerate().for_each(|(task, rows)| {
        for (index, strip) in strips.iter().enumerate() {
            for (row, &cell) in
                rows.chunks_mut(strips.len()).zip(&strip.quantised[first + task * ROWS_PER_TASK..])
            {
                row[index] = cell;
            }
        }
    });
}

/// For each row of `new`, the row of `old` that stands for the same. It is empty if there is none.
fn matching_rows<'a>(new: &Inputs, old: &'a Network) -> Vec<&'a [Block]> {
    let (inputs, blocks, relation_blocks) =
        (&old.shape.inputs, old.shape.blocks(), old.shape.relation_blocks());
    let mut old_bucket = vec![0; new.buckets.count()];
    for (&new, &old) in new.buckets.0.iter().zip(&inputs.buckets.0) {
        old_bucket[usize::from(new)] = usize::from(old);
    }
    let pieces =
        old_bucket.iter().flat_map(|bucket| bucket * ROWS_PER_BUCKET..(bucket + 1) * ROWS_PER_BUCKET);
    let mut rows: Vec<&[Block]> = pieces.map(|row| &old.piece_rows[row * blocks..][..blocks]).collect();
    let relation = |is_there: bool, row: usize| {
        if is_there { &old.relation_rows[row * relation_blocks..][..relation_blocks] } else { &[] }
    };
    if new.relations.threats {
        rows.extend((0..THREAT_ROWS).map(|row| relation(inputs.relations.threats, row)));
    }
    if new.relations.pawn_pairs {
        rows.extend(
            (0..PAIR_ROWS).map(|row| relation(inputs.relations.pawn_pairs, inputs.first_pair() + row)),
        );
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Position;
    use crate::train::fit::Dataset;
    use crate::train::record::{Record, Source};
    use crate::train::shapes::LAYOUTS;
    use crate::train::shard::Shard;

    #[test]
    fn every_king_bucket_learns_from_an_example_in_the_same_step() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("data");
        Shard::write(&path, 1, &[], &[Record::new(&Position::start(), 1000, Source::Teacher)]).unwrap();
        let inputs = Inputs { buckets: LAYOUTS[1], relations: Relations::default() };
        let shape = Shape::new(128, 0, 16, inputs).unwrap();
        let (mut model, mut worker) = (Model::random(shape, 1), Worker::new(shape, 1));
        model.quantise();
        let before = model.network.clone();

        worker.learn(&model, &Dataset::open(&[path]).unwrap(), 1, 0..1);
        model.descend(&[worker], Step::new(0.05, 0), 0.0);
        let [old, new] = [&before, &model.network]
            .map(|network| network.piece_rows.as_flattened().chunks(ROWS_PER_BUCKET * shape.width));
        // Weight decay alone moves a byte by one at most.
        let has_learnt = old.zip(new).map(|(old, new)| old.iter().zip(new).any(|(a, &b)| a.abs_diff(b) > 1));
        assert_eq!(has_learnt.collect::<Vec<_>>(), [true; 4]);
    }
}
