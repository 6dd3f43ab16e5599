//! What each ply of the current line leaves for the plies around it.

use std::ops::{Index, IndexMut};

use super::params;
use super::score::{MAX_PLY, NONE};
use crate::board::{Bitboard, Move, Piece, Position};

/// A piece and the square that it goes to, as one number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Arrival(u16);

impl Arrival {
    /// No white pawn goes to a1, so that number is free to stand for no move.
    pub(super) const NONE: Self = Self(0);
    pub(super) const COUNT: usize = Piece::ALL.len() * 64;

    #[inline(always)]
    pub(super) fn new(position: &Position, mv: Move) -> Self {
        Self((position.mover(mv).index() * 64 + mv.to().index()) as u16)
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// The move being searched; `None` for a null move, and before the root.
    pub(super) mv: Option<Move>,
    pub(super) arrival: Arrival,
    /// Selects the continuation history for replies to that move.
    pub(super) continuation: u16,
    /// The opponent's attacks, and the pawns' key: the context in which the move was chosen.
    pub(super) threats: Bitboard,
    pub(super) pawn_key: u64,
    /// The static evaluation; `NONE` in check.
    pub(super) evaluation: i32,
    /// During a late move's first search: its odds, and whether they have cost it depth.
    pub(super) odds: i32,
    pub(super) is_reduced: bool,
    /// How many nodes at this ply have failed high since their grandparent began.
    pub(super) cutoffs: i32,
    /// The quiet move that was last best at this ply, in that time.
    pub(super) killer: Option<Move>,
    pub(super) was_pv: bool,
}

impl Frame {
    const EMPTY: Self = Self {
        mv: None,
        arrival: Arrival::NONE,
        continuation: 0,
        threats: Bitboard::EMPTY,
        pawn_key: 0,
        evaluation: NONE,
        odds: 0,
        is_reduced: false,
        cutoffs: 0,
        killer: None,
        was_pv: false,
    };

    #[inline(always)]
    pub(super) fn note_move(&mut self, position: &Position, mv: Move) {
        self.mv = Some(mv);
        self.arrival = Arrival::new(position, mv);
        self.continuation = self.arrival.0 + u16::from(mv.is_noisy()) * Arrival::COUNT as u16;
        self.threats = position.threats();
        self.pawn_key = position.keys().pawns;
    }

    #[inline(always)]
    pub(super) fn note_pass(&mut self) {
        (self.mv, self.arrival, self.continuation) = (None, Arrival::NONE, 0);
    }

    #[inline(always)]
    pub(super) fn quiet_move(&self) -> Option<Move> {
        self.mv.filter(|mv| !mv.is_noisy())
    }

    /// What the move did for its side, given the opponent's evaluation after it.
    #[inline(always)]
    pub(super) fn gain(&self, reply_evaluation: i32) -> Option<i32> {
        // Having the move is worth something, so even a good move would seem to lose a little.
        (self.evaluation != NONE).then(|| params::tempo() - reply_evaluation - self.evaluation)
    }
}

const FRAMES: usize = 256;
const _: () = assert!(MAX_PLY + 2 + 7 < FRAMES);

/// Indices wrap around, so looking back from near the root finds empty frames and needs no check.
pub(super) struct Stack([Frame; FRAMES]);

impl Stack {
    pub(super) fn new() -> Self {
        Self([Frame::EMPTY; FRAMES])
    }

    #[inline(always)]
    pub(super) fn before(&self, ply: usize, plies: usize) -> &Frame {
        &self[ply.wrapping_sub(plies)]
    }
}

impl Index<usize> for Stack {
    type Output = Frame;

    #[inline(always)]
    fn index(&self, ply: usize) -> &Frame {
        &self.0[ply % FRAMES]
    }
}

impl IndexMut<usize> for Stack {
    #[inline(always)]
    fn index_mut(&mut self, ply: usize) -> &mut Frame {
        &mut self.0[ply % FRAMES]
    }
}
