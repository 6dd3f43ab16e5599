//! Testing one move from elsewhere, such as the transposition table, without generating the others.

use super::{Bitboard, Move, Position, Role, Square, attacks};

impl Position {
    /// Whether `mv` is one of this position's legal moves.
    #[inline(always)]
    pub fn is_legal(&self, mv: Move) -> bool {
        let (from, to) = (mv.from(), mv.to());
        let Some(piece) = self.piece_at(from).filter(|piece| piece.color() == self.turn) else {
            return false;
        };
        let role = piece.role();
        match mv.flags() {
            Move::QUIET | Move::CAPTURE => {}
            Move::CASTLING => {
                let has_right = (self.castling & self.side(self.turn)).contains(to);
                return role == Role::King && has_right && self.can_castle_with(to);
            }
            Move::EN_PASSANT => {
                return self.en_passant == Some(to) && self.en_passant_capturers(to).contains(from);
            }
            _ if role == Role::Pawn && mv.promotion().is_some() => {}
            _ => return false,
        }

        let landing = if mv.is_capture() { self.side(!self.turn) } else { !self.occupied() };
        let reach = match role {
            Role::King => return (attacks::king(from) & landing & !self.threats).contains(to),
            Role::Pawn => self.pawn_reach(mv),
            _ => piece.attacks(from, self.occupied()),
        };
        !self.checkers.several() && (reach & landing & self.check_mask() & self.pin_mask(from)).contains(to)
    }

    /// The legal move that takes a piece from one square to another. Castling is not found.
    #[inline]
    pub(crate) fn move_between(&self, from: Square, to: Square, promotion: Option<Role>) -> Option<Move> {
        let capture = if self.occupied().contains(to) { Move::CAPTURE } else { Move::QUIET };
        let flags = match promotion {
            Some(Role::Pawn | Role::King) => return None,
            Some(role) => Move::promotion_flags(role) | capture,
            None if self.en_passant == Some(to) && self.role(Role::Pawn).contains(from) => Move::EN_PASSANT,
            None => capture,
        };
        Some(Move::new(from, to, flags)).filter(|&mv| self.is_legal(mv))
    }

    /// Where the pawn can go with a move of this kind.
    #[inline(always)]
    fn pawn_reach(&self, mv: Move) -> Bitboard {
        let us = self.turn;
        let ranks = if mv.promotion().is_some() { Bitboard::BACK_RANKS } else { !Bitboard::BACK_RANKS };
        if mv.is_capture() {
            return attacks::pawn(us, mv.from()) & ranks;
        }
        let stepped = Bitboard::of(mv.from()).shifted(us.forward()) & !self.occupied();
        (stepped | (stepped & Bitboard::rank(us.rank(2))).shifted(us.forward())) & ranks
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Wanted;

    const STARTS: [&str; 4] = [
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
        "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1",
        "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
        "1r2k1r1/1p1p1p2/8/2P1P3/2p1p3/8/1P1P1P2/1R3KR1 w GBgb - 0 1",
    ];

    #[test]
    fn of_all_bit_patterns_just_the_generated_moves_are_legal() {
        let mut random = fastrand::Rng::with_seed(1);
        for fen in STARTS.iter().cycle().take(24) {
            let mut position = Position::from_fen(fen).unwrap();
            for _ in 0..20 {
                let (noisy, quiet) = (position.moves(Wanted::Noisy), position.moves(Wanted::Quiet));
                assert!(noisy.iter().all(|mv| mv.is_noisy()) && !quiet.iter().any(|mv| mv.is_noisy()));
                let mut generated: Vec<Move> = noisy.into_iter().chain(quiet).collect();
                generated.sort_by_key(|mv| mv.bits());
                let all = (0..=u16::MAX).filter_map(Move::from_bits);
                assert_eq!(
                    all.filter(|&mv| position.is_legal(mv)).collect::<Vec<_>>(),
                    generated,
                    "{position:?}"
                );
                let Some(mv) = random.choice(generated) else { break };
                position.make(mv);
                assert!(position.is_consistent(), "{position:?}");
            }
        }
    }
}
