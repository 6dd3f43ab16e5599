//! The dense layers' loops, built from the operations in `simd`.

use super::simd::{Bytes, DotProduct, Simd, Sums, Weights, lanes};

/// For each byte, the places of its set bits.
static SET_BITS: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut byte = 0;
    while byte < 256 {
        let (mut bits, mut found) = (byte, 0);
        while bits != 0 {
            table[byte][found] = bits.trailing_zeros() as u8;
            (bits, found) = (bits & (bits - 1), found + 1);
        }
        byte += 1;
    }
    table
};

/// A layer of one bank that skips no input.
#[inline(always)]
pub(crate) fn full(dot: impl DotProduct, inputs: &[Bytes], weights: &[Weights], biases: Sums) -> Sums {
    // Separate chains hide the latency of each multiply-add.
    const CHAINS: usize = 4;
    let mut chains = [[0; 16]; CHAINS];
    let (groups, _) = inputs.as_flattened().as_chunks();
    let (groups, weights) = (groups.as_chunks::<CHAINS>().0, weights.as_chunks::<CHAINS>().0);
    for round in 0..groups.len().min(weights.len()) {
        for chain in 0..CHAINS {
            chains[chain] = dot.add_products(chains[chain], groups[round][chain], &weights[round][chain]);
        }
    }
    let mut sums = biases;
    for chain in chains {
        sums = lanes(|i| sums[i].wrapping_add(chain[i]));
    }
    sums
}

/// The groups of four inputs that are listed at once, so that a byte numbers each.
const GROUPS: usize = 256;

/// A layer for sparse inputs: it skips each group of four that are all zero, as training makes most of them.
/// `weights` has one entry for each group.
#[inline(always)]
pub(crate) fn sparse<const BANKS: usize>(
    simd: impl Simd,
    dot: impl DotProduct,
    inputs: &[Bytes],
    weights: &[[Weights; BANKS]],
    biases: [Sums; BANKS],
) -> [Sums; BANKS] {
    // Separate chains hide the latency of each multiply-add.
    let (mut even, mut odd) = (biases, [[0; 16]; BANKS]);
    for (inputs, weights) in inputs.chunks(GROUPS / 16).zip(weights.chunks(GROUPS)) {
        let (mut active, mut count, mut first) = ([0_u8; GROUPS + 8], 0, 0_u64);
        for block in inputs {
            for bits in simd.active_groups(block).to_le_bytes() {
                let places = u64::from_le_bytes(SET_BITS[usize::from(bits)]) + first;
                active[count % GROUPS..][..8].copy_from_slice(&places.to_le_bytes());
                count += bits.count_ones() as usize;
                first = first.wrapping_add(u64::from_le_bytes([8; 8]));
            }
        }
        let (groups, _) = inputs.as_flattened().as_chunks();
        // With lengths that it knows, the compiler drops the bounds checks.
        match (groups.first_chunk::<GROUPS>(), weights.first_chunk::<GROUPS>()) {
            (Some(groups), Some(weights)) => {
                add_listed(dot, [&mut even, &mut odd], &active[..count], groups, weights)
            }
            _ => add_listed(dot, [&mut even, &mut odd], &active[..count], groups, weights),
        }
    }
    lanes(|bank| lanes(|i| even[bank][i].wrapping_add(odd[bank][i])))
}

#[inline(always)]
fn add_listed<const BANKS: usize>(
    dot: impl DotProduct,
    [even, odd]: [&mut [Sums; BANKS]; 2],
    listed: &[u8],
    groups: &[[u8; 4]],
    weights: &[[Weights; BANKS]],
) {
    let (pairs, last) = listed.as_chunks();
    for &[a, b] in pairs {
        add_group(dot, even, groups[usize::from(a)], &weights[usize::from(a)]);
        add_group(dot, odd, groups[usize::from(b)], &weights[usize::from(b)]);
    }
    if let &[a] = last {
        add_group(dot, even, groups[usize::from(a)], &weights[usize::from(a)]);
    }
}

#[inline(always)]
fn add_group<const BANKS: usize>(
    dot: impl DotProduct,
    sums: &mut [Sums; BANKS],
    inputs: [u8; 4],
    weights: &[Weights; BANKS],
) {
    for bank in 0..BANKS {
        sums[bank] = dot.add_products(sums[bank], inputs, &weights[bank]);
    }
}

/// Adds a layer of 32 inputs and 32 outputs to `sums`.
#[inline(always)]
pub(crate) fn small(
    dot: impl DotProduct,
    inputs: &[u8; 32],
    weights: &[[Weights; 2]; 8],
    mut sums: [Sums; 2],
) -> [Sums; 2] {
    for (&group, weights) in inputs.as_chunks().0.iter().zip(weights) {
        add_group(dot, &mut sums, group, weights);
    }
    sums
}
