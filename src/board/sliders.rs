//! Bishop and rook attacks by magic bitboards: the blockers, times the square's magic number, give a slot.
//!
//! A square has up to 4,096 sets of blockers, but at most 144 different attack sets. So a slot is one byte, which
//! names one of those. The tables take 160 KB, where a bitboard in each slot would take 840 KB of the cache that the
//! network needs. The compiler computes them.

use super::attacks::{DIAGONAL_STEPS, Direction, STRAIGHT_STEPS, slide};
use super::{Bitboard, Square, magic_numbers};

const MOST_SLOTS: usize = 1 << 12;
const MOST_SETS: usize = 1 << u8::BITS;

/// One square's part of the tables. Its slices run on into the next square's, so that no index needs a check.
#[derive(Clone, Copy)]
struct Magic {
    mask: u64,
    number: u64,
    shift: u32,
    slots: &'static [u8; MOST_SLOTS],
    sets: &'static [u64; MOST_SETS],
}

struct Tables<const SLOTS: usize, const SETS: usize> {
    slots: [u8; SLOTS],
    sets: [u64; SETS],
    /// Each square's first slot and first set.
    starts: [(usize, usize); 64],
}

static BISHOP_TABLES: Tables<{ 5248 + MOST_SLOTS }, { 1428 + MOST_SETS }> =
    Tables::new(&DIAGONAL_STEPS, &magic_numbers::BISHOP);
static ROOK_TABLES: Tables<102_400, { 4900 + MOST_SETS }> =
    Tables::new(&STRAIGHT_STEPS, &magic_numbers::ROOK);
static BISHOP: [Magic; 64] = BISHOP_TABLES.magics(&DIAGONAL_STEPS, &magic_numbers::BISHOP);
static ROOK: [Magic; 64] = ROOK_TABLES.magics(&STRAIGHT_STEPS, &magic_numbers::ROOK);

#[inline(always)]
pub(super) fn bishop(square: Square, occupied: Bitboard) -> Bitboard {
    BISHOP[square.index()].attacks(occupied)
}

#[inline(always)]
pub(super) fn rook(square: Square, occupied: Bitboard) -> Bitboard {
    ROOK[square.index()].attacks(occupied)
}

impl Magic {
    #[inline(always)]
    fn attacks(&self, occupied: Bitboard) -> Bitboard {
        let slot = (occupied.0 & self.mask).wrapping_mul(self.number) >> self.shift;
        Bitboard(self.sets[usize::from(self.slots[slot as usize % MOST_SLOTS])])
    }
}

impl<const SLOTS: usize, const SETS: usize> Tables<SLOTS, SETS> {
    const fn new(directions: &[Direction; 4], numbers: &[u64; 64]) -> Self {
        let mut tables = Self { slots: [0; _], sets: [0; _], starts: [(0, 0); _] };
        let (mut square, mut first_slot, mut first_set) = (0, 0, 0);
        while square < 64 {
            tables.starts[square] = (first_slot, first_set);
            let (mask, mut set) = (blocker_mask(square, directions), 0);
            let shift = 64 - mask.count_ones();
            while let Some((attacks, nearest)) = nth_attack_set(square, directions, set) {
                tables.sets[first_set + set] = attacks;
                // The squares behind the nearest blockers make no difference. This goes round all their subsets.
                let (behind, mut hidden) = (mask & !attacks, 0_u64);
                loop {
                    let slot = (nearest & mask | hidden).wrapping_mul(numbers[square]) >> shift;
                    tables.slots[first_slot + slot as usize] = set as u8;
                    if hidden == behind {
                        break;
                    }
                    hidden = ((hidden | !behind) + 1) & behind;
                }
                set += 1;
            }
            (square, first_slot, first_set) = (square + 1, first_slot + (1 << (64 - shift)), first_set + set);
        }
        tables
    }

    const fn magics(&'static self, directions: &[Direction; 4], numbers: &[u64; 64]) -> [Magic; 64] {
        let mut magics = [Magic { mask: 0, number: 0, shift: 0, slots: &[0; _], sets: &[0; _] }; 64];
        let mut square = 0;
        while square < 64 {
            let (mask, (first_slot, first_set)) = (blocker_mask(square, directions), self.starts[square]);
            magics[square] = Magic {
                mask,
                number: numbers[square],
                shift: 64 - mask.count_ones(),
                slots: self.slots.split_at(first_slot).1.first_chunk().unwrap(),
                sets: self.sets.split_at(first_set).1.first_chunk().unwrap(),
            };
            square += 1;
        }
        magics
    }
}

/// The squares on which a piece could block a slider: its rays, less the last square of each.
pub(super) const fn blocker_mask(square: usize, directions: &[Direction; 4]) -> u64 {
    let files = (Bitboard::file(0).0 | Bitboard::file(7).0) & !Bitboard::file(square as u8 % 8).0;
    let ranks = Bitboard::BACK_RANKS.0 & !Bitboard::rank(square as u8 / 8).0;
    slide(square, directions, 0) & !(files | ranks)
}

/// One of a square's attack sets, with the squares on which its rays end. Each digit of `n` is one ray's length.
const fn nth_attack_set(square: usize, directions: &[Direction; 4], mut n: usize) -> Option<(u64, u64)> {
    let (mut ends, mut ray) = (0, 0);
    while ray < 4 {
        let (files, ranks) = directions[ray];
        let longest = slide(square, &[directions[ray]], 0).count_ones() as usize;
        if longest > 0 {
            ends |= 1 << (square as i8 + (8 * ranks + files) * (1 + n % longest) as i8);
            n /= longest;
        }
        ray += 1;
    }
    if n == 0 { Some((slide(square, directions, ends), ends)) } else { None }
}

#[cfg(test)]
pub(super) fn subsets(mask: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(mask), move |&set| (set != 0).then(|| (set - 1) & mask))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_lookup_equals_a_walk_along_the_rays() {
        let mut random = fastrand::Rng::with_seed(1);
        let bishop = (bishop as fn(Square, Bitboard) -> Bitboard, DIAGONAL_STEPS);
        for (attacks, directions) in [bishop, (rook, STRAIGHT_STEPS)] {
            for square in Square::all() {
                let walk = |occupied| slide(square.index(), &directions, occupied);
                let rays = walk(0);
                for blockers in subsets(rays) {
                    let occupied = blockers | random.u64(..) & !rays;
                    assert_eq!(attacks(square, Bitboard(occupied)).0, walk(occupied));
                }
            }
        }
    }
}
