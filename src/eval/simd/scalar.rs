//! Plain Rust, for any processor.

use super::{Bytes, CEILING, DotProduct, LANES, Simd, Sums, Weights, Words, lanes};
use crate::cpu::Scalar;

impl DotProduct for Scalar {
    #[inline(always)]
    fn add_products(self, sums: Sums, inputs: [u8; 4], weights: &Weights) -> Sums {
        lanes(|sum| {
            let product = |input: usize| i32::from(inputs[input]) * i32::from(weights[sum][input]);
            sums[sum].wrapping_add(product(0) + product(1) + product(2) + product(3))
        })
    }
}

impl Simd for Scalar {
    #[inline(always)]
    fn widen(self, narrow: &[i8; LANES]) -> Words {
        lanes(|lane| narrow[lane].into())
    }

    #[inline(always)]
    fn add(self, a: Words, b: Words) -> Words {
        lanes(|lane| a[lane].wrapping_add(b[lane]))
    }

    #[inline(always)]
    fn subtract(self, a: Words, b: Words) -> Words {
        lanes(|lane| a[lane].wrapping_sub(b[lane]))
    }

    #[inline(always)]
    fn multiply_pairs(self, even: [Words; 2], odd: [Words; 2]) -> Bytes {
        let product =
            |[a, b]: &[Words; 2], lane: usize| (a[lane].clamp(0, CEILING) * b[lane].clamp(0, CEILING)) >> 7;
        let interleaved: Words = lanes(|lane| (product(&even, lane) | product(&odd, lane) << 8).to_le());
        bytemuck::cast(interleaved)
    }

    #[inline(always)]
    fn active_groups(self, activations: &Bytes) -> u16 {
        let groups = activations.as_chunks::<4>().0.iter().enumerate();
        groups.fold(0, |bits, (index, group)| bits | u16::from(*group != [0; 4]) << index)
    }

    #[cfg(feature = "train")]
    #[inline(always)]
    fn multiply_add(self, a: [f32; 16], b: f32, sum: [f32; 16]) -> [f32; 16] {
        lanes(|lane| sum[lane] + a[lane] * b)
    }
}
