//! AVX-512 with VNNI: a block is one register.

use std::arch::x86_64::*;

use bytemuck::must_cast as cast;

use super::{Bytes, CEILING, DotProduct, LANES, Simd, Sums, Weights, Words};
use crate::cpu::Avx512;

impl DotProduct for Avx512 {
    const IS_CHEAP: bool = true;

    #[inline(always)]
    fn add_products(self, sums: Sums, inputs: [u8; 4], weights: &Weights) -> Sums {
        // SAFETY: the token proves AVX-512 with VNNI.
        unsafe { cast(_mm512_dpbusd_epi32(cast(sums), _mm512_set1_epi32(cast(inputs)), cast(*weights))) }
    }
}

impl Simd for Avx512 {
    const HOLDS_WIDE_TILE: bool = true;

    #[inline(always)]
    fn widen(self, narrow: &[i8; LANES]) -> Words {
        // SAFETY: the token proves AVX-512.
        unsafe { cast(_mm512_cvtepi8_epi16(cast(*narrow))) }
    }

    #[inline(always)]
    fn add(self, a: Words, b: Words) -> Words {
        // SAFETY: the token proves AVX-512.
        unsafe { cast(_mm512_add_epi16(cast(a), cast(b))) }
    }

    #[inline(always)]
    fn subtract(self, a: Words, b: Words) -> Words {
        // SAFETY: the token proves AVX-512.
        unsafe { cast(_mm512_sub_epi16(cast(a), cast(b))) }
    }

    #[inline(always)]
    fn multiply_pairs(self, even: [Words; 2], odd: [Words; 2]) -> Bytes {
        // SAFETY: the token proves AVX-512.
        unsafe {
            let low = _mm512_srli_epi16::<7>(self.clipped_product(even));
            let high = _mm512_slli_epi16::<1>(self.clipped_product(odd));
            cast(_mm512_or_si512(low, _mm512_and_si512(high, _mm512_set1_epi16(!0xff))))
        }
    }

    #[inline(always)]
    fn active_groups(self, activations: &Bytes) -> u16 {
        // SAFETY: the token proves AVX-512.
        unsafe { _mm512_test_epi32_mask(cast(*activations), cast(*activations)) }
    }

    #[inline(always)]
    fn shift<const UP: bool>(self, bitboards: [u64; 8], counts: [u64; 8]) -> [u64; 8] {
        let (bits, counts) = (cast(bitboards), cast(counts));
        // SAFETY: the token proves AVX-512.
        unsafe { cast(if UP { _mm512_sllv_epi64(bits, counts) } else { _mm512_srlv_epi64(bits, counts) }) }
    }

    #[inline(always)]
    fn not_empty(self, bitboards: [u64; 8]) -> u8 {
        // SAFETY: the token proves AVX-512.
        unsafe { _mm512_test_epi64_mask(cast(bitboards), cast(bitboards)) }
    }

    #[cfg(feature = "train")]
    #[inline(always)]
    fn multiply_add(self, a: [f32; 16], b: f32, sum: [f32; 16]) -> [f32; 16] {
        // SAFETY: the token proves AVX-512.
        unsafe { cast(_mm512_fmadd_ps(cast(a), _mm512_set1_ps(b), cast(sum))) }
    }
}

impl Avx512 {
    #[inline(always)]
    fn clipped_product(self, [a, b]: [Words; 2]) -> __m512i {
        // SAFETY: the token proves AVX-512.
        unsafe {
            let (floor, ceiling) = (_mm512_setzero_si512(), _mm512_set1_epi16(CEILING));
            let a = _mm512_min_epi16(_mm512_max_epi16(cast(a), floor), ceiling);
            let b = _mm512_min_epi16(_mm512_max_epi16(cast(b), floor), ceiling);
            _mm512_mullo_epi16(a, b)
        }
    }
}
