//! The loops that a network spends its time in, built from the operations in `simd`.

use super::simd::{Bytes, LANES, Simd, Sums, Weights, Words, lanes};
use crate::cpu::prefetch;

/// The blocks that are summed at once in registers. A network's width is a multiple of this many.
pub(crate) const TILE: usize = 4;
const WIDE_TILE: usize = 8;

/// A block of a first-layer row.
pub(crate) type Block = [i8; LANES];

/// The numbers of some rows.
pub(crate) trait RowList: IntoIterator<Item = u16> + Clone {}

impl<T: IntoIterator<Item = u16> + Clone> RowList for T {}

/// Adds and subtracts rows of `matrix`, which are as long as `sums`.
#[inline(always)]
pub(crate) fn accumulate(
    simd: impl Simd,
    sums: &mut [Words],
    matrix: &[Block],
    added: &[u16],
    removed: &[u16],
) {
    sum_rows(simd, |_, sum| sum, sums, matrix, added.iter().copied(), removed.iter().copied());
}

/// Writes the sum of rows of `matrix` to `sums`.
#[inline(always)]
pub(crate) fn total(simd: impl Simd, sums: &mut [Words], matrix: &[Block], rows: impl RowList) {
    sum_rows(simd, |_, _| [0; LANES], sums, matrix, rows, std::iter::empty());
}

/// Sends for a row that will soon be summed.
#[inline(always)]
pub(crate) fn prefetch_row(matrix: &[Block], row_length: usize, row: u16) {
    for tile in matrix[usize::from(row) * row_length..][..row_length].as_chunks::<TILE>().0 {
        prefetch(&tile[0]);
        prefetch(&tile[TILE / 2]);
    }
}

/// Writes `before`, with rows of `matrix` added and subtracted, to `after`.
#[inline(always)]
pub(crate) fn update(
    simd: impl Simd,
    before: &[Words],
    after: &mut [Words],
    matrix: &[Block],
    added: impl RowList,
    removed: impl RowList,
) {
    sum_rows(simd, |block, _| before[block], after, matrix, added, removed);
}

/// `start` makes each block's first value from its index and its old one.
#[inline(always)]
fn sum_rows<S: Simd>(
    simd: S,
    start: impl Fn(usize, Words) -> Words + Copy,
    sums: &mut [Words],
    matrix: &[Block],
    added: impl RowList,
    removed: impl RowList,
) {
    let wide = if S::HOLDS_WIDE_TILE { sums.len() - sums.len() % WIDE_TILE } else { 0 };
    for first in (0..wide).step_by(WIDE_TILE) {
        sum_tile::<WIDE_TILE>(simd, first, start, sums, matrix, added.clone(), removed.clone());
    }
    for first in (wide..sums.len()).step_by(TILE) {
        sum_tile::<TILE>(simd, first, start, sums, matrix, added.clone(), removed.clone());
    }
}

#[inline(always)]
fn sum_tile<const BLOCKS: usize>(
    simd: impl Simd,
    first: usize,
    start: impl Fn(usize, Words) -> Words,
    sums: &mut [Words],
    matrix: &[Block],
    added: impl RowList,
    removed: impl RowList,
) {
    let (row_length, columns) = (sums.len(), &matrix[first..]);
    let blocks = |row: u16| &columns[usize::from(row) * row_length..usize::from(row) * row_length + BLOCKS];
    let tile = &mut sums[first..first + BLOCKS];
    let mut registers: [Words; BLOCKS] = lanes(|block| start(first + block, tile[block]));
    for row in added {
        for (register, block) in registers.iter_mut().zip(blocks(row)) {
            *register = simd.add(*register, simd.widen(block));
        }
    }
    for row in removed {
        for (register, block) in registers.iter_mut().zip(blocks(row)) {
            *register = simd.subtract(*register, simd.widen(block));
        }
    }
    tile.copy_from_slice(&registers);
}

/// One side's part of the first layer. In each, the first half is multiplied by the second.
#[derive(Clone, Copy)]
pub(crate) struct SideSums<'a> {
    pub(crate) pieces: &'a [Words],
    /// Each half of these is added to the start of that half of the others.
    pub(crate) relations: &'a [Words],
}

#[cfg(feature = "train")]
impl<'a> SideSums<'a> {
    #[inline(always)]
    pub(crate) fn whole(sums: &'a [Words]) -> Self {
        Self { pieces: sums, relations: &[] }
    }
}

/// Multiplies each side's sums in pairs. Ours land on the even bytes.
#[inline(always)]
pub(crate) fn activate(simd: impl Simd, ours: SideSums, theirs: SideSums, activations: &mut [Bytes]) {
    let (half, related) = (activations.len(), ours.relations.len() / 2);
    let (our_pieces, their_pieces) = (Factors::new(ours.pieces, half), Factors::new(theirs.pieces, half));
    let (our_relations, their_relations) =
        (Factors::new(ours.relations, related), Factors::new(theirs.relations, related));
    for (i, products) in activations[..related].iter_mut().enumerate() {
        let ours = add_pairs(simd, our_pieces.pair(i), our_relations.pair(i));
        *products = simd.multiply_pairs(ours, add_pairs(simd, their_pieces.pair(i), their_relations.pair(i)));
    }
    for (i, products) in activations.iter_mut().enumerate().skip(related) {
        *products = simd.multiply_pairs(our_pieces.pair(i), their_pieces.pair(i));
    }
}

/// The two halves of some sums.
struct Factors<'a>(&'a [Words], &'a [Words]);

impl<'a> Factors<'a> {
    #[inline(always)]
    fn new(sums: &'a [Words], half: usize) -> Self {
        Self(&sums[..half], &sums[half..][..half])
    }

    #[inline(always)]
    fn pair(&self, index: usize) -> [Words; 2] {
        [self.0[index], self.1[index]]
    }
}

#[inline(always)]
fn add_pairs(simd: impl Simd, a: [Words; 2], b: [Words; 2]) -> [Words; 2] {
    [simd.add(a[0], b[0]), simd.add(a[1], b[1])]
}

/// A dense layer of 16 outputs. `weights` has one entry for every four inputs.
#[inline(always)]
pub(crate) fn dense(simd: impl Simd, inputs: &[Bytes], weights: &[Weights], biases: Sums) -> Sums {
    // Separate chains hide the latency of each multiply-add.
    let [mut a, mut b, mut c, mut d] = [biases, [0; 16], [0; 16], [0; 16]];
    let (groups, _) = inputs.as_flattened().as_chunks::<4>();
    for (groups, weights) in groups.as_chunks::<4>().0.iter().zip(weights.as_chunks::<4>().0) {
        a = simd.add_products(a, groups[0], &weights[0]);
        b = simd.add_products(b, groups[1], &weights[1]);
        c = simd.add_products(c, groups[2], &weights[2]);
        d = simd.add_products(d, groups[3], &weights[3]);
    }
    lanes(|i| a[i].wrapping_add(b[i]).wrapping_add(c[i]).wrapping_add(d[i]))
}

/// A dense layer from 32 inputs to 32 outputs.
#[inline(always)]
pub(crate) fn small_dense(
    simd: impl Simd,
    inputs: &[u8; 32],
    weights: &[[Weights; 2]; 8],
    biases: [Sums; 2],
) -> [i32; 32] {
    let mut sums = biases;
    for (&group, weights) in inputs.as_chunks::<4>().0.iter().zip(weights) {
        sums =
            [simd.add_products(sums[0], group, &weights[0]), simd.add_products(sums[1], group, &weights[1])];
    }
    bytemuck::must_cast(sums)
}
