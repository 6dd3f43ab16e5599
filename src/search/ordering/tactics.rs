//! What a quiet move's squares say of it before any history does: whether it checks, saves, risks or threatens.

use crate::board::{Bitboard, Move, Piece, Position, Role, Square, attacks};
use crate::cpu::inlined;
use crate::search::params;

/// A moving piece's value, above two bits: whether it makes a threat, and whether it gives check.
#[derive(Clone, Copy, Default)]
pub(super) struct Mover(i32);

/// The maps of one position. Those in arrays are by the mover's role.
pub(super) struct Tactics {
    checks: [Bitboard; 6],
    threatening: [Bitboard; 6],
    attacked: Bitboard,
    by_rooks: Bitboard,
    by_minors: Bitboard,
    by_pawns: Bitboard,
}

impl Tactics {
    #[inline(always)]
    pub(super) fn new(position: &Position) -> Self {
        let them = !position.turn();
        // Attacks are symmetric, so a piece on the prey's square finds the squares that attack it.
        let threatening = inlined!(|role: Role| {
            let mut squares = Bitboard::EMPTY;
            for prey in position.prey(role) {
                squares |= Piece::new(them, role).attacks(prey, position.occupied());
            }
            squares
        });
        let threatening = [
            // On the last rank it is a pawn no longer.
            attacks::pawns(them, position.prey(Role::Pawn)) & !Bitboard::BACK_RANKS,
            attacks::knights(position.prey(Role::Knight)),
            threatening(Role::Bishop),
            threatening(Role::Rook),
            threatening(Role::Queen),
            Bitboard::EMPTY,
        ];
        Self {
            checks: position.checking_squares(),
            threatening,
            attacked: position.threats(),
            by_rooks: position.attacks_by(them, Role::Rook),
            by_minors: position.attacks_by(them, Role::Knight) | position.attacks_by(them, Role::Bishop),
            by_pawns: position.attacks_by(them, Role::Pawn),
        }
    }

    /// What depends on the mover's role. That takes look-ups, which `bonus` leaves out so that it vectorises.
    #[inline(always)]
    pub(super) fn mover(&self, role: Role, to: Square) -> Mover {
        let gives_check = i32::from(self.checks[role.index()].contains(to));
        let threatens = i32::from(self.threatening[role.index()].contains(to));
        Mover(role.value() * 4 + threatens * 2 + gives_check)
    }

    /// The material at stake if a piece stands on `square`: what it is worth beyond its cheapest attacker.
    #[inline(always)]
    fn stake(&self, value: i32, square: u32) -> i32 {
        let mut taker = Role::Queen.value();
        for (attacked, role) in
            [(self.by_rooks, Role::Rook), (self.by_minors, Role::Bishop), (self.by_pawns, Role::Pawn)]
        {
            taker = if has(attacked, square) { role.value() } else { taker };
        }
        (value - taker).max(0)
    }

    #[inline(always)]
    pub(super) fn bonus(&self, Mover(mover): Mover, mv: Move) -> i32 {
        let (value, threatens, gives_check) = (mover >> 2, mover & 2 != 0, mover & 1 != 0);
        let (from, to) = (mv.from().index() as u32, mv.to().index() as u32);
        let is_attacked = has(self.attacked, to);
        let check = if is_attacked { params::order_risky_check() } else { params::order_check() };
        params::order_saved() * self.stake(value, from) - params::order_risked() * self.stake(value, to)
            + i32::from(gives_check) * check
            + i32::from(threatens & !is_attacked) * params::order_threat()
    }
}

/// `Bitboard::contains` in 32 bits, of which a vector holds twice as many.
#[inline(always)]
fn has(squares: Bitboard, square: u32) -> bool {
    let half = if square < 32 { squares.0 as u32 } else { (squares.0 >> 32) as u32 };
    half >> (square % 32) & 1 != 0
}
