//! What a quiet move's squares say of it before any history does: whether it checks, saves, risks or threatens.

use crate::board::{Bitboard, Move, Piece, Position, Role, Square, attacks};
use crate::search::params;

/// A queen also stands for no attacker, as no piece is worth more; a bishop for either minor piece.
const TAKERS: [i32; 4] = [Role::Queen.value(), Role::Rook.value(), Role::Bishop.value(), Role::Pawn.value()];

/// The maps of one position. Those in arrays are by the mover's role.
pub(super) struct Tactics {
    checks: [Bitboard; 6],
    threatening: [Bitboard; 6],
    attacked: Bitboard,
    /// For each square, the two bits of its cheapest attacker's index in `TAKERS`.
    taker_bits: [Bitboard; 2],
}

impl Tactics {
    #[inline(always)]
    pub(super) fn new(position: &Position) -> Self {
        let them = !position.turn();
        // Attacks are symmetric, so a piece on the prey's square finds the squares that attack it.
        let threatening = |role: Role| {
            let mut squares = Bitboard::EMPTY;
            for prey in position.prey(role) {
                squares |= Piece::new(them, role).attacks(prey, position.occupied());
            }
            squares
        };
        let threatening = [
            attacks::pawns(them, position.prey(Role::Pawn)),
            attacks::knights(position.prey(Role::Knight)),
            threatening(Role::Bishop),
            threatening(Role::Rook),
            threatening(Role::Queen),
            Bitboard::EMPTY,
        ];
        let pawns = position.attacks_by(them, Role::Pawn);
        let minors = position.attacks_by(them, Role::Knight) | position.attacks_by(them, Role::Bishop);
        Self {
            checks: position.checking_squares(),
            threatening,
            attacked: position.threats(),
            taker_bits: [pawns | position.attacks_by(them, Role::Rook) & !minors, pawns | minors],
        }
    }

    /// The material at stake if a piece stands on `square`: what it is worth beyond its cheapest attacker.
    #[inline(always)]
    fn stake(&self, role: Role, square: Square) -> i32 {
        let [low, high] = self.taker_bits;
        (role.value() - TAKERS[usize::from(low.contains(square)) + 2 * usize::from(high.contains(square))])
            .max(0)
    }

    #[inline(always)]
    pub(super) fn bonus(&self, role: Role, mv: Move) -> i32 {
        let (to, is_attacked) = (mv.to(), self.attacked.contains(mv.to()));
        let (saved, risked) = (self.stake(role, mv.from()), self.stake(role, to));
        let check = if is_attacked { params::order_risky_check() } else { params::order_check() };
        params::order_saved() * saved - params::order_risked() * risked
            + i32::from(self.checks[role.index()].contains(to)) * check
            + i32::from(self.threatening[role.index()].contains(to) & !is_attacked) * params::order_threat()
    }
}
