//! Ordering scores: how good each move is likely to be, before it is searched.

use super::history::{Histories, QuietTables};
use super::tactics::{Mover, Tactics};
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
    /// For each move, its score above its index.
    keys: [[i32; BLOCK]; MOVE_SLOTS / BLOCK],
    /// The key of the move that comes out next. It is found one move early, so that its table entry can be prefetched.
    head: i32,
}

impl Default for Queue {
    fn default() -> Self {
        Self { moves: MoveBuffer::EMPTY, keys: [[NO_MOVE; _]; _], head: NO_MOVE }
    }
}

impl Queue {
    #[inline(always)]
    pub(crate) fn peek(&self) -> Option<Move> {
        (self.head != NO_MOVE).then(|| self.moves.get(self.head as usize % MOVE_SLOTS))
    }

    #[inline(always)]
    pub(crate) fn pop_best(&mut self) -> Option<(Move, i32)> {
        let best = (self.peek()?, self.head >> MOVE_SLOTS.ilog2());
        // Most nodes want only a few moves, so a vector pass for each beats sorting.
        let (taken, mut highest) = (self.head, [NO_MOVE; BLOCK]);
        for block in &self.keys[..self.moves.len().div_ceil(BLOCK)] {
            // Hiding the block keeps the compiler from vectorising across blocks, which is much slower.
            let block = std::hint::black_box(block);
            highest = lanes(|i| highest[i].max(if block[i] < taken { block[i] } else { NO_MOVE }));
        }
        self.head = highest.into_iter().fold(NO_MOVE, i32::max);
        Some(best)
    }

    /// Most valuable victim first (MVV), plus the capture history.
    #[inline(always)]
    pub(crate) fn fill_with_noisy(&mut self, position: &Position, histories: &Histories) {
        self.moves.fill(position, Wanted::Noisy);
        let (count, mut head) = (self.moves.len(), NO_MOVE);
        self.keys[count / BLOCK] = [NO_MOVE; BLOCK];
        for (index, slot) in self.keys.as_flattened_mut()[..count].iter_mut().enumerate() {
            let mv = self.moves.get(index);
            *slot = key(params::order_victim() * position.gain(mv) + histories.noisy(position, mv), index);
            head = head.max(*slot);
        }
        self.head = head;
    }

    /// The look-ups are made move by move, and the arithmetic a block at a time.
    #[inline(always)]
    pub(crate) fn fill_with_quiet(&mut self, position: &Position, tables: &QuietTables) {
        self.moves.fill(position, Wanted::Quiet);
        let (tactics, count) = (Tactics::new(position), self.moves.len());
        let (mut highest, killer) = ([NO_MOVE; BLOCK], tables.killer.map_or(0, Move::bits));
        for block in 0..count.div_ceil(BLOCK) {
            // The remainder spares the bounds checks.
            let first = block % (MOVE_SLOTS / BLOCK) * BLOCK;
            let (moves, keys) = (self.moves.block::<BLOCK>(first), &mut self.keys[first / BLOCK]);
            let mut movers = [Mover::default(); BLOCK];
            for lane in 0..(count - first).min(BLOCK) {
                let mv = moves[lane];
                keys[lane] = merit(tables, mv, PieceTo::new(position, mv).index());
                movers[lane] = tactics.mover(position.mover(mv).role(), mv.to());
            }
            for lane in 0..BLOCK {
                let mv = moves[lane];
                let score = keys[lane] / 16
                    + i32::from(mv.bits() == killer) * params::order_killer()
                    + tactics.bonus(movers[lane], mv);
                keys[lane] =
                    if ((first + lane) as u32) < count as u32 { key(score, first + lane) } else { NO_MOVE };
                highest[lane] = highest[lane].max(keys[lane]);
            }
            // As in `pop_best`.
            std::hint::black_box(keys);
        }
        self.head = highest.into_iter().fold(NO_MOVE, i32::max);
    }
}

/// No two keys are equal, so the next best is the highest below the last.
#[inline(always)]
fn key(score: i32, index: usize) -> i32 {
    score << MOVE_SLOTS.ilog2() | index as i32
}

/// What the histories say of a quiet move, in 16ths.
#[inline(always)]
fn merit(tables: &QuietTables, mv: Move, piece_to: usize) -> i32 {
    let after = |n: usize| tables.continuations[n][piece_to].get();
    let butterfly = tables.butterfly(mv);
    params::order_butterfly() * butterfly.history.get()
        + params::order_gain() * i32::from(butterfly.gain)
        + params::order_piece_to() * tables.piece_to_history[piece_to].get()
        + params::order_pawns() * tables.pawn[piece_to].get()
        + params::order_countermove() * after(0)
        + params::order_follow_up() * after(1)
        + params::order_older() * (after(2) + after(3))
}
