//! The network's weights.

use std::sync::Arc;

use once_cell::sync::Lazy;

use super::features::Inputs;
use super::head::{HEADS, Head, Trace};
use super::kernels::{self, Block, SideSums, TILE};
use super::simd::{Bytes, LANES, Simd, Weights};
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
    pub(crate) inputs: Inputs,
}

impl Shape {
    pub(crate) fn new(width: usize, relation_width: usize, inputs: Inputs) -> Result<Self, String> {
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
        Ok(Self { width, relation_width, inputs })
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
}

#[derive(Clone)]
pub(crate) struct Network {
    pub(crate) shape: Shape,
    /// The first layer. It has no biases: a side's own king, always present, serves instead.
    pub(crate) piece_rows: Buffer<Block>,
    pub(crate) relation_rows: Buffer<Block>,
    /// For each head, the weights from the first layer's products.
    pub(crate) first_weights: Buffer<Weights>,
    pub(crate) heads: Buffer<Head>,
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
            first_weights: Buffer::zeroed(HEADS * shape.width / 4),
            heads: Buffer::zeroed(HEADS),
        }
    }

    /// Everything after the first layer's sums. `activations` is scratch space of half their length.
    #[inline(always)]
    pub(crate) fn finish(
        &self,
        simd: impl Simd,
        [ours, theirs]: [SideSums; 2],
        head: usize,
        activations: &mut [Bytes],
    ) -> Trace {
        kernels::activate(simd, ours, theirs, activations);
        let groups = self.shape.width / 4;
        self.heads[head].run(simd, activations, &self.first_weights[head * groups..][..groups])
    }
}
