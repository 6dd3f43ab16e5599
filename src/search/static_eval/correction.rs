//! Correction histories: by how much the search has differed from the evaluation in similar positions.
//!
//! Threads share them without locks. A race only loses an update.

use std::sync::atomic::AtomicI16;
use std::sync::atomic::Ordering::Relaxed;

use bytemuck::Zeroable;

use crate::board::Position;
use crate::cpu::prefetch;
use crate::search::ordering::history::with_gravity;
use crate::search::params;
use crate::search::tree::stack::{PieceTo, Stack};

const LIMIT: i32 = 1024;
const SLOTS: usize = 1 << 14;

#[derive(Zeroable)]
struct Correction(AtomicI16);

impl Correction {
    #[inline(always)]
    fn get(&self) -> i32 {
        self.0.load(Relaxed).into()
    }

    #[inline(always)]
    fn add(&self, bonus: i32) {
        self.0.store(with_gravity::<LIMIT>(self.get(), bonus), Relaxed);
    }
}

/// The innermost index is the side to move.
type ByKey = [[Correction; 2]; SLOTS];

#[derive(Zeroable)]
pub(crate) struct Corrections {
    pawns: ByKey,
    /// By each side's other pieces.
    non_pawns: [ByKey; 2],
    /// By an earlier move of the side to move, and the opponent's last.
    moves: [[Correction; PieceTo::COUNT]; PieceTo::COUNT],
    /// By the squares on which the side to move has men under attack.
    threats: ByKey,
}

impl Corrections {
    pub(crate) fn clear(&self) {
        let Self { pawns, non_pawns: [white, black], moves, threats } = self;
        let by_key = [pawns, white, black, threats].map(|table| table.as_flattened());
        for table in by_key.into_iter().chain([moves.as_flattened()]) {
            table.iter().for_each(|entry| entry.0.store(0, Relaxed));
        }
    }

    #[inline(always)]
    pub(crate) fn get(&self, position: &Position, stack: &Stack, ply: usize) -> i32 {
        let [pawns, white, black, recent, older, threats] = self.entries(position, stack, ply);
        (params::correction_pawns() * pawns.get()
            + params::correction_non_pawns() * (white.get() + black.get())
            + params::correction_moves() * (recent.get() + older.get())
            + params::correction_threats() * threats.get())
            / LIMIT
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, position: &Position, stack: &Stack, ply: usize) {
        self.entries(position, stack, ply).into_iter().for_each(prefetch);
    }

    #[inline(always)]
    fn entries(&self, position: &Position, stack: &Stack, ply: usize) -> [&Correction; 6] {
        let (keys, turn) = (position.keys(), position.turn().index());
        let piece_to = |plies| stack.before(ply, plies).piece_to.index();
        [
            &self.pawns[keys.pawns as usize % SLOTS][turn],
            &self.non_pawns[0][keys.non_pawns[0] as usize % SLOTS][turn],
            &self.non_pawns[1][keys.non_pawns[1] as usize % SLOTS][turn],
            &self.moves[piece_to(2)][piece_to(1)],
            &self.moves[piece_to(4)][piece_to(1)],
            &self.threats[threats_slot(position)][turn],
        ]
    }

    /// Learns that a search to `depth` scored the position higher than expected by `error`.
    #[inline(always)]
    pub(crate) fn learn(&self, position: &Position, stack: &Stack, ply: usize, depth: i32, error: i32) {
        let weight = 2 + depth * 2 / 3;
        let most = params::correction_most();
        let bonus = (error * weight * params::correction_rate() / 1024).clamp(-most, most);
        let [pawns, white, black, recent, older, threats] = self.entries(position, stack, ply);
        for entry in [pawns, white, black, threats] {
            entry.add(bonus);
        }
        let has_move = |plies| stack.before(ply, plies).piece_to != PieceTo::NONE;
        for (entry, plies) in [(recent, 2), (older, 4)] {
            if has_move(1) && has_move(plies) {
                entry.add(bonus);
            }
        }
    }
}

#[inline(always)]
fn threats_slot(position: &Position) -> usize {
    let attacked = position.threats() & position.side(position.turn());
    (attacked.0.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOTS.ilog2())) as usize
}
