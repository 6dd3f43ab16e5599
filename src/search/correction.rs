//! Correction histories: by how much the search has differed from the evaluation in similar positions.

use bytemuck::Zeroable;

use super::history::{ByArrival, Tally};
use super::params;
use super::stack::{Arrival, Stack};
use crate::board::Position;
use crate::cpu::prefetch;

const LIMIT: i32 = 1024;
const SLOTS: usize = 1 << 14;

/// The innermost index is the side to move.
type ByKey = [[Tally<LIMIT>; 2]; SLOTS];

#[derive(Zeroable)]
pub(super) struct Corrections {
    pawns: ByKey,
    /// By each side's other pieces.
    non_pawns: [ByKey; 2],
    /// By an earlier move of the side to move, and the opponent's last.
    moves: [ByArrival<LIMIT>; Arrival::COUNT],
    /// By the squares on which the side to move has men under attack.
    threats: ByKey,
}

impl Corrections {
    #[inline(always)]
    pub(super) fn get(&self, position: &Position, stack: &Stack, ply: usize) -> i32 {
        let [pawns, white, black, recent, older, threats] = self.tallies(position, stack, ply);
        (params::correction_pawns() * pawns.get()
            + params::correction_non_pawns() * (white.get() + black.get())
            + params::correction_moves() * (recent.get() + older.get())
            + params::correction_threats() * threats.get())
            / LIMIT
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, position: &Position, stack: &Stack, ply: usize) {
        self.tallies(position, stack, ply).into_iter().for_each(prefetch);
    }

    #[inline(always)]
    fn tallies(&self, position: &Position, stack: &Stack, ply: usize) -> [&Tally<LIMIT>; 6] {
        let (keys, turn) = (position.keys(), position.turn().index());
        let arrival = |plies| stack.before(ply, plies).arrival.index();
        [
            &self.pawns[keys.pawns as usize % SLOTS][turn],
            &self.non_pawns[0][keys.non_pawns[0] as usize % SLOTS][turn],
            &self.non_pawns[1][keys.non_pawns[1] as usize % SLOTS][turn],
            &self.moves[arrival(2)][arrival(1)],
            &self.moves[arrival(4)][arrival(1)],
            &self.threats[threats_slot(position)][turn],
        ]
    }

    /// Learns that a search to `depth` scored the position higher than expected by `error`.
    #[inline(always)]
    pub(super) fn learn(&mut self, position: &Position, stack: &Stack, ply: usize, depth: i32, error: i32) {
        let weight = 2 + depth / 2;
        let most = params::correction_most();
        let bonus = (error * weight * params::correction_rate() / 1024).clamp(-most, most);
        let (keys, turn) = (position.keys(), position.turn().index());
        self.pawns[keys.pawns as usize % SLOTS][turn].add(bonus);
        self.threats[threats_slot(position)][turn].add(bonus);
        for (table, key) in self.non_pawns.iter_mut().zip(keys.non_pawns) {
            table[key as usize % SLOTS][turn].add(bonus);
        }
        let last = stack.before(ply, 1).arrival;
        for earlier in [stack.before(ply, 2).arrival, stack.before(ply, 4).arrival] {
            if last != Arrival::NONE && earlier != Arrival::NONE {
                self.moves[earlier.index()][last.index()].add(bonus);
            }
        }
    }
}

#[inline(always)]
fn threats_slot(position: &Position) -> usize {
    let attacked = position.threats() & position.side(position.turn());
    (attacked.0.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOTS.ilog2())) as usize
}
