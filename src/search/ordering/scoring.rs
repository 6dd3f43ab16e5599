//! Ordering scores: how good each move is likely to be, before it is searched.

use super::history::{Histories, QuietTables};
use crate::board::{Bitboard, MOVE_SLOTS, Move, MoveBuffer, Piece, Position, Role, Wanted, attacks};
use crate::eval::simd::lanes;
use crate::search::params;
use crate::search::tree::stack::PieceTo;

/// For moving a piece of each role out of a cheaper piece's attack; moving into one costs as much.
const ESCAPE_BONUS: [i32; 6] = [0, 15_000, 15_000, 25_000, 48_000, 0];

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
        let (checks, dangers) = (position.checking_squares(), attacks_by_cheaper_pieces(position));
        let (attacking, attacked) = (squares_to_attack_from(position), position.threats());
        self.score_each(
            #[inline(always)]
            |mv| {
                let (role, piece_to) =
                    (position.mover(mv).role().index(), PieceTo::new(position, mv).index());
                let after = |n: usize| tables.continuations[n][piece_to].get();
                let escapes =
                    i32::from(dangers[role].contains(mv.from())) - i32::from(dangers[role].contains(mv.to()));
                let butterfly = tables.butterfly(mv);
                let merit = params::order_butterfly() * butterfly.history.get()
                    + params::order_gain() * i32::from(butterfly.gain)
                    + params::order_piece_to() * tables.piece_to_history[piece_to].get()
                    + params::order_pawns() * tables.pawn[piece_to].get()
                    + params::order_countermove() * after(0)
                    + params::order_follow_up() * after(1)
                    + params::order_older() * (after(2) + after(3))
                    + params::order_escape() * escapes * ESCAPE_BONUS[role];
                let check = if attacked.contains(mv.to()) {
                    params::order_risky_check()
                } else {
                    params::order_check()
                };
                merit / 16
                    + i32::from(Some(mv) == tables.killer) * params::order_killer()
                    + i32::from(checks[role].contains(mv.to())) * check
                    + i32::from(attacking[role].contains(mv.to())) * params::order_attack()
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

/// For each role, the safe squares from which such a piece would attack the likeliest prey.
#[inline(always)]
fn squares_to_attack_from(position: &Position) -> [Bitboard; 6] {
    let (them, safe) = (!position.turn(), !position.threats());
    let (rooks, queens) = (position.pieces(them, Role::Rook), position.pieces(them, Role::Queen));
    let loose_bishops = position.pieces(them, Role::Bishop) & safe;
    let (mut for_bishops, mut for_rooks) = (Bitboard::EMPTY, Bitboard::EMPTY);
    for square in rooks {
        for_bishops |= Piece::new(them, Role::Bishop).attacks(square, position.occupied());
    }
    for square in queens {
        for_rooks |= Piece::new(them, Role::Rook).attacks(square, position.occupied());
    }
    let for_pawns = attacks::pawns(them, position.non_pawns(them));
    let for_knights = attacks::knights(rooks | queens | loose_bishops);
    [
        for_pawns & safe,
        for_knights & safe,
        for_bishops & safe,
        for_rooks & safe,
        Bitboard::EMPTY,
        Bitboard::EMPTY,
    ]
}

/// For each role, the squares where the side to move could lose such a piece for a cheaper one.
#[inline(always)]
fn attacks_by_cheaper_pieces(position: &Position) -> [Bitboard; 6] {
    let them = !position.turn();
    let pawns = position.attacks_by(them, Role::Pawn);
    let minors = pawns | position.attacks_by(them, Role::Knight) | position.attacks_by(them, Role::Bishop);
    let rooks = minors | position.attacks_by(them, Role::Rook);
    [Bitboard::EMPTY, pawns, pawns, minors, rooks, Bitboard::EMPTY]
}
