//! The network's inputs, and the row of the first layer that each one selects.
//!
//! The pieces have rows for each king bucket. The relations have rows of their own: threats, then pawn pairs.

use bytemuck::{Pod, Zeroable};

use crate::board::{Color, Piece, Square};

/// Twelve pieces on 64 squares.
pub(crate) const ROWS_PER_BUCKET: usize = 12 * 64;
/// Twelve pieces that attack or defend ten, kings being left out, on 64 squares.
pub(crate) const THREAT_ROWS: usize = 12 * 10 * 64;
/// Two pawns of any colours, on one file or on neighbouring ones.
pub(crate) const PAIR_ROWS: usize = 4 * (8 * 15 + 7 * 36);

/// The set of rows for each square of a side's own king: files a to d, from its first rank up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct KingBuckets(pub(crate) [u8; 32]);

impl KingBuckets {
    pub(crate) fn count(&self) -> usize {
        self.0.iter().max().map_or(1, |&last| usize::from(last) + 1)
    }
}

/// The inputs that a network has besides the pieces. They have no king buckets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Relations {
    pub(crate) threats: bool,
    pub(crate) pawn_pairs: bool,
}

impl Relations {
    #[inline(always)]
    pub(crate) fn any(self) -> bool {
        self.threats || self.pawn_pairs
    }

    /// As files store them.
    pub(crate) fn from_bits(bits: u32) -> Option<Self> {
        (bits < 4).then_some(Self { threats: bits & 1 != 0, pawn_pairs: bits & 2 != 0 })
    }

    #[cfg(feature = "train")]
    pub(crate) fn bits(self) -> u32 {
        u32::from(self.threats) | u32::from(self.pawn_pairs) << 1
    }
}

/// Which inputs a network has, and where their rows lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Inputs {
    pub(crate) buckets: KingBuckets,
    pub(crate) relations: Relations,
}

impl Inputs {
    pub(crate) fn piece_rows(&self) -> usize {
        self.buckets.count() * ROWS_PER_BUCKET
    }

    pub(crate) fn relation_rows(&self) -> usize {
        self.first_pair() + usize::from(self.relations.pawn_pairs) * PAIR_ROWS
    }

    #[cfg(feature = "train")]
    pub(crate) fn rows(&self) -> usize {
        self.piece_rows() + self.relation_rows()
    }

    #[inline(always)]
    pub(crate) fn first_pair(&self) -> usize {
        usize::from(self.relations.threats) * THREAT_ROWS
    }

    /// The board is turned to face `side`, and mirrored to put its king on the queen's wing.
    #[inline(always)]
    pub(crate) fn view(&self, side: Color, king: Square) -> View {
        let flip = (side.index() * 56) | (usize::from(king.file() >= 4) * 7);
        let king = king.index() ^ flip;
        let bucket = self.buckets.0[(king / 8 * 4 + king % 8) % 32];
        View { bucket, flip: (flip | (side.index() * 0b1100_0000)) as u8 }
    }

    #[inline(always)]
    pub(crate) fn pair_row(&self, view: View, a: (Piece, Square), b: (Piece, Square)) -> u16 {
        self.first_pair() as u16 + PAIRS[view.sees(a.0, a.1) % PAWNS][view.sees(b.0, b.1) % PAWNS]
    }
}

/// How one side sees the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct View {
    bucket: u8,
    /// XORed into a square's six bits, and into those above them: the colours of one piece or two.
    flip: u8,
}

impl View {
    pub(crate) const PER_BUCKET: usize = 4;

    #[inline(always)]
    fn sees(self, piece: Piece, square: Square) -> usize {
        (piece.index() * 64 + square.index()) ^ usize::from(self.flip & 0b0111_1111)
    }

    #[inline(always)]
    pub(crate) fn piece_row(self, (piece, square): (Piece, Square)) -> u16 {
        (usize::from(self.bucket) * ROWS_PER_BUCKET + self.sees(piece, square)) as u16
    }

    #[inline(always)]
    pub(crate) fn threat_row(self, attacker: usize, (victim, square): (Piece, Square)) -> u16 {
        // By the two roles and then the two colours, arranged to take few instructions.
        let kind = (attacker & !1) * 8 + attacker * 2 + (victim.index() & !1) + victim.index();
        ((kind * 64 + square.index()) ^ usize::from(self.flip)) as u16
    }

    /// Whether the two agree on the rows of the relations.
    #[inline(always)]
    pub(crate) fn faces_as(self, other: Self) -> bool {
        self.flip == other.flip
    }

    /// A different number for each view, with those of one bucket together.
    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        usize::from(self.bucket) * Self::PER_BUCKET + usize::from(self.flip >> 7 << 1 | self.flip & 1)
    }
}

/// A side's own pawn on each square, then the opponent's.
pub(crate) const PAWNS: usize = 2 * 64;

/// Whether two of the `PAWNS` can stand on one board, near enough to have a row.
pub(crate) const fn is_pair(a: usize, b: usize) -> bool {
    let (a, b) = (a % 64, b % 64);
    matches!((a, b), (8..56, 8..56)) && a != b && (a % 8).abs_diff(b % 8) <= 1
}

/// The pairs are numbered by their lower pawn, then by their higher one.
static PAIRS: [[u16; PAWNS]; PAWNS] = {
    let mut table = [[0; PAWNS]; PAWNS];
    let (mut index, mut row) = (0, 0);
    while index < PAWNS * PAWNS {
        let (a, b) = (index / PAWNS, index % PAWNS);
        if a < b && is_pair(a, b) {
            (table[a][b], table[b][a]) = (row, row);
            row += 1;
        }
        index += 1;
    }
    assert!(row as usize == PAIR_ROWS);
    table
};
