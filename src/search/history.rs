//! Histories: how well each move has done lately, in each of several contexts.

use bytemuck::{Pod, Zeroable, must_cast, must_cast_slice_mut};

use super::params;
use super::stack::{Arrival, Frame, Stack};
use crate::board::{Bitboard, Color, Move, Piece, Position, Role};
use crate::cpu::prefetch;

/// A running score that stays within `LIMIT` either way.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Tally<const LIMIT: i32>(i16);

impl<const LIMIT: i32> Tally<LIMIT> {
    #[inline(always)]
    pub(super) fn get(self) -> i32 {
        self.0.into()
    }

    /// The nearer the limit, the less a bonus adds, so old news fades.
    #[inline(always)]
    pub(super) fn add(&mut self, bonus: i32) {
        let bonus = bonus.clamp(-LIMIT, LIMIT);
        self.0 = (self.get() + bonus - self.get() * bonus.abs() / LIMIT) as i16;
    }
}

pub(super) type ByArrival<const LIMIT: i32> = [Tally<LIMIT>; Arrival::COUNT];

const PAWN_SLOTS: usize = 512;
/// How many plies back the earlier move of a continuation lies, and its share of a bonus in 16ths.
pub(super) const CONTINUATIONS: [(usize, i32); 4] = [(1, 16), (2, 12), (4, 8), (6, 7)];

/// What is known of a quiet move from one square to another.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(4))]
pub(super) struct Reputation {
    pub(super) history: Tally<8192>,
    /// A running mean of what it has added to the evaluation, in 16ths.
    pub(super) gain: i16,
}

#[derive(Zeroable)]
pub(super) struct Histories {
    /// By side, by whether origin and target are attacked, and by those squares.
    quiet: [[[Reputation; 4096]; 4]; 2],
    /// Quiet moves, whatever the position. This is the first to learn of a move.
    anywhere: ByArrival<8192>,
    /// Quiet moves, by pawn structure.
    pawn: [ByArrival<8192>; PAWN_SLOTS],
    /// Quiet moves, by an earlier move.
    continuation: [ByArrival<30_000>; 2 * Arrival::COUNT],
    /// Noisy moves, by what they take.
    noisy: [ByArrival<10_240>; 6],
}

/// The histories' tables for quiet moves in one position.
pub(super) struct QuietTables<'a> {
    quiet: &'a [[Reputation; 4096]; 4],
    threats: Bitboard,
    pub(super) killer: Option<Move>,
    pub(super) anywhere: &'a ByArrival<8192>,
    pub(super) pawn: &'a ByArrival<8192>,
    pub(super) continuations: [&'a ByArrival<30_000>; CONTINUATIONS.len()],
}

impl QuietTables<'_> {
    #[inline(always)]
    pub(super) fn plain(&self, mv: Move) -> Reputation {
        self.quiet[threat_index(self.threats, mv)][mv.squares_index()]
    }

    /// Sends for the tables that the nodes just before this one are least likely to have used.
    #[inline(always)]
    pub(super) fn prefetch(&self, side: Color) {
        for role in Role::ALL {
            let first = Piece::new(side, role).index() * 64;
            for cache_line in [first, first + 32] {
                prefetch(&self.continuations[0][cache_line]);
                prefetch(&self.pawn[cache_line]);
            }
        }
    }
}

impl Histories {
    /// A move's squares say little once the position has changed.
    pub(super) fn fade(&mut self) {
        // Writing whole words lets the loop vectorise, which matters to a run of tiny searches.
        for word in must_cast_slice_mut::<_, u32>(self.quiet.as_flattened_mut()) {
            let Reputation { history, gain } = must_cast(*word);
            *word = must_cast(Reputation { history: Tally((history.get() * 3 / 4) as i16), gain });
        }
    }

    #[inline(always)]
    pub(super) fn quiet_tables(&self, position: &Position, stack: &Stack, ply: usize) -> QuietTables<'_> {
        let continuation =
            |n: usize| &self.continuation[usize::from(stack.before(ply, CONTINUATIONS[n].0).continuation)];
        QuietTables {
            quiet: &self.quiet[position.turn().index()],
            threats: position.threats(),
            killer: stack[ply].killer,
            anywhere: &self.anywhere,
            pawn: &self.pawn[position.keys().pawns as usize % PAWN_SLOTS],
            continuations: [continuation(0), continuation(1), continuation(2), continuation(3)],
        }
    }

    #[inline(always)]
    pub(super) fn noisy(&self, position: &Position, mv: Move) -> i32 {
        self.noisy[victim_index(position, mv)][Arrival::new(position, mv).index()].get()
    }

    #[inline(always)]
    pub(super) fn reward_noisy(&mut self, position: &Position, mv: Move, bonus: i32) {
        self.noisy[victim_index(position, mv)][Arrival::new(position, mv).index()].add(bonus);
    }

    #[inline(always)]
    pub(super) fn reward_quiet(
        &mut self,
        position: &Position,
        stack: &Stack,
        ply: usize,
        mv: Move,
        bonus: i32,
    ) {
        let arrival = Arrival::new(position, mv);
        self.quiet[position.turn().index()][threat_index(position.threats(), mv)][mv.squares_index()]
            .history
            .add(bonus);
        self.pawn[position.keys().pawns as usize % PAWN_SLOTS][arrival.index()]
            .add(bonus * params::pawn_share() / 16);
        self.anywhere[arrival.index()].add(bonus * params::anywhere_share() / 16);
        self.reward_continuations(stack, ply, arrival, bonus);
    }

    /// Rewards the quiet move that `side` is searching in `frame`, apart from its continuations.
    #[inline(always)]
    pub(super) fn reward_earlier(&mut self, side: Color, frame: &Frame, mv: Move, bonus: i32) {
        self.quiet[side.index()][threat_index(frame.threats, mv)][mv.squares_index()].history.add(bonus);
        self.pawn[frame.pawn_key as usize % PAWN_SLOTS][frame.arrival.index()].add(bonus);
    }

    /// Notes what that move has added to the evaluation.
    #[inline(always)]
    pub(super) fn note_gain(&mut self, side: Color, frame: &Frame, mv: Move, gain: i32) {
        const MOST: i32 = 400;
        let mean = &mut self.quiet[side.index()][threat_index(frame.threats, mv)][mv.squares_index()].gain;
        *mean += ((16 * gain.clamp(-MOST, MOST) - i32::from(*mean)) * params::gain_rate() / 64) as i16;
    }

    #[inline(always)]
    pub(super) fn reward_continuations(&mut self, stack: &Stack, ply: usize, arrival: Arrival, bonus: i32) {
        for (plies, share) in CONTINUATIONS {
            let earlier = stack.before(ply, plies);
            if earlier.mv.is_some() {
                self.continuation[usize::from(earlier.continuation)][arrival.index()].add(bonus * share / 16);
            }
        }
    }
}

#[inline(always)]
fn threat_index(threats: Bitboard, mv: Move) -> usize {
    usize::from(threats.contains(mv.from())) * 2 + usize::from(threats.contains(mv.to()))
}

/// No king is ever taken, so its place serves for moves that take nothing.
#[inline(always)]
fn victim_index(position: &Position, mv: Move) -> usize {
    position.piece_at(mv.to()).map_or(Role::King, |piece| piece.role()).index()
}
