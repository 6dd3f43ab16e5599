//! The forward pass: a record through the quantised network.

use rayon::prelude::*;

use super::dataset::Dataset;
use super::loss::LossTable;
use crate::board::Color;
use crate::cpu::{Backend, compiled_for, dispatch};
use crate::eval::Network;
use crate::eval::features::View;
use crate::eval::head::{Trace, head_for};
use crate::eval::kernels::{self, TILE};
use crate::eval::network::Shape;
use crate::eval::simd::{Bytes, Simd, Words};
use crate::eval::snapshot::{Rows, Snapshot};
use crate::memory::Buffer;
use crate::train::record::Record;

/// A record, with the parts of the network that it uses.
#[derive(Clone, Copy)]
pub(super) struct Example {
    pub(super) record: Record,
    pub(super) views: [View; 2],
    pub(super) head: u8,
}

impl Example {
    #[inline(always)]
    pub(super) fn new(record: Record, shape: &Shape) -> Self {
        let kings = record.kings();
        let views = Color::ALL.map(|side| shape.inputs.view(side, kings[side.index()]));
        Self { record, views, head: head_for(record.piece_count()) as u8 }
    }
}

pub(super) struct Forward {
    /// The rows that the latest example selected for each side. The relations' are numbered after the pieces'.
    pub(super) rows: Rows<2>,
    pub(super) activations: Buffer<Bytes>,
    first_relation: u16,
}

impl Forward {
    pub(super) fn new(shape: &Shape) -> Self {
        Self {
            rows: Default::default(),
            activations: Buffer::zeroed(2 * shape.blocks() / TILE),
            first_relation: shape.inputs.piece_rows() as u16,
        }
    }

    /// Leaves the first layer's sums for both sides in `sums`.
    #[inline(always)]
    pub(super) fn run(
        &mut self,
        simd: impl Simd,
        network: &Network,
        example: &Example,
        sums: &mut [Words],
    ) -> Trace {
        let snapshot = Snapshot::new(example.record.pieces(), &network.shape.inputs);
        let men = network.sum_afresh(simd, &snapshot, example.views, &mut self.rows, sums);
        self.rows[men..].as_flattened_mut().iter_mut().for_each(|row| *row += self.first_relation);
        kernels::activate_all(simd, sums, &mut self.activations);
        network.finish(simd, &self.activations, example.head.into())
    }
}

/// The mean loss on the games that training never sees; not a number if there are none.
pub(crate) fn held_out_loss(network: &Network, data: &Dataset) -> f64 {
    let table = LossTable::new();
    let per_shard = data.held_out().map(|records| {
        let mut forward = Forward::new(&network.shape);
        let mut sums = Buffer::zeroed(2 * network.shape.blocks());
        let mut total = 0.0;
        dispatch!(Backend::best(), |simd| compiled_for!(simd, {
            for &record in records {
                let trace = forward.run(simd, network, &Example::new(record, &network.shape), &mut sums);
                total += f64::from(table.of(trace.score, record.score()).error);
            }
        }));
        (total, records.len())
    });
    let (total, count) = per_shard.reduce(|| (0.0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
    total / count as f64
}
