//! Vector operations on 64-byte blocks, one file per instruction set.
//!
//! Every back end takes the same arrays and gives the same integers, so one network file and one node
//! count serve all processors. `scalar` is the definition of each operation that has no default.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "aarch64")]
mod neon;
mod scalar;

use crate::cpu::Cpu;

/// The number of 16-bit lanes in a block.
pub(crate) const LANES: usize = 32;

pub(crate) type Words = [i16; LANES];
pub(crate) type Sums = [i32; 16];
/// Activations, each at most 127.
pub(crate) type Bytes = [u8; 64];
/// Four weights for each of 16 sums.
pub(crate) type Weights = [[i8; 4]; 16];

/// Activations run from 0 to this.
pub(crate) const CEILING: i16 = 127;

/// `std::array::from_fn`, but always inlined, so that it is vectorised for the caller's instruction set.
#[inline(always)]
pub(crate) fn lanes<T: bytemuck::Zeroable, const N: usize>(mut lane: impl FnMut(usize) -> T) -> [T; N] {
    let mut values: [T; N] = bytemuck::Zeroable::zeroed();
    for (index, value) in values.iter_mut().enumerate() {
        *value = lane(index);
    }
    values
}

pub(crate) trait DotProduct: Cpu {
    /// Whether `add_products` takes no longer than reading its weights.
    const IS_CHEAP: bool = false;

    /// Adds to each sum the dot product of its four weights with the four inputs.
    fn add_products(self, sums: Sums, inputs: [u8; 4], weights: &Weights) -> Sums;
}

pub(crate) trait Simd: DotProduct {
    /// Whether eight blocks fit in the registers, with room to work.
    const HOLDS_WIDE_TILE: bool = false;

    /// The token for a dot-product instruction, where only some processors of this back end have one. Only the dense
    /// layers gain by it, so only they are compiled for it.
    #[inline(always)]
    fn extension(self) -> Option<impl DotProduct> {
        None::<Self>
    }

    fn widen(self, narrow: &[i8; LANES]) -> Words;

    /// Wraps on overflow, so that `subtract` always undoes it.
    fn add(self, a: Words, b: Words) -> Words;

    fn subtract(self, a: Words, b: Words) -> Words;

    /// Clips all lanes to the activations' range, and multiplies each pair: `a * b / 128`. The products
    /// of `even` go to the even bytes, and those of `odd` to the odd ones.
    fn multiply_pairs(self, even: [Words; 2], odd: [Words; 2]) -> Bytes;

    /// A bit for each group of four activations that are not all zero.
    fn active_groups(self, activations: &Bytes) -> u16;

    /// Shifts each bitboard by its own count, which is below 64: towards the top bit if `UP`.
    #[inline(always)]
    fn shift<const UP: bool>(self, bitboards: [u64; 8], counts: [u64; 8]) -> [u64; 8] {
        lanes(|i| if UP { bitboards[i] << counts[i] } else { bitboards[i] >> counts[i] })
    }

    /// A bit for each of the bitboards that is not empty.
    #[inline(always)]
    fn not_empty(self, bitboards: [u64; 8]) -> u8 {
        let mut bits = 0;
        for (index, squares) in bitboards.into_iter().enumerate() {
            bits |= u8::from(squares != 0) << index;
        }
        bits
    }

    /// `sum + a * b`, fused where the processor can. Only for training, which need not be exact.
    #[cfg(feature = "train")]
    fn multiply_add(self, a: [f32; 16], b: f32, sum: [f32; 16]) -> [f32; 16];
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::{Backend, Scalar, dispatch};

    #[test]
    fn every_back_end_equals_the_scalar_one() {
        let mut random = fastrand::Rng::with_seed(3);
        for round in 0..2000 {
            let range = if round % 2 == 0 { -50..=180 } else { i16::MIN..=i16::MAX };
            let [a, b, c, d]: [Words; 4] =
                std::array::from_fn(|_| std::array::from_fn(|_| random.i16(range.clone())));
            let narrow: [i8; LANES] = std::array::from_fn(|_| random.i8(..));
            let sums: Sums = std::array::from_fn(|_| random.i32(..));
            let inputs: [u8; 4] = std::array::from_fn(|_| random.u8(..=127));
            let sparse: Bytes = std::array::from_fn(|_| random.u8(..=127) * u8::from(random.u8(..6) == 0));
            let bitboards = std::array::from_fn(|_| u64::from(random.bool()) << random.u32(..64));
            let counts = std::array::from_fn(|_| random.u64(..64));
            let weights: Weights = std::array::from_fn(|_| std::array::from_fn(|_| random.i8(..)));
            for backend in Backend::available() {
                dispatch!(backend, |simd| {
                    assert_eq!(simd.widen(&narrow), Scalar.widen(&narrow));
                    assert_eq!(simd.add(a, b), Scalar.add(a, b));
                    assert_eq!(simd.subtract(a, b), Scalar.subtract(a, b));
                    assert_eq!(simd.multiply_pairs([a, b], [c, d]), Scalar.multiply_pairs([a, b], [c, d]));
                    assert_eq!(simd.active_groups(&sparse), Scalar.active_groups(&sparse));
                    assert_eq!(
                        simd.shift::<true>(bitboards, counts),
                        Scalar.shift::<true>(bitboards, counts)
                    );
                    assert_eq!(
                        simd.shift::<false>(bitboards, counts),
                        Scalar.shift::<false>(bitboards, counts)
                    );
                    assert_eq!(simd.not_empty(bitboards), Scalar.not_empty(bitboards));
                    let expected = Scalar.add_products(sums, inputs, &weights);
                    assert_eq!(simd.add_products(sums, inputs, &weights), expected);
                    assert!(
                        simd.extension()
                            .is_none_or(|dot| dot.add_products(sums, inputs, &weights) == expected)
                    );
                });
            }
        }
    }
}
