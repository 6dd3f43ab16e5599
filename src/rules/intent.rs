//! From what a player means to the legal move that does it.

use super::Illegal;
use crate::board::{Bitboard, CastlingSide, Move, Position, Role, Square};

/// A move as far as it was described: `Nbd2` leaves the rank of origin open, `ed` both ranks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Intent {
    /// `None` for whatever stands on `from`, which is then one square.
    pub(crate) role: Option<Role>,
    pub(crate) from: Bitboard,
    pub(crate) to: Bitboard,
    pub(crate) promotion: Option<Role>,
}

impl Intent {
    /// Whatever stands on `from` goes to `to`, as when a player points at two squares.
    pub(crate) fn between(from: Square, to: Square, promotion: Option<Role>) -> Self {
        Self { role: None, from: Bitboard::of(from), to: Bitboard::of(to), promotion }
    }

    /// The pieces of the side to move that fit the description.
    pub(super) fn movers(&self, position: &Position) -> Bitboard {
        self.role.map_or(Bitboard::FULL, |role| position.role(role))
            & position.side(position.turn())
            & self.from
    }

    /// Castling, where it is written as the king's move to its rook or by two squares.
    pub(crate) fn castling_side(&self, position: &Position) -> Option<CastlingSide> {
        let (us, to) = (position.turn(), self.to.first());
        let king = position.king(us);
        if self.from != Bitboard::of(king) || self.role.is_some_and(|role| role != Role::King) {
            return None;
        }
        let onto_rook = (position.castling_rights() & position.side(us)).contains(to);
        let two_squares =
            king == Square::at(4, us.rank(0)) && [king.offset(-2), king.offset(2)].contains(&to);
        (self.promotion.is_none() && (onto_rook || two_squares)).then(|| CastlingSide::of(king, to))
    }
}

impl Position {
    /// The one legal move that fits `intent`.
    pub(crate) fn find_move(&self, intent: &Intent) -> Result<Move, Illegal> {
        if let Some(side) = intent.castling_side(self) {
            return self.find_castling(side);
        }
        let movers = intent.movers(self);
        let (mut origins, mut found) = (Bitboard::EMPTY, None);
        // Trying the one or two pieces that fit is far quicker than generating every move.
        for to in intent.to {
            for from in movers {
                if let Some(mv) = self.move_between(from, to, intent.promotion) {
                    origins |= Bitboard::of(from);
                    found = Some(mv);
                }
            }
        }
        match found {
            Some(mv) if origins.several() => Err(Illegal::Ambiguous(self.mover(mv).role(), origins)),
            Some(mv) => Ok(mv),
            None => Err(self.why_not(intent)),
        }
    }

    pub(crate) fn find_castling(&self, side: CastlingSide) -> Result<Move, Illegal> {
        self.legal_moves()
            .find(|mv| mv.castling_side() == Some(side))
            .ok_or_else(|| self.why_not_castle(side))
    }
}
