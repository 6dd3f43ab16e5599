//! The first layer's loops, built from the operations in `simd`.

use super::simd::{Bytes, LANES, Simd, Words, lanes};
use crate::cpu::prefetch;

/// The blocks that are summed at once in registers, and make one block of activations: two pairs of factors.
pub(crate) const TILE: usize = 4;
const WIDE_TILE: usize = 8;

/// A block of a first-layer row. Each even block's sums are multiplied by the next one's.
pub(crate) type Block = [i8; LANES];
pub(crate) type Tile = [Words; TILE];

/// The numbers of some rows.
pub(crate) trait RowList: IntoIterator<Item = u16> + Clone {}

impl<T: IntoIterator<Item = u16> + Clone> RowList for T {}

/// Some rows of a matrix to add, and some to subtract.
#[derive(Clone, Copy)]
pub(crate) struct Difference<'a, A, R> {
    pub(crate) matrix: &'a [Block],
    pub(crate) added: A,
    pub(crate) removed: R,
}

impl<A: RowList, R: RowList> Difference<'_, A, R> {
    /// Adds it to `sums`, which are as long as a row.
    #[inline(always)]
    pub(crate) fn add_to(&self, simd: impl Simd, sums: &mut [Words]) {
        self.apply(simd, |_, sum| sum, sums, |_, _| {});
    }

    /// Adds it to `before`, and writes that to `after`. `finish` gets each tile while it is still in registers.
    #[inline(always)]
    pub(crate) fn update(
        &self,
        simd: impl Simd,
        before: &[Words],
        after: &mut [Words],
        finish: impl FnMut(usize, Tile),
    ) {
        let before = &before[..after.len()];
        self.apply(simd, |block, _| before[block], after, finish);
    }

    /// `start` makes each block's first value from its index and its old one.
    #[inline(always)]
    fn apply<S: Simd>(
        &self,
        simd: S,
        start: impl Fn(usize, Words) -> Words + Copy,
        sums: &mut [Words],
        mut finish: impl FnMut(usize, Tile),
    ) {
        let wide = if S::HOLDS_WIDE_TILE { sums.len() / WIDE_TILE } else { 0 };
        for index in 0..wide {
            let [low, high] =
                bytemuck::must_cast(self.sum::<WIDE_TILE>(simd, index * WIDE_TILE, start, sums));
            finish(2 * index, low);
            finish(2 * index + 1, high);
        }
        for index in 2 * wide..sums.len() / TILE {
            finish(index, self.sum(simd, index * TILE, start, sums));
        }
    }

    #[inline(always)]
    fn sum<const BLOCKS: usize>(
        &self,
        simd: impl Simd,
        first: usize,
        start: impl Fn(usize, Words) -> Words,
        sums: &mut [Words],
    ) -> [Words; BLOCKS] {
        let row_length = sums.len();
        let blocks = |row: u16| {
            let first = usize::from(row) * row_length + first;
            &self.matrix[first..first + BLOCKS]
        };
        let tile = &mut sums[first..first + BLOCKS];
        let mut registers: [Words; BLOCKS] = lanes(|block| start(first + block, tile[block]));
        for row in self.added.clone() {
            for (register, block) in registers.iter_mut().zip(blocks(row)) {
                *register = simd.add(*register, simd.widen(block));
            }
        }
        for row in self.removed.clone() {
            for (register, block) in registers.iter_mut().zip(blocks(row)) {
                *register = simd.subtract(*register, simd.widen(block));
            }
        }
        tile.copy_from_slice(&registers);
        registers
    }
}

/// Writes the sum of rows of `matrix` to `sums`.
#[inline(always)]
pub(crate) fn total(simd: impl Simd, sums: &mut [Words], matrix: &[Block], rows: impl RowList) {
    Difference { matrix, added: rows, removed: [] }.apply(simd, |_, _| [0; LANES], sums, |_, _| {});
}

/// Prefetches the start of a row that will soon be summed. The processor follows on by itself.
#[inline(always)]
pub(crate) fn prefetch_row(matrix: &[Block], row_length: usize, row: u16) {
    let start = usize::from(row) * row_length;
    // A loop would cost more than the prefetches.
    if let Some([a, _, b, _, c, _, d, _]) = matrix.get(start..start + WIDE_TILE) {
        prefetch(a);
        prefetch(b);
        prefetch(c);
        prefetch(d);
    }
}

#[inline(always)]
pub(crate) fn add_tiles(simd: impl Simd, a: Tile, b: Tile) -> Tile {
    [simd.add(a[0], b[0]), simd.add(a[1], b[1]), simd.add(a[2], b[2]), simd.add(a[3], b[3])]
}

/// Pairwise multiplication: a tile's activations.
#[inline(always)]
pub(crate) fn activate(simd: impl Simd, [a, b, c, d]: Tile) -> Bytes {
    simd.multiply_pairs([a, b], [c, d])
}

#[inline(always)]
pub(crate) fn activate_all(simd: impl Simd, sums: &[Words], activations: &mut [Bytes]) {
    for (products, &tile) in activations.iter_mut().zip(sums.as_chunks().0) {
        *products = activate(simd, tile);
    }
}

/// Where a product lies among the activations. Those of a tile's two pairs take turns.
pub(crate) const fn place_of(product: usize) -> usize {
    product / (2 * LANES) * (2 * LANES) + product % LANES * 2 + product / LANES % 2
}

/// Reorders a row whose first half is multiplied by its second, so that each block is by the next.
pub(crate) fn pair_up<T: Copy>(row: &mut [T]) {
    let halves = row.to_vec();
    for (index, block) in row.iter_mut().enumerate() {
        *block = halves[index / 2 + index % 2 * halves.len() / 2];
    }
}
