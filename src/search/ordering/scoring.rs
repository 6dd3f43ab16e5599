//! Ordering scores: how good each move is likely to be, before it is searched.

use super::history::{Histories, QuietTables};
use super::tactics::Tactics;
use crate::board::{MOVE_SLOTS, Move, MoveBuffer, Position, Wanted};
use crate::eval::simd::lanes;
use crate::search::params;
use crate::search::tree::stack::PieceTo;

/// The sort keys that are compared at once.
const BLOCK: usize = 16;
const NO_MOVE: i32 = i32::MIN;

/// Moves that come out best first.
pub(crate) struct Queue {
    moves: MoveBuffer,
    /// For each move not yet taken, its score above its index.
    keys: [[i32; BLOCK]; MOVE_SLOTS / BLOCK],
    left: usize,
}

impl Default for Queue {
    fn default() -> Self {
        Self { moves: MoveBuffer::EMPTY, keys: [[NO_MOVE; _]; _], left: 0 }
    }
}

impl Queue {
    /// Most nodes want only a few moves, so a vector pass for each beats sorting.
    #[inline(always)]
    pub(crate) fn pop_best(&mut self) -> Option<(Move, i32)> {
        self.left = self.left.checked_sub(1)?;
        let mut highest = self.keys[0];
        for block in &self.keys[1..self.moves.len().div_ceil(BLOCK)] {
            // Hiding the block keeps the compiler from vectorising across blocks, which is much slower.
            let block = std::hint::black_box(block);
            highest = lanes(|i| highest[i].max(block[i]));
        }
        let best = highest.into_iter().fold(NO_MOVE, i32::max);
        let index = best as usize % MOVE_SLOTS;
        let block = &mut self.keys[index / BLOCK];
        *block = lanes(|i| if block[i] == best { NO_MOVE } else { block[i] });
        Some((self.moves.get(index), best >> MOVE_SLOTS.ilog2()))
    }

    /// Most valuable victim first (MVV), plus the capture history.
    #[inline(always)]
    pub(crate) fn fill_with_noisy(&mut self, position: &Position, histories: &Histories) {
        self.moves.fill(position, Wanted::Noisy);
        self.score_each(
            #[inline(always)]
            |mv| params::order_victim() * position.gain(mv) + histories.noisy(position, mv),
        );
    }

    #[inline(always)]
    pub(crate) fn fill_with_quiet(&mut self, position: &Position, tables: &QuietTables) {
        self.moves.fill(position, Wanted::Quiet);
        let tactics = Tactics::new(position);
        self.score_each(
            #[inline(always)]
            |mv| {
                let (role, piece_to) = (position.mover(mv).role(), PieceTo::new(position, mv).index());
                let after = |n: usize| tables.continuations[n][piece_to].get();
                let butterfly = tables.butterfly(mv);
                let merit = params::order_butterfly() * butterfly.history.get()
                    + params::order_gain() * i32::from(butterfly.gain)
                    + params::order_piece_to() * tables.piece_to_history[piece_to].get()
                    + params::order_pawns() * tables.pawn[piece_to].get()
                    + params::order_countermove() * after(0)
                    + params::order_follow_up() * after(1)
                    + params::order_older() * (after(2) + after(3));
                merit / 16
                    + i32::from(Some(mv) == tables.killer) * params::order_killer()
                    + tactics.bonus(role, mv)
            },
        );
    }

    #[inline(always)]
    fn score_each(&mut self, score: impl Fn(Move) -> i32) {
        self.left = self.moves.len();
        self.keys[self.left / BLOCK] = [NO_MOVE; BLOCK];
        for (index, key) in self.keys.as_flattened_mut()[..self.left].iter_mut().enumerate() {
            *key = score(self.moves.get(index)) * MOVE_SLOTS as i32 + index as i32;
        }
    }
}
