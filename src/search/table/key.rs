//! A position's key in the table, which also holds all else that its score depends on.

use crate::board::{Position, zobrist};
use crate::rules::KeyHistory;

/// From this fifty-move count on, a search soon meets the limit, so each count has its own entries.
const EXACT_CLOCK: u32 = 80;

/// What shapes the scores of one search besides the position. Searches that differ in it share no entries, so
/// a saved table never applies one game's draws to another.
#[derive(Clone, Copy, Default)]
pub(crate) struct Context {
    contempt: u64,
    /// The same with the positions that the game has repeated, each of which is a draw if it recurs.
    repetitions: u64,
}

impl Context {
    pub(crate) fn new(history: &KeyHistory, white_contempt: i32) -> Self {
        let salt = |fact: u64| if fact == 0 { 0 } else { zobrist::random(!fact) };
        let contempt = salt(i64::from(white_contempt).cast_unsigned() << 32);
        Self { contempt, repetitions: contempt ^ salt(history.repetitions_key()) }
    }

    #[inline(always)]
    pub(crate) fn key(&self, position: &Position, ply: usize) -> u64 {
        self.key_of(position.key(), position.halfmove_clock(), ply)
    }

    #[inline(always)]
    pub(crate) fn key_of(&self, position_key: u64, halfmove_clock: u32, ply: usize) -> u64 {
        // A position is worth less as the fifty-move count runs out, so far-apart counts do not share an entry.
        let clock =
            if halfmove_clock < EXACT_CLOCK { halfmove_clock.saturating_sub(8) / 8 } else { halfmove_clock };
        // After a capture or a pawn move, no position of the game can recur.
        let salt = if halfmove_clock as usize >= ply { self.repetitions } else { self.contempt };
        position_key ^ u64::from(clock).wrapping_mul(zobrist::TURN.rotate_left(7) | 1) ^ salt
    }
}
