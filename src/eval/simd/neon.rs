//! NEON: a block is four registers.

use std::arch::aarch64::*;
use std::arch::asm;
use std::array::from_fn;

use bytemuck::must_cast as cast;

use super::{Bytes, CEILING, DotProduct, LANES, Simd, Sums, Weights, Words};
use crate::cpu::{Neon, NeonDot};

type Quarters = [int16x8_t; 4];

impl DotProduct for Neon {
    #[inline(always)]
    fn add_products(self, sums: Sums, inputs: [u8; 4], weights: &Weights) -> Sums {
        let (sums, weights): ([int32x4_t; 4], [[int8x8_t; 2]; 4]) = (cast(sums), cast(*weights));
        // Inputs stay below 128, so they are the same as signed bytes, and two products fit 16 bits.
        let inputs: int8x8_t = cast([inputs; 2]);
        // SAFETY: the token proves NEON.
        cast::<[int32x4_t; 4], _>(from_fn(|i| unsafe {
            vpadalq_s16(sums[i], vpaddq_s16(vmull_s8(inputs, weights[i][0]), vmull_s8(inputs, weights[i][1])))
        }))
    }
}

impl DotProduct for NeonDot {
    #[inline(always)]
    fn add_products(self, sums: Sums, inputs: [u8; 4], weights: &Weights) -> Sums {
        let (mut sums, weights): ([int32x4_t; 4], [int8x16_t; 4]) = (cast(sums), cast(*weights));
        for (sums, weights) in sums.iter_mut().zip(weights) {
            // SAFETY: the token proves the dot product.
            *sums = unsafe { sdot(*sums, cast([inputs; 4]), weights) };
        }
        cast(sums)
    }
}

/// Stable Rust has no `vdotq_s32` yet.
#[inline]
#[target_feature(enable = "dotprod")]
fn sdot(mut sums: int32x4_t, a: int8x16_t, b: int8x16_t) -> int32x4_t {
    // SAFETY: the instruction touches only these registers.
    unsafe {
        asm!("sdot {0:v}.4s, {1:v}.16b, {2:v}.16b", inout(vreg) sums, in(vreg) a, in(vreg) b, options(pure, nomem, nostack));
    }
    sums
}

impl Simd for Neon {
    #[inline(always)]
    fn extension(self) -> Option<impl DotProduct> {
        NeonDot::detect()
    }

    #[inline(always)]
    fn widen(self, narrow: &[i8; LANES]) -> Words {
        let narrow: [int8x8_t; 4] = cast(*narrow);
        // SAFETY: the token proves NEON.
        cast::<Quarters, _>(from_fn(|i| unsafe { vmovl_s8(narrow[i]) }))
    }

    #[inline(always)]
    fn add(self, a: Words, b: Words) -> Words {
        let (a, b): (Quarters, Quarters) = (cast(a), cast(b));
        // SAFETY: the token proves NEON.
        cast::<Quarters, _>(from_fn(|i| unsafe { vaddq_s16(a[i], b[i]) }))
    }

    #[inline(always)]
    fn subtract(self, a: Words, b: Words) -> Words {
        let (a, b): (Quarters, Quarters) = (cast(a), cast(b));
        // SAFETY: the token proves NEON.
        cast::<Quarters, _>(from_fn(|i| unsafe { vsubq_s16(a[i], b[i]) }))
    }

    #[inline(always)]
    fn multiply_pairs(self, even: [Words; 2], odd: [Words; 2]) -> Bytes {
        let ([a, b], [c, d]): ([Quarters; 2], [Quarters; 2]) = (cast(even), cast(odd));
        // SAFETY: the token proves NEON.
        cast::<Quarters, _>(from_fn(|i| unsafe {
            vsliq_n_s16::<8>(self.product(a[i], b[i]), self.product(c[i], d[i]))
        }))
    }

    #[inline(always)]
    fn active_groups(self, activations: &Bytes) -> u16 {
        let groups: [uint32x4_t; 4] = cast(*activations);
        let bits: [uint32x4_t; 4] = cast(from_fn::<u32, 16, _>(|group| 1 << group));
        // SAFETY: the token proves NEON.
        unsafe {
            let [a, b, c, d] = from_fn(|i| vandq_u32(vtstq_u32(groups[i], groups[i]), bits[i]));
            vaddvq_u32(vorrq_u32(vorrq_u32(a, b), vorrq_u32(c, d))) as u16
        }
    }

    #[cfg(feature = "train")]
    #[inline(always)]
    fn multiply_add(self, a: [f32; 16], b: f32, sum: [f32; 16]) -> [f32; 16] {
        let (a, sum): ([float32x4_t; 4], [float32x4_t; 4]) = (cast(a), cast(sum));
        // SAFETY: the token proves NEON.
        cast::<[float32x4_t; 4], _>(from_fn(|i| unsafe { vfmaq_n_f32(sum[i], a[i], b) }))
    }
}

impl Neon {
    #[inline(always)]
    fn product(self, a: int16x8_t, b: int16x8_t) -> int16x8_t {
        // SAFETY: the token proves NEON.
        unsafe {
            let (floor, ceiling) = (vdupq_n_s16(0), vdupq_n_s16(CEILING));
            let (a, b) = (vminq_s16(vmaxq_s16(a, floor), ceiling), vminq_s16(vmaxq_s16(b, floor), ceiling));
            vshrq_n_s16::<7>(vmulq_s16(a, b))
        }
    }
}
