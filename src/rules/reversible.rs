//! Finds the move that a difference of two keys stands for (Marcel van Kervinck's idea).

use once_cell::sync::Lazy;

use crate::board::{Bitboard, Piece, Role, Square, zobrist};

/// There are 3,668 reversible moves, so most probes end at once on an empty slot.
const SLOTS: usize = 1 << 14;

/// An open-addressed table of every move of a piece other than a pawn on an empty board.
pub(super) struct ReversibleMoves {
    /// The upper half of each key, or 0 in an empty slot.
    tags: Vec<u32>,
    squares: Vec<(Square, Square)>,
}

impl ReversibleMoves {
    pub(super) fn get() -> &'static Self {
        static MOVES: Lazy<ReversibleMoves> = Lazy::new(ReversibleMoves::build);
        &MOVES
    }

    fn build() -> Self {
        let corner = Square::at(0, 0);
        let mut table = Self { tags: vec![0; SLOTS], squares: vec![(corner, corner); SLOTS] };
        for piece in Piece::ALL.into_iter().filter(|piece| piece.role() != Role::Pawn) {
            for from in Square::all() {
                for to in piece.attacks(from, Bitboard::EMPTY).into_iter().filter(|&to| to > from) {
                    let key = zobrist::piece(piece, from) ^ zobrist::piece(piece, to) ^ zobrist::TURN;
                    let slot = table.slot(key);
                    (table.tags[slot], table.squares[slot]) = (tag(key), (from, to));
                }
            }
        }
        table
    }

    /// The two squares, in either order, of the move that changes a position's key by `difference`.
    #[inline(always)]
    pub(super) fn find(&self, difference: u64) -> Option<(Square, Square)> {
        let slot = self.slot(difference);
        (self.tags[slot] != 0).then(|| self.squares[slot])
    }

    /// The slot that holds `key`, or else the empty one where it belongs.
    #[inline(always)]
    fn slot(&self, key: u64) -> usize {
        let mut slot = key as usize % SLOTS;
        while self.tags[slot] != 0 && self.tags[slot] != tag(key) {
            slot = (slot + 1) % SLOTS;
        }
        slot
    }
}

fn tag(key: u64) -> u32 {
    (key >> 32) as u32 | 1
}
