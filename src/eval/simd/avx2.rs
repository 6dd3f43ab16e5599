//! AVX2: a block is two registers.

use std::arch::x86_64::*;

use bytemuck::must_cast as cast;

use super::{Bytes, CEILING, DotProduct, LANES, Simd, Sums, Weights, Words};
use crate::cpu::{Avx2, AvxVnni};

type Halves = [__m256i; 2];

impl DotProduct for Avx2 {
    #[inline(always)]
    fn add_products(self, sums: Sums, inputs: [u8; 4], weights: &Weights) -> Sums {
        let (sums, weights): (Halves, Halves) = (cast(sums), cast(*weights));
        cast([self.add_half(sums[0], inputs, weights[0]), self.add_half(sums[1], inputs, weights[1])])
    }
}

impl DotProduct for AvxVnni {
    const IS_CHEAP: bool = true;

    #[inline(always)]
    fn add_products(self, sums: Sums, inputs: [u8; 4], weights: &Weights) -> Sums {
        let (sums, weights): (Halves, Halves) = (cast(sums), cast(*weights));
        // SAFETY: the token proves AVX-VNNI.
        unsafe {
            let inputs = _mm256_set1_epi32(cast(inputs));
            cast([
                _mm256_dpbusd_avx_epi32(sums[0], inputs, weights[0]),
                _mm256_dpbusd_avx_epi32(sums[1], inputs, weights[1]),
            ])
        }
    }
}

impl Simd for Avx2 {
    #[inline(always)]
    fn extension(self) -> Option<impl DotProduct> {
        AvxVnni::detect()
    }

    #[inline(always)]
    fn widen(self, narrow: &[i8; LANES]) -> Words {
        let narrow: [__m128i; 2] = cast(*narrow);
        // SAFETY: the token proves AVX2.
        unsafe { cast([_mm256_cvtepi8_epi16(narrow[0]), _mm256_cvtepi8_epi16(narrow[1])]) }
    }

    #[inline(always)]
    fn add(self, a: Words, b: Words) -> Words {
        let (a, b): (Halves, Halves) = (cast(a), cast(b));
        // SAFETY: the token proves AVX2.
        unsafe { cast([_mm256_add_epi16(a[0], b[0]), _mm256_add_epi16(a[1], b[1])]) }
    }

    #[inline(always)]
    fn subtract(self, a: Words, b: Words) -> Words {
        let (a, b): (Halves, Halves) = (cast(a), cast(b));
        // SAFETY: the token proves AVX2.
        unsafe { cast([_mm256_sub_epi16(a[0], b[0]), _mm256_sub_epi16(a[1], b[1])]) }
    }

    #[inline(always)]
    fn multiply_pairs(self, even: [Words; 2], odd: [Words; 2]) -> Bytes {
        let ([a, b], [c, d]): ([Halves; 2], [Halves; 2]) = (cast(even), cast(odd));
        cast([self.interleave([a[0], b[0]], [c[0], d[0]]), self.interleave([a[1], b[1]], [c[1], d[1]])])
    }

    #[inline(always)]
    fn active_groups(self, activations: &Bytes) -> u16 {
        let [low, high]: Halves = cast(*activations);
        // SAFETY: the token proves AVX2.
        unsafe {
            let low = _mm256_movemask_ps(cast(_mm256_cmpgt_epi32(low, _mm256_setzero_si256())));
            let high = _mm256_movemask_ps(cast(_mm256_cmpgt_epi32(high, _mm256_setzero_si256())));
            (low | high << 8) as u16
        }
    }

    #[inline(always)]
    fn shift<const UP: bool>(self, bitboards: [u64; 8], counts: [u64; 8]) -> [u64; 8] {
        let ([a, b], [m, n]): (Halves, Halves) = (cast(bitboards), cast(counts));
        // SAFETY: the token proves AVX2.
        unsafe {
            if UP {
                cast([_mm256_sllv_epi64(a, m), _mm256_sllv_epi64(b, n)])
            } else {
                cast([_mm256_srlv_epi64(a, m), _mm256_srlv_epi64(b, n)])
            }
        }
    }

    #[inline(always)]
    fn not_empty(self, bitboards: [u64; 8]) -> u8 {
        let [low, high]: Halves = cast(bitboards);
        // SAFETY: the token proves AVX2.
        unsafe {
            let low = _mm256_movemask_pd(cast(_mm256_cmpeq_epi64(low, _mm256_setzero_si256())));
            let high = _mm256_movemask_pd(cast(_mm256_cmpeq_epi64(high, _mm256_setzero_si256())));
            !(low | high << 4) as u8
        }
    }

    #[cfg(feature = "train")]
    #[inline(always)]
    fn multiply_add(self, a: [f32; 16], b: f32, sum: [f32; 16]) -> [f32; 16] {
        let (a, sum): ([__m256; 2], [__m256; 2]) = (cast(a), cast(sum));
        // SAFETY: the token proves AVX2 and FMA.
        unsafe {
            let b = _mm256_set1_ps(b);
            cast([_mm256_fmadd_ps(a[0], b, sum[0]), _mm256_fmadd_ps(a[1], b, sum[1])])
        }
    }
}

impl Avx2 {
    #[inline(always)]
    fn interleave(self, even: Halves, odd: Halves) -> __m256i {
        // SAFETY: the token proves AVX2.
        unsafe {
            let low = _mm256_srli_epi16::<7>(self.clipped_product(even));
            let high = _mm256_slli_epi16::<1>(self.clipped_product(odd));
            _mm256_or_si256(low, _mm256_and_si256(high, _mm256_set1_epi16(!0xff)))
        }
    }

    #[inline(always)]
    fn clipped_product(self, [a, b]: Halves) -> __m256i {
        // SAFETY: the token proves AVX2.
        unsafe {
            let (floor, ceiling) = (_mm256_setzero_si256(), _mm256_set1_epi16(CEILING));
            let a = _mm256_min_epi16(_mm256_max_epi16(a, floor), ceiling);
            let b = _mm256_min_epi16(_mm256_max_epi16(b, floor), ceiling);
            _mm256_mullo_epi16(a, b)
        }
    }

    /// Inputs stay below 128, so the 16-bit sums of two products cannot saturate.
    #[inline(always)]
    fn add_half(self, sums: __m256i, inputs: [u8; 4], weights: __m256i) -> __m256i {
        // SAFETY: the token proves AVX2.
        unsafe {
            let pairs = _mm256_maddubs_epi16(_mm256_set1_epi32(cast(inputs)), weights);
            _mm256_add_epi32(sums, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)))
        }
    }
}
