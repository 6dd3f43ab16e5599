//! A labelled position in 32 bytes.

use bytemuck::{Pod, Zeroable};

use crate::board::{Bitboard, Color, Piece, Position, Square};

/// The lowest of every four bits.
const NIBBLES: u128 = u128::MAX / 15;

/// Where a record's score came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Teacher = 1,
    Search = 2,
    /// The network that played. Such records are streamed, and never stored.
    Network = 3,
}

/// The board is turned so that White is to move, which is all one to the network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Record {
    occupied: u64,
    /// Four bits for each occupied square from a1 on, low bits first: the piece's index.
    pieces: [u8; 16],
    /// For the side to move.
    score: i16,
    source: u8,
    reserved: [u8; 5],
}

impl Record {
    pub(crate) fn new(position: &Position, score: i32, source: Source) -> Self {
        let us = position.turn();
        let occupied: Bitboard =
            position.occupied().into_iter().map(|square| square.relative_to(us)).collect();
        let mut pieces = [0; 16];
        for (n, square) in occupied.into_iter().enumerate() {
            let code =
                position.piece_at(square.relative_to(us)).map_or(0, |piece| piece.index() ^ us.index());
            pieces[n / 2] |= (code as u8) << (n % 2 * 4);
        }
        let score = score.clamp(-32_000, 32_000) as i16;
        Self { occupied: occupied.0, pieces, score, source: source as u8, reserved: [0; 5] }
    }

    pub(crate) fn score(&self) -> i32 {
        self.score.into()
    }

    /// Whether this is a board with two kings and at most 32 men.
    pub(crate) fn is_valid(&self) -> bool {
        let count = self.piece_count();
        if !(2..=32).contains(&count) {
            return false;
        }
        let codes = u128::from_le_bytes(self.pieces);
        let above_eleven = codes & (codes << 1) & (NIBBLES * 8);
        let kings = [Piece::WhiteKing, Piece::BlackKing].map(|king| self.slots_of(king));
        above_eleven == 0 && kings.iter().all(|slots| slots.is_power_of_two() && slots.ilog2() / 4 < count)
    }

    /// The low bit of each four that name `piece`.
    #[inline(always)]
    fn slots_of(&self, piece: Piece) -> u128 {
        let unlike = u128::from_le_bytes(self.pieces) ^ (NIBBLES * piece.index() as u128);
        !(unlike | unlike >> 1 | unlike >> 2 | unlike >> 3) & NIBBLES
    }

    pub(crate) fn piece_count(&self) -> u32 {
        self.occupied.count_ones()
    }

    /// The pieces of a record that `is_valid`.
    #[inline(always)]
    pub(crate) fn pieces(&self) -> impl Iterator<Item = (Piece, Square)> {
        let mut codes = u128::from_le_bytes(self.pieces);
        Bitboard(self.occupied).into_iter().map(move |square| {
            let code = codes as usize & 15;
            codes >>= 4;
            (Piece::ALL[code.min(11)], square)
        })
    }

    /// The squares of the white and the black king.
    #[inline(always)]
    pub(crate) fn kings(&self) -> [Square; 2] {
        // A slot for every piece spares the loop a branch.
        let mut last_seen = [Square::at(0, 0); 12];
        for (piece, square) in self.pieces() {
            last_seen[piece.index()] = square;
        }
        Color::ALL.map(|color| last_seen[Piece::WhiteKing.index() + color.index()])
    }
}
