//! Static exchange evaluation (SEE): what a move wins if both sides go on capturing on its square.

use super::{Bitboard, Move, Position, Role, sliders};

impl Role {
    /// The worth of a piece in an exchange, in the evaluation's units.
    #[inline(always)]
    pub(crate) const fn value(self) -> i32 {
        // An array that is not behind a reference would be built on the stack at each call.
        const VALUES: &[i32; 6] = &[200, 780, 820, 1280, 2540, 0];
        VALUES[self.index()]
    }
}

impl Position {
    /// The material that `mv` wins on the spot.
    #[inline(always)]
    pub(crate) fn gain(&self, mv: Move) -> i32 {
        let promotion = mv.promotion().map_or(0, |role| role.value() - Role::Pawn.value());
        self.victim(mv).map_or(0, Role::value) + promotion
    }

    /// Whether the exchange that `mv` starts wins at least `threshold`.
    #[inline(always)]
    pub(crate) fn see_at_least(&self, mv: Move, threshold: i32) -> bool {
        self.see_within(mv, threshold - 1, threshold) == threshold
    }

    /// What that exchange wins, clamped to `least..=most`. The narrower the range, the sooner it is known.
    #[inline(always)]
    pub(crate) fn see_within(&self, mv: Move, mut least: i32, mut most: i32) -> i32 {
        // All four are for the side that captured last. It has won `balance`, and may lose `stake` next.
        let (mut balance, mut stake) =
            (self.gain(mv), mv.promotion().unwrap_or(self.mover(mv).role()).value());
        let square = mv.to();
        most = most.min(balance).max(least);
        let may_be_taken = self.threats.contains(square) | self.threats.contains(mv.from());
        if !may_be_taken | (most == least) | (balance - stake >= most) | mv.is_castling() {
            return most;
        }

        let mut occupied = self.occupied() & !Bitboard::of(mv.from()) & !Bitboard::of(mv.victim_square());
        // Only the pins of the side to move are known. A pinned piece seldom takes part.
        let pinned = self.pinned & !super::attacks::ray(self.king(self.turn), square);
        let mut attackers = self.attackers(square, occupied) & !pinned;
        let mut last_capturer = self.turn;
        loop {
            attackers &= occupied;
            let available = attackers & self.side(!last_capturer);
            if available.is_empty() {
                break;
            }
            let role = self.cheapest(available);
            if role == Role::King && (attackers & self.side(last_capturer)).any() {
                break;
            }
            (last_capturer, balance, stake) = (!last_capturer, stake - balance, role.value());
            (least, most) = (-most, (-least).min(balance).max(-most));
            if (most == least) | (balance - stake >= most) {
                break;
            }
            occupied ^= Bitboard::of((available & self.role(role)).first());
            let uncovered = sliders::bishop(square, occupied) & self.diagonal_sliders()
                | sliders::rook(square, occupied) & self.straight_sliders();
            attackers |= uncovered & !pinned;
        }
        if last_capturer == self.turn { most } else { -most }
    }

    /// The pieces of the side to move, other than pawns, that are attacked and undefended or by a cheaper one.
    #[inline(always)]
    pub(crate) fn hanging_pieces(&self) -> Bitboard {
        let mut hanging = Bitboard::EMPTY;
        for square in self.non_pawns(self.turn) & self.threats {
            let (piece, attackers) = (Bitboard::of(square), self.attackers(square, self.occupied()));
            let threat = self.cheapest(attackers & self.side(!self.turn));
            let is_outweighed =
                threat != Role::King && threat.value() + Role::Pawn.value() < self.cheapest(piece).value();
            if is_outweighed || (attackers & self.side(self.turn)).is_empty() {
                hanging |= piece;
            }
        }
        hanging
    }

    /// The opponent's pieces, other than pawns, that an attack by `role` would threaten: those that are undefended
    /// or worth more.
    #[inline(always)]
    pub(crate) fn prey(&self, role: Role) -> Bitboard {
        let more_valuable = match role {
            Role::Pawn => Bitboard::FULL,
            Role::Knight | Role::Bishop => self.role(Role::Rook) | self.role(Role::Queen),
            Role::Rook => self.role(Role::Queen),
            Role::Queen | Role::King => Bitboard::EMPTY,
        };
        self.non_pawns(!self.turn) & (more_valuable | !self.threats)
    }

    #[inline(always)]
    fn cheapest(&self, pieces: Bitboard) -> Role {
        let mut present = 1 << Role::King.index();
        for role in 0..Role::King.index() {
            present |= u32::from((pieces & self.roles[role]).any()) << role;
        }
        Role::ALL[(present.trailing_zeros() as usize).min(Role::King.index())]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exchanges_have_their_exact_value() {
        let [pawn, knight, _, rook, queen, _] = Role::ALL.map(Role::value);
        for (fen, mv, value) in [
            ("4k3/8/8/3p4/8/8/8/3RK3 w - -", "d1d5", pawn),
            ("4k3/8/4p3/3p4/8/8/8/3RK3 w - -", "d1d5", pawn - rook),
            ("3rk3/8/8/3p4/8/8/3R4/3RK3 w - -", "d2d5", pawn),
            ("3rk3/3r4/8/3p4/8/8/3R4/3RK3 w - -", "d2d5", pawn - rook),
            ("8/8/4k3/3p4/8/8/3R4/3RK3 w - -", "d2d5", pawn),
            ("4k3/8/4p3/8/8/2N5/8/4K3 w - -", "c3d5", -knight),
            ("4k3/2p5/8/3pP3/8/8/8/4K3 w - d6", "e5d6", 0),
            ("r3k3/1P6/8/8/8/8/8/4K3 w - -", "b7a8q", rook + queen - pawn),
            ("r3k3/1P6/8/8/8/8/8/4K3 w - -", "b7b8q", -pawn),
            ("4k3/3r4/8/8/3R4/8/8/K7 w - -", "d4d2", -rook),
        ] {
            let position = Position::from_fen(fen).unwrap();
            let mv = position.parse_uci(mv).unwrap();
            assert!(position.see_at_least(mv, value) && !position.see_at_least(mv, value + 1), "{fen}");
            assert_eq!(position.see_within(mv, -5000, 5000), value, "{fen}");
            assert_eq!(position.see_within(mv, -300, 100), value.clamp(-300, 100), "{fen}");
        }
    }

    #[test]
    fn a_piece_hangs_if_it_is_loose_or_outweighs_its_attacker() {
        for (fen, hanging) in [
            ("3rk3/8/8/8/3N4/8/8/4K3 w - -", "d4"),
            ("3rk3/8/8/8/3N4/4P3/8/4K3 w - -", ""),
            ("4k3/8/8/2p5/3N4/4P3/8/4K3 w - -", "d4"),
            ("4k3/8/2n5/8/3B4/4P3/8/4K3 w - -", ""),
            ("4k3/8/2n5/Q7/3R4/4P3/8/4K3 w - -", "d4a5"),
            ("8/8/8/3k4/3N4/4P3/8/4K3 w - -", ""),
            ("3rk3/8/8/8/3P4/8/8/4K3 w - -", ""),
        ] {
            let squares = Position::from_fen(fen).unwrap().hanging_pieces();
            assert_eq!(
                squares.into_iter().map(|square| square.to_string()).collect::<String>(),
                hanging,
                "{fen}"
            );
        }
    }
}
