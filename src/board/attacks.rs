//! The attacks of each piece, and the lines between squares. The compiler computes the tables.

use super::{Bitboard, Color, Piece, Role, Square, sliders};

/// A step in files and ranks.
pub(super) type Direction = (i8, i8);

pub(super) const DIAGONAL_STEPS: [Direction; 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
pub(super) const STRAIGHT_STEPS: [Direction; 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];
const KING_STEPS: [Direction; 8] = [(1, 1), (1, -1), (-1, 1), (-1, -1), (1, 0), (-1, 0), (0, 1), (0, -1)];
const KNIGHT_STEPS: [Direction; 8] = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

static PAWN: [[Bitboard; 64]; 2] = [table(&[(-1, 1), (1, 1)], !0), table(&[(-1, -1), (1, -1)], !0)];
static KNIGHT: [Bitboard; 64] = table(&KNIGHT_STEPS, !0);
static KING: [Bitboard; 64] = table(&KING_STEPS, !0);
static DIAGONALS: [Bitboard; 64] = table(&DIAGONAL_STEPS, 0);
static STRAIGHTS: [Bitboard; 64] = table(&STRAIGHT_STEPS, 0);
static BETWEEN: [[Bitboard; 64]; 64] = pair_table(true);
static RAY: [[Bitboard; 64]; 64] = pair_table(false);

impl Piece {
    /// The squares that it would attack from `square`.
    #[inline(always)]
    pub(crate) fn attacks(self, square: Square, occupied: Bitboard) -> Bitboard {
        match self.role() {
            Role::Pawn => pawn(self.color(), square),
            Role::Knight => knight(square),
            Role::Bishop => sliders::bishop(square, occupied),
            Role::Rook => sliders::rook(square, occupied),
            Role::Queen => sliders::bishop(square, occupied) | sliders::rook(square, occupied),
            Role::King => king(square),
        }
    }
}

#[inline(always)]
pub(crate) fn pawn(color: Color, square: Square) -> Bitboard {
    PAWN[color.index()][square.index()]
}

/// All squares that a set of pawns attacks.
#[inline(always)]
pub(crate) fn pawns(color: Color, pawns: Bitboard) -> Bitboard {
    (pawns & !Bitboard::file(0)).shifted(color.forward() - 1)
        | (pawns & !Bitboard::file(7)).shifted(color.forward() + 1)
}

#[inline(always)]
pub(crate) fn knight(square: Square) -> Bitboard {
    KNIGHT[square.index()]
}

/// All squares that a set of knights attacks, with no loop to mispredict.
#[inline(always)]
pub(crate) fn knights(knights: Bitboard) -> Bitboard {
    let file = |file: u8| Bitboard::file(file).0;
    let one_aside = knights.0 << 1 & !file(0) | knights.0 >> 1 & !file(7);
    let two_aside = knights.0 << 2 & !(file(0) | file(1)) | knights.0 >> 2 & !(file(6) | file(7));
    Bitboard(one_aside << 16 | one_aside >> 16 | two_aside << 8 | two_aside >> 8)
}

#[inline(always)]
pub(crate) fn king(square: Square) -> Bitboard {
    KING[square.index()]
}

/// All squares that a set of kings attacks.
#[inline(always)]
pub(crate) fn kings(kings: Bitboard) -> Bitboard {
    let aside = kings.0 << 1 & !Bitboard::file(0).0 | kings.0 >> 1 & !Bitboard::file(7).0;
    Bitboard(aside | (aside | kings.0) << 8 | (aside | kings.0) >> 8)
}

/// A bishop's attacks on an empty board.
#[inline(always)]
pub(crate) fn diagonals(square: Square) -> Bitboard {
    DIAGONALS[square.index()]
}

/// A rook's attacks on an empty board.
#[inline(always)]
pub(crate) fn straights(square: Square) -> Bitboard {
    STRAIGHTS[square.index()]
}

/// The squares strictly between two that share a line; otherwise none.
#[inline(always)]
pub(crate) fn between(from: Square, to: Square) -> Bitboard {
    BETWEEN[from.index()][to.index()]
}

/// The squares after `from`, by way of `through`, to the edge; none unless the two share a line.
#[inline(always)]
pub(crate) fn ray(from: Square, through: Square) -> Bitboard {
    RAY[from.index()][through.index()]
}

/// Repeats each step from `square` up to and including the first occupied square.
pub(super) const fn slide(square: usize, steps: &[Direction], occupied: u64) -> u64 {
    let mut reached = 0;
    let mut direction = 0;
    while direction < steps.len() {
        let (file_step, rank_step) = steps[direction];
        let (mut file, mut rank) = (square as i8 % 8 + file_step, square as i8 / 8 + rank_step);
        while file >= 0 && file < 8 && rank >= 0 && rank < 8 {
            let bit = 1 << (rank * 8 + file);
            reached |= bit;
            if occupied & bit != 0 {
                break;
            }
            file += file_step;
            rank += rank_step;
        }
        direction += 1;
    }
    reached
}

const fn table(steps: &[Direction], occupied: u64) -> [Bitboard; 64] {
    let mut table = [Bitboard::EMPTY; 64];
    let mut square = 0;
    while square < 64 {
        table[square] = Bitboard(slide(square, steps, occupied));
        square += 1;
    }
    table
}

const fn pair_table(stop_short: bool) -> [[Bitboard; 64]; 64] {
    let mut table = [[Bitboard::EMPTY; 64]; 64];
    let mut index = 0;
    while index < 64 * KING_STEPS.len() {
        let (from, step) = (index % 64, [KING_STEPS[index / 64]]);
        let ray = slide(from, &step, 0);
        let mut targets = ray;
        while targets != 0 {
            let to = targets.trailing_zeros() as usize;
            table[from][to] = Bitboard(if stop_short { slide(from, &step, 1 << to) ^ 1 << to } else { ray });
            targets &= targets - 1;
        }
        index += 1;
    }
    table
}
