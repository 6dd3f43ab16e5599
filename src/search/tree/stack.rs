//! The search stack: what each ply of the current line leaves for the plies around it.

use std::ops::{Index, IndexMut};

use crate::board::{Bitboard, Move, Piece, Position};
use crate::search::params;
use crate::search::score::{MAX_PLY, NONE};

/// A piece and the square that it goes to, as one number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct PieceTo(u16);

impl PieceTo {
    /// No white pawn goes to a1, so that number is free to stand for no move.
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const COUNT: usize = Piece::ALL.len() * 64;

    #[inline(always)]
    pub(crate) fn new(position: &Position, mv: Move) -> Self {
        Self((position.mover(mv).index() * 64 + mv.to().index()) as u16)
    }

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Frame {
    /// The move being searched; `None` for a null move, and before the root.
    pub(crate) mv: Option<Move>,
    pub(crate) piece_to: PieceTo,
    /// Its place in the move loop, from 1.
    pub(crate) move_count: i32,
    /// Selects the continuation history for replies to that move.
    pub(crate) continuation: u16,
    /// The opponent's attacks, and the pawns' key: the context in which the move was chosen.
    pub(crate) threats: Bitboard,
    pub(crate) pawn_key: u64,
    /// The static evaluation; `NONE` in check.
    pub(crate) static_eval: i32,
    /// During a late move's first search: its log-odds, and whether it is reduced.
    pub(crate) log_odds: i32,
    pub(crate) is_reduced: bool,
    /// The cutoff count: how many nodes at this ply have failed high since their grandparent began.
    pub(crate) cutoffs: i32,
    /// The killer move: the quiet move that was last best at this ply, in that time.
    pub(crate) killer: Option<Move>,
    pub(crate) was_pv: bool,
}

impl Frame {
    const EMPTY: Self = Self {
        mv: None,
        piece_to: PieceTo::NONE,
        move_count: 0,
        continuation: 0,
        threats: Bitboard::EMPTY,
        pawn_key: 0,
        static_eval: NONE,
        log_odds: 0,
        is_reduced: false,
        cutoffs: 0,
        killer: None,
        was_pv: false,
    };

    #[inline(always)]
    pub(crate) fn note_move(&mut self, position: &Position, mv: Move) {
        self.mv = Some(mv);
        self.piece_to = PieceTo::new(position, mv);
        self.continuation = self.piece_to.0 + u16::from(mv.is_noisy()) * PieceTo::COUNT as u16;
        self.threats = position.threats();
        self.pawn_key = position.keys().pawns;
    }

    #[inline(always)]
    pub(crate) fn note_null_move(&mut self) {
        (self.mv, self.piece_to, self.continuation) = (None, PieceTo::NONE, 0);
    }

    #[inline(always)]
    pub(crate) fn quiet_move(&self) -> Option<Move> {
        self.mv.filter(|mv| !mv.is_noisy())
    }

    /// What the move did for its side, given the opponent's evaluation after it.
    #[inline(always)]
    pub(crate) fn gain(&self, reply_evaluation: i32) -> Option<i32> {
        // Having the move is worth something, so even a good move would seem to lose a little.
        (self.static_eval != NONE).then(|| params::tempo() - reply_evaluation - self.static_eval)
    }
}

const FRAMES: usize = 256;
const _: () = assert!(MAX_PLY + 2 + 7 < FRAMES);

/// Indices wrap around, so looking back from near the root finds empty frames and needs no check.
pub(crate) struct Stack([Frame; FRAMES]);

impl Stack {
    pub(crate) fn new() -> Self {
        Self([Frame::EMPTY; FRAMES])
    }

    #[inline(always)]
    pub(crate) fn before(&self, ply: usize, plies: usize) -> &Frame {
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
