//! Bishop and rook attacks by kindergarten bitboards: a product gathers a line's six inner squares into an index.
//!
//! The tables take 10 KB. Larger ones need fewer steps, but the network's rows push them out of the cache.

use super::attacks::{Direction, slide};
use super::{Bitboard, Square};

const RANK_STEPS: [Direction; 2] = [(1, 0), (-1, 0)];
const FILE_STEPS: [Direction; 2] = [(0, 1), (0, -1)];
const RISING_STEPS: [Direction; 2] = [(1, 1), (-1, -1)];
const FALLING_STEPS: [Direction; 2] = [(1, -1), (-1, 1)];

const A_FILE: u64 = Bitboard::file(0).0;
const INNER_A_FILE: u64 = A_FILE & !Bitboard::BACK_RANKS.0;
/// The squares of a line that can block, and so the bits of an index.
const INNER_SQUARES: u32 = 6;
const BLOCKER_SETS: usize = 1 << INNER_SQUARES;

/// For each square: its two diagonals, and its rank.
static LINES: [[u64; 3]; 64] = {
    let mut lines = [[0; 3]; 64];
    let mut square = 0;
    while square < 64 {
        lines[square] = [
            slide(square, &RISING_STEPS, 0),
            slide(square, &FALLING_STEPS, 0),
            slide(square, &RANK_STEPS, 0),
        ];
        square += 1;
    }
    lines
};

/// By the slider's file and the blockers' files: the whole of each file that it reaches.
static FILES_REACHED: [[u64; BLOCKER_SETS]; 8] = {
    let mut table = [[0; BLOCKER_SETS]; 8];
    let mut entry = 0;
    while entry < 8 * BLOCKER_SETS {
        let (file, blockers) = (entry / BLOCKER_SETS, entry % BLOCKER_SETS);
        table[file][blockers] = slide(file, &RANK_STEPS, (blockers as u64) << 1) * A_FILE;
        entry += 1;
    }
    table
};

/// By the slider's rank and the `rank_index` of the blockers: what it reaches on the a-file.
static RANKS_REACHED: [[u64; BLOCKER_SETS]; 8] = {
    let mut table = [[0; BLOCKER_SETS]; 8];
    let (mut entry, mut blockers) = (0, 0_u64);
    while entry < 8 * BLOCKER_SETS {
        let rank = entry / BLOCKER_SETS;
        table[rank][rank_index(blockers)] = slide(8 * rank, &FILE_STEPS, blockers);
        // This goes round all subsets.
        blockers = blockers.wrapping_sub(1) & INNER_A_FILE;
        entry += 1;
    }
    table
};

#[inline(always)]
pub(super) fn bishop(square: Square, occupied: Bitboard) -> Bitboard {
    let [rising, falling, _] = LINES[square.index()];
    across(square, rising, occupied) | across(square, falling, occupied)
}

#[inline(always)]
pub(super) fn rook(square: Square, occupied: Bitboard) -> Bitboard {
    let [_, _, rank] = LINES[square.index()];
    let on_a_file = RANKS_REACHED[usize::from(square.rank())][rank_index(occupied.0 >> square.file())];
    across(square, rank, occupied) | Bitboard(on_a_file << square.file())
}

/// The attacks along a line that has at most one square on each file.
#[inline(always)]
fn across(square: Square, line: u64, occupied: Bitboard) -> Bitboard {
    let blockers = (occupied.0 & line).wrapping_mul(Bitboard::file(1).0) >> (64 - INNER_SQUARES);
    Bitboard(FILES_REACHED[usize::from(square.file())][blockers as usize] & line)
}

#[inline(always)]
const fn rank_index(occupied: u64) -> usize {
    const C7_TO_H2: u64 = 0x0004_0810_2040_8000;
    ((occupied & INNER_A_FILE).wrapping_mul(C7_TO_H2) >> (64 - INNER_SQUARES)) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_lookup_equals_a_walk_along_the_rays() {
        let mut random = fastrand::Rng::with_seed(1);
        let bishop = (bishop as fn(Square, Bitboard) -> Bitboard, [RISING_STEPS, FALLING_STEPS]);
        for (attacks, steps) in [bishop, (rook, [RANK_STEPS, FILE_STEPS])] {
            for square in Square::all() {
                let walk = |occupied| slide(square.index(), steps.as_flattened(), occupied);
                let rays = walk(0);
                for blockers in std::iter::successors(Some(rays), |&set| (set != 0).then(|| (set - 1) & rays))
                {
                    let occupied = blockers | random.u64(..) & !rays;
                    assert_eq!(attacks(square, Bitboard(occupied)).0, walk(occupied));
                }
            }
        }
    }
}
