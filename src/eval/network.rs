//! The network's weights.

use std::sync::Arc;

use once_cell::sync::Lazy;

use super::features::{Inputs, View};
use super::head::{BANK, HEADS, Head, MOST_BANKS, Trace};
use super::kernels::{self, Block, Difference, TILE};
use super::simd::{Bytes, DotProduct, LANES, Simd, Weights, Words};
use super::snapshot::{Rows, Snapshot};
use crate::cpu::compiled_for;
use crate::memory::Buffer;

#[cfg(not(evalfile))]
static EMBEDDED_BYTES: &[u8] = include_bytes!("ferz.nnue");
/// Set by `make EVALFILE=...`.
#[cfg(evalfile)]
static EMBEDDED_BYTES: &[u8] = include_bytes!(env!("FERZ_EVALFILE"));

/// The sizes that differ from one network to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    /// The first layer's neurons for each side.
    pub(crate) width: usize,
    /// Those of them that see the relations too. Many relations change with each move, so their rows are short.
    pub(crate) relation_width: usize,
    /// The banks of the first hidden layer.
    pub(crate) banks: usize,
    pub(crate) inputs: Inputs,
}

impl Shape {
    pub(crate) fn new(
        width: usize,
        relation_width: usize,
        hidden_width: usize,
        inputs: Inputs,
    ) -> Result<Self, String> {
        const STEP: usize = TILE * LANES;
        const MAX_WIDTH: usize = 4096;
        let checked = |name: &str, width: usize, most: usize| {
            if (STEP..=most).contains(&width) && width.is_multiple_of(STEP) {
                Ok(width)
            } else {
                Err(format!("the {name} is {width}, not a multiple of {STEP} up to {most}"))
            }
        };
        let width = checked("width", width, MAX_WIDTH)?;
        let relation_width =
            if inputs.relations.any() { checked("relations' width", relation_width, width)? } else { 0 };
        if !(0..inputs.buckets.count()).all(|bucket| inputs.buckets.0.contains(&(bucket as u8))) {
            return Err("the king buckets are not numbered from 0 without a gap".to_owned());
        }
        if ![BANK, MOST_BANKS * BANK].contains(&hidden_width) {
            return Err(format!("the hidden width is {hidden_width}, not {BANK} or {}", MOST_BANKS * BANK));
        }
        Ok(Self { width, relation_width, banks: hidden_width / BANK, inputs })
    }

    /// The length of a piece's row.
    #[inline(always)]
    pub(crate) fn blocks(&self) -> usize {
        self.width / LANES
    }

    #[inline(always)]
    pub(crate) fn relation_blocks(&self) -> usize {
        self.relation_width / LANES
    }

    /// The length of one head's `first_weights`.
    #[inline(always)]
    pub(crate) fn first_weights(&self) -> usize {
        self.width / 4 * self.banks
    }
}

#[derive(Clone)]
pub(crate) struct Network {
    pub(crate) shape: Shape,
    /// The first layer. It has no biases: a side's own king, always present, serves instead.
    pub(crate) piece_rows: Buffer<Block>,
    pub(crate) relation_rows: Buffer<Block>,
    /// For each head, each group of four activations and each bank.
    pub(crate) first_weights: Buffer<Weights>,
    pub(crate) heads: Buffer<Head>,
    /// That of the file that it was read from. It tells one network from another.
    pub(super) checksum: u32,
}

impl Network {
    pub(crate) fn embedded() -> Arc<Self> {
        static EMBEDDED: Lazy<Arc<Network>> = Lazy::new(|| {
            Arc::new(Network::from_bytes(EMBEDDED_BYTES).expect("the embedded network is valid"))
        });
        Arc::clone(&EMBEDDED)
    }

    pub(crate) fn zeroed(shape: Shape) -> Self {
        Self {
            shape,
            piece_rows: Buffer::zeroed(shape.inputs.piece_rows() * shape.blocks()),
            relation_rows: Buffer::zeroed(shape.inputs.relation_rows() * shape.relation_blocks()),
            first_weights: Buffer::zeroed(HEADS * shape.first_weights()),
            heads: Buffer::zeroed(HEADS),
            checksum: 0,
        }
    }

    pub(crate) fn checksum(&self) -> u32 {
        self.checksum
    }

    /// The first layer's sums in both views, with no earlier ones to start from. Leaves the inputs in `rows`, and
    /// returns how many of them are pieces.
    #[inline(always)]
    pub(crate) fn sum_afresh(
        &self,
        simd: impl Simd,
        snapshot: &Snapshot,
        views: [View; 2],
        rows: &mut Rows<2>,
        sums: &mut [Words],
    ) -> usize {
        rows.clear();
        snapshot.pieces_beyond(&Snapshot::EMPTY, views, rows);
        let men = rows.len();
        snapshot.relations_beyond(simd, &Snapshot::EMPTY, &self.shape.inputs, views, rows);
        for &row in rows[men..].as_flattened() {
            kernels::prefetch_row(&self.relation_rows, self.shape.relation_blocks(), row);
        }
        for (side, sums) in sums.chunks_mut(self.shape.blocks()).enumerate() {
            let [pieces, relations] =
                [&rows[..men], &rows[men..]].map(|rows| rows.iter().map(|rows| rows[side]));
            kernels::total(simd, sums, &self.piece_rows, pieces);
            Difference { matrix: &self.relation_rows, added: relations, removed: [] }
                .add_to(simd, &mut sums[..self.shape.relation_blocks()]);
        }
        men
    }

    /// Everything after the first layer. The side to move's activations come first.
    #[inline(always)]
    pub(crate) fn finish(&self, simd: impl Simd, activations: &[Bytes], head: usize) -> Trace {
        match simd.extension() {
            Some(dot) => compiled_for!(dot, self.run_head(simd, dot, activations, head)),
            None => self.run_head(simd, simd, activations, head),
        }
    }

    #[inline(always)]
    fn run_head(&self, simd: impl Simd, dot: impl DotProduct, activations: &[Bytes], head: usize) -> Trace {
        let length = self.shape.first_weights();
        let (weights, head) = (&self.first_weights[head * length..][..length], &self.heads[head]);
        match self.shape.banks {
            1 => head.run::<1, _>(simd, dot, activations, weights.as_chunks().0),
            _ => head.run::<MOST_BANKS, _>(simd, dot, activations, weights.as_chunks().0),
        }
    }
}
