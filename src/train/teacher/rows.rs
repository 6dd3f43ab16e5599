//! The teacher's first layer in bytes. Labelling waits on memory, and this halves what it reads.

use std::io;

use crate::eval::kernels::Difference;
use crate::eval::simd::{LANES, Simd, Words};
use crate::memory::Buffer;

/// What a weight has beyond the range of a byte. Few have any.
struct Excess {
    column: u16,
    amount: i16,
}

pub(super) struct ByteRows {
    bytes: Buffer<[i8; LANES]>,
    excesses: Vec<Excess>,
    /// Where each row's excesses start, and the last one's end.
    starts: Vec<u32>,
}

impl ByteRows {
    /// Takes the weights row by row.
    pub(super) fn collect(
        rows: usize,
        width: usize,
        mut read_row: impl FnMut(&mut [Words]) -> io::Result<()>,
    ) -> io::Result<Self> {
        let mut bytes = Buffer::<[i8; LANES]>::try_zeroed(rows * width / LANES)?;
        let (mut excesses, mut starts) = (Vec::new(), vec![0]);
        let mut weights = vec![[0; LANES]; width / LANES];
        for row in bytes.as_flattened_mut().chunks_mut(width) {
            read_row(&mut weights)?;
            for (column, (byte, &weight)) in row.iter_mut().zip(weights.as_flattened()).enumerate() {
                *byte = weight.clamp(i8::MIN.into(), i8::MAX.into()) as i8;
                if weight != i16::from(*byte) {
                    excesses.push(Excess { column: column as u16, amount: weight - i16::from(*byte) });
                }
            }
            starts.push(excesses.len() as u32);
        }
        Ok(Self { bytes, excesses, starts })
    }

    #[inline(always)]
    pub(super) fn accumulate(&self, simd: impl Simd, sums: &mut [Words], added: &[u16], removed: &[u16]) {
        Difference { matrix: &self.bytes, added: added.iter().copied(), removed: removed.iter().copied() }
            .add_to(simd, sums);
        let sums = sums.as_flattened_mut();
        for (rows, sign) in [(added, 1), (removed, -1)] {
            for row in rows.iter().map(|&row| usize::from(row)) {
                for excess in &self.excesses[self.starts[row] as usize..self.starts[row + 1] as usize] {
                    let sum = &mut sums[usize::from(excess.column)];
                    *sum = sum.wrapping_add(sign * excess.amount);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::Scalar;

    #[test]
    fn weights_too_large_for_a_byte_are_summed_whole() {
        const WIDTH: usize = 4 * LANES;
        let mut random = fastrand::Rng::with_seed(1);
        let weights: Vec<i16> = (0..3 * WIDTH).map(|_| random.i16(-400..400)).collect();
        let mut stream = weights.iter();
        let rows = ByteRows::collect(3, WIDTH, |row| {
            row.as_flattened_mut().fill_with(|| *stream.next().unwrap());
            Ok(())
        })
        .unwrap();
        let mut sums = [[0; LANES]; 4];
        rows.accumulate(Scalar, &mut sums, &[0, 2], &[1]);
        let expected = (0..WIDTH).map(|i| weights[i] - weights[WIDTH + i] + weights[2 * WIDTH + i]);
        assert!(sums.as_flattened().iter().copied().eq(expected));
    }
}
