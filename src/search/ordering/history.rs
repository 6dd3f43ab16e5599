//! Histories: how well each move has done lately, in each of several contexts.

use bytemuck::{Pod, Zeroable, must_cast, must_cast_slice_mut};

use crate::board::{Bitboard, Color, Move, Piece, Position, Role};
use crate::cpu::prefetch;
use crate::search::params;
use crate::search::tree::stack::{Frame, PieceTo, Stack};

/// A running score that stays within `LIMIT` either way.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct HistoryEntry<const LIMIT: i32>(i16);

impl<const LIMIT: i32> HistoryEntry<LIMIT> {
    #[inline(always)]
    pub(crate) fn get(self) -> i32 {
        self.0.into()
    }

    #[inline(always)]
    fn add(&mut self, bonus: i32) {
        self.0 = with_gravity::<LIMIT>(self.get(), bonus);
    }
}

/// History gravity: the nearer the limit, the less a bonus adds, so old results fade.
#[inline(always)]
pub(crate) fn with_gravity<const LIMIT: i32>(score: i32, bonus: i32) -> i16 {
    let bonus = bonus.clamp(-LIMIT, LIMIT);
    (score + bonus - score * bonus.abs() / LIMIT) as i16
}

type PieceToHistory<const LIMIT: i32> = [HistoryEntry<LIMIT>; PieceTo::COUNT];

const PAWN_SLOTS: usize = 512;
/// How many plies back the earlier move of a continuation lies, and its share of a bonus in 16ths.
pub(crate) const CONTINUATIONS: [(usize, i32); 4] = [(1, 16), (2, 12), (4, 8), (6, 7)];

/// What is known of a quiet move from one square to another.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(4))]
pub(crate) struct ButterflyEntry {
    pub(crate) history: HistoryEntry<8192>,
    /// A running mean of what it has added to the evaluation, in 16ths.
    pub(crate) gain: i16,
}

#[derive(Zeroable)]
pub(crate) struct Histories {
    /// Butterfly history: by side, by whether origin and target are attacked, and by those squares.
    quiet: [[[ButterflyEntry; 4096]; 4]; 2],
    /// Piece-to history: quiet moves, whatever the position. It learns fastest, having the fewest entries.
    piece_to_history: PieceToHistory<8192>,
    /// Pawn history: quiet moves, by pawn structure.
    pawn: [PieceToHistory<8192>; PAWN_SLOTS],
    /// Continuation history: quiet moves, by an earlier move. One ply back, it is the countermove history.
    continuation: [PieceToHistory<30_000>; 2 * PieceTo::COUNT],
    /// Capture history: noisy moves, by what they take.
    noisy: [PieceToHistory<10_240>; 6],
}

/// The histories' tables for quiet moves in one position.
pub(crate) struct QuietTables<'a> {
    quiet: &'a [[ButterflyEntry; 4096]; 4],
    threats: Bitboard,
    pub(crate) killer: Option<Move>,
    pub(crate) piece_to_history: &'a PieceToHistory<8192>,
    pub(crate) pawn: &'a PieceToHistory<8192>,
    pub(crate) continuations: [&'a PieceToHistory<30_000>; CONTINUATIONS.len()],
}

impl QuietTables<'_> {
    #[inline(always)]
    pub(crate) fn butterfly(&self, mv: Move) -> ButterflyEntry {
        self.quiet[threat_index(self.threats, mv)][mv.squares_index()]
    }

    /// Prefetches the tables that the nodes just before this one are least likely to have used.
    #[inline(always)]
    pub(crate) fn prefetch(&self, side: Color) {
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
    /// Ages the butterfly history between searches, as a move's squares say little once the position has changed.
    pub(crate) fn fade(&mut self) {
        // Writing whole words lets the loop vectorise, which matters to a run of tiny searches.
        for word in must_cast_slice_mut::<_, u32>(self.quiet.as_flattened_mut()) {
            let ButterflyEntry { history, gain } = must_cast(*word);
            *word = must_cast(ButterflyEntry { history: HistoryEntry((history.get() * 3 / 4) as i16), gain });
        }
    }

    #[inline(always)]
    pub(crate) fn quiet_tables(&self, position: &Position, stack: &Stack, ply: usize) -> QuietTables<'_> {
        let continuation =
            |n: usize| &self.continuation[usize::from(stack.before(ply, CONTINUATIONS[n].0).continuation)];
        QuietTables {
            quiet: &self.quiet[position.turn().index()],
            threats: position.threats(),
            killer: stack[ply].killer,
            piece_to_history: &self.piece_to_history,
            pawn: &self.pawn[position.keys().pawns as usize % PAWN_SLOTS],
            continuations: [continuation(0), continuation(1), continuation(2), continuation(3)],
        }
    }

    #[inline(always)]
    pub(crate) fn noisy(&self, position: &Position, mv: Move) -> i32 {
        self.noisy[victim_index(position, mv)][PieceTo::new(position, mv).index()].get()
    }

    #[inline(always)]
    pub(crate) fn reward_noisy(&mut self, position: &Position, mv: Move, bonus: i32) {
        self.noisy[victim_index(position, mv)][PieceTo::new(position, mv).index()].add(bonus);
    }

    #[inline(always)]
    pub(crate) fn reward_quiet(
        &mut self,
        position: &Position,
        stack: &Stack,
        ply: usize,
        mv: Move,
        bonus: i32,
    ) {
        let piece_to = PieceTo::new(position, mv);
        self.quiet[position.turn().index()][threat_index(position.threats(), mv)][mv.squares_index()]
            .history
            .add(bonus);
        self.pawn[position.keys().pawns as usize % PAWN_SLOTS][piece_to.index()]
            .add(bonus * params::pawn_share() / 16);
        self.piece_to_history[piece_to.index()].add(bonus * params::piece_to_share() / 16);
        self.reward_continuations(stack, ply, piece_to, bonus);
    }

    /// Rewards the quiet move that `side` is searching in `frame`, apart from its continuations.
    #[inline(always)]
    pub(crate) fn reward_earlier(&mut self, side: Color, frame: &Frame, mv: Move, bonus: i32) {
        self.quiet[side.index()][threat_index(frame.threats, mv)][mv.squares_index()].history.add(bonus);
        self.pawn[frame.pawn_key as usize % PAWN_SLOTS][frame.piece_to.index()].add(bonus);
    }

    /// Notes what that move has added to the evaluation.
    #[inline(always)]
    pub(crate) fn note_gain(&mut self, side: Color, frame: &Frame, mv: Move, gain: i32) {
        const MOST: i32 = 400;
        let mean = &mut self.quiet[side.index()][threat_index(frame.threats, mv)][mv.squares_index()].gain;
        *mean += ((16 * gain.clamp(-MOST, MOST) - i32::from(*mean)) * params::gain_rate() / 64) as i16;
    }

    #[inline(always)]
    pub(crate) fn reward_continuations(&mut self, stack: &Stack, ply: usize, piece_to: PieceTo, bonus: i32) {
        for (plies, share) in CONTINUATIONS {
            let earlier = stack.before(ply, plies);
            if earlier.mv.is_some() {
                self.continuation[usize::from(earlier.continuation)][piece_to.index()]
                    .add(bonus * share / 16);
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
