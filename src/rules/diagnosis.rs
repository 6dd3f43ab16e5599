//! Finding out which rule an illegal move breaks.

use super::{Game, Illegal, Intent, Man};
use crate::board::{Bitboard, CastlingSide, Piece, Position, Role, Square, attacks};

impl Position {
    /// Why no legal move fits `intent`.
    #[cold]
    pub(super) fn why_not(&self, intent: &Intent) -> Illegal {
        let reason = self.why_no_move().or_else(|| self.why_not_that_piece(intent));
        if let Some(reason) = reason.or_else(|| self.why_not_that_promotion(intent)) {
            return reason;
        }
        let movers = intent.movers(self);
        let attempts = movers.into_iter().flat_map(|from| intent.to.into_iter().map(move |to| (from, to)));
        match attempts.map(|(from, to)| self.why_not_between(self.man(from), to)).max_by_key(nearness) {
            Some(Illegal::CannotReach(man, _)) if movers.several() || intent.to.several() => {
                Illegal::NoneCanReach(man.role)
            }
            Some(reason) => reason,
            None => Illegal::NoneCanReach(intent.role.unwrap_or(Role::Pawn)),
        }
    }

    #[cold]
    pub(super) fn why_not_castle(&self, side: CastlingSide) -> Illegal {
        if let Some(reason) = self.why_no_move() {
            return reason;
        }
        let Some(rook) = self.castling_rook(self.turn(), side) else {
            return Illegal::NoCastlingRight(side);
        };
        if let Some(obstacle) = self.first_man(self.castling_obstacles(rook)) {
            return Illegal::CastlingBlocked(obstacle);
        }
        if let Some(checker) = self.first_man(self.checkers()) {
            return Illegal::CastlingInCheck(checker);
        }
        let king = self.king(self.turn());
        let target = side.king_target(king.rank());
        let without_both = self.occupied() ^ Bitboard::of(king) ^ Bitboard::of(rook);
        let attacker = |square| self.first_man(self.enemy_attackers(square, without_both));
        let crossed = (attacks::between(king, target) & self.threats()).into_iter();
        match crossed.chain([target]).find_map(|square| Some((square, attacker(square)?))) {
            Some((square, enemy)) if square == target => Illegal::IntoCheck(square, enemy),
            Some((square, enemy)) => Illegal::CastlingAcross(square, enemy),
            None => Illegal::NoCastlingRight(side),
        }
    }

    /// Why the side to move cannot pass, as a null move in a record does.
    pub(crate) fn why_not_null_move(&self) -> Option<Illegal> {
        let checker = self.first_man(self.checkers())?;
        self.why_no_move().or(Some(Illegal::StillInCheck(checker)))
    }

    fn why_no_move(&self) -> Option<Illegal> {
        (self.count_moves() == 0)
            .then(|| if self.in_check() { Illegal::Checkmated } else { Illegal::Stalemated })
    }

    fn why_not_that_piece(&self, intent: &Intent) -> Option<Illegal> {
        if intent.from.several() {
            let missing = intent.role.filter(|&role| self.pieces(self.turn(), role).is_empty());
            return missing.map(|role| Illegal::NoSuchPiece(self.turn(), role));
        }
        let square = intent.from.first();
        match self.piece_at(square) {
            None => Some(Illegal::EmptySquare(square)),
            Some(piece) if piece.color() != self.turn() => {
                Some(Illegal::OpponentsPiece(self.man(square), piece.color()))
            }
            Some(piece) => intent
                .role
                .filter(|&role| role != piece.role())
                .map(|role| Illegal::WrongPiece(self.man(square), role)),
        }
    }

    /// What is wrong with a move whose squares are right.
    fn why_not_that_promotion(&self, intent: &Intent) -> Option<Illegal> {
        let movers = intent.movers(self);
        let mv = self
            .legal_moves()
            .find(|mv| movers.contains(mv.from()) && intent.to.contains(mv.to()) && !mv.is_castling())?;
        Some(match (intent.promotion, mv.promotion()) {
            (None, _) => Illegal::PromotionMissing(mv.from(), mv.to()),
            (Some(_), Some(_)) => Illegal::PromotionPiece,
            (Some(_), None) => Illegal::NoPromotion,
        })
    }

    fn why_not_between(&self, man: Man, to: Square) -> Illegal {
        if !self.reach_on_empty_board(man).contains(to) {
            return Illegal::CannotReach(man, to);
        }
        let is_push = man.role == Role::Pawn && man.square.file() == to.file();
        let mut path = attacks::between(man.square, to);
        if is_push {
            path |= Bitboard::of(to);
        }
        let blockers = (path & self.occupied()).into_iter();
        if let Some(blocker) = blockers.min_by_key(|square| square.distance(man.square)) {
            return Illegal::Blocked(man, self.man(blocker));
        }
        match self.piece_at(to) {
            Some(piece) if piece.color() == self.turn() => Illegal::OwnPiece(self.man(to), self.turn()),
            None if man.role == Role::Pawn && !is_push => self.why_not_en_passant(man, to),
            _ => self.why_king_unsafe(man, to, to).unwrap_or(Illegal::CannotReach(man, to)),
        }
    }

    fn reach_on_empty_board(&self, man: Man) -> Bitboard {
        let us = self.turn();
        let mut reach = Piece::new(us, man.role).attacks(man.square, Bitboard::EMPTY);
        if man.role == Role::Pawn {
            let stepped = Bitboard::of(man.square).shifted(us.forward());
            reach |= stepped | (stepped & Bitboard::rank(us.rank(2))).shifted(us.forward());
        }
        reach
    }

    fn why_not_en_passant(&self, pawn: Man, to: Square) -> Illegal {
        let beside = Square::at(to.file(), pawn.square.rank());
        if beside.rank() != self.turn().rank(4) || !self.pieces(!self.turn(), Role::Pawn).contains(beside) {
            return Illegal::NothingToCapture(to);
        }
        self.why_king_unsafe(pawn, to, beside).unwrap_or(Illegal::EnPassantLapsed(self.man(beside)))
    }

    /// What would attack the king if `man` went to `to` and took whatever stands on `victim`.
    fn why_king_unsafe(&self, man: Man, to: Square, victim: Square) -> Option<Illegal> {
        let occupied = self.occupied() & !Bitboard::of(man.square) & !Bitboard::of(victim) | Bitboard::of(to);
        let king = if man.role == Role::King { to } else { self.king(self.turn()) };
        let attackers = self.enemy_attackers(king, occupied) & !Bitboard::of(victim);
        let attacker = self.first_man(attackers)?;
        Some(if man.role == Role::King {
            Illegal::IntoCheck(to, attacker)
        } else if self.checkers().several() {
            Illegal::DoubleCheck
        } else if let Some(checker) = self.first_man(attackers & self.checkers()) {
            Illegal::StillInCheck(checker)
        } else {
            Illegal::Pinned(man, attacker)
        })
    }

    fn enemy_attackers(&self, square: Square, occupied: Bitboard) -> Bitboard {
        self.attackers(square, occupied) & self.side(!self.turn())
    }

    /// The piece on a square that is not empty.
    pub(crate) fn man(&self, square: Square) -> Man {
        Man { role: self.piece_at(square).map_or(Role::Pawn, Piece::role), square }
    }

    fn first_man(&self, squares: Bitboard) -> Option<Man> {
        squares.any().then(|| self.man(squares.first()))
    }
}

/// How near an attempt came to being legal. Of several pieces, the player meant the nearest.
fn nearness(reason: &Illegal) -> u8 {
    match reason {
        Illegal::CannotReach(..) => 0,
        Illegal::Blocked(..) => 1,
        Illegal::OwnPiece(..) | Illegal::NothingToCapture(_) => 2,
        Illegal::EnPassantLapsed(_) => 3,
        _ => 4,
    }
}

impl Game {
    /// Adds to a reason what only the history knows: which move lost a castling right.
    pub(crate) fn explain_from_history(&self, reason: Illegal) -> Illegal {
        let Illegal::NoCastlingRight(side) = reason else { return reason };
        let us = self.position().turn();
        let Some(rook) = self.start().castling_rook(us, side) else { return reason };
        let king = self.start().king(us);
        let culprit = self.moves().iter().find_map(|mv| match (mv.from(), mv.to()) {
            (from, _) if from == king => Some(Illegal::KingHasMoved),
            (from, _) if from == rook => Some(Illegal::RookHasMoved(rook)),
            (_, to) if to == rook => Some(Illegal::RookWasTaken(rook)),
            _ => None,
        });
        culprit.unwrap_or(reason)
    }
}
