//! Whether men that keep to their regions could ever check a king and cover all its flight squares.
//!
//! Each man stands on one square at a time, so it is given one job. Whether the check could be answered by a
//! capture or a block is not asked, so a net that closes here may still be no mate.

use super::mobility::{Mobility, Roamer};
use crate::board::{Bitboard, Color, Role, Square, attacks};

/// After so many tries at placing a man, the net is taken to close.
const MOST_TRIES: u32 = 2_000;

pub(super) fn may_close(mobility: &Mobility, winner: Color) -> bool {
    if mobility.men.iter().any(|man| man.side() == winner && man.promoted.any()) {
        return true;
    }
    let covered = mobility.walls[(!winner).index()] | mobility.guarded[winner.index()];
    mobility.king(!winner).region.into_iter().any(|king| {
        let holes = attacks::king(king) & !covered;
        Net { mobility, winner, king, tries: 0 }.closes(holes | Bitboard::of(king), 0)
    })
}

struct Net<'a> {
    mobility: &'a Mobility,
    winner: Color,
    /// Where the king is to be mated.
    king: Square,
    tries: u32,
}

impl Net<'_> {
    /// Whether the men that are not in the bit set `busy` can cover `holes`. The king's own square comes first.
    fn closes(&mut self, holes: Bitboard, busy: u32) -> bool {
        self.tries += 1;
        if holes.is_empty() || self.tries > MOST_TRIES {
            return true;
        }
        let hole = if holes.contains(self.king) { self.king } else { holes.first() };
        let idle = self.mobility.men.iter().enumerate().filter(|(index, _)| busy & 1 << index == 0);
        for (index, man) in idle {
            let mut tried = Vec::new();
            for square in self.posts(man, hole) {
                let left = holes & !self.cover(man, square);
                if !tried.contains(&left) && self.closes(left, busy | 1 << index) {
                    return true;
                }
                tried.push(left);
            }
        }
        false
    }

    /// The squares on which `man` would cover `hole`: the winner's men by attacking it, the loser's by filling it.
    fn posts(&self, man: &Roamer, hole: Square) -> Bitboard {
        let posts = match (man.side() == self.winner, man.piece.role()) {
            (false, Role::King) => Bitboard::EMPTY,
            (false, _) => Bitboard::of(hole),
            (true, Role::Pawn) => attacks::pawn(!self.winner, hole),
            (true, Role::King) => attacks::king(hole) & !attacks::king(self.king),
            (true, _) => man.piece.attacks(hole, self.mobility.all_walls()),
        };
        posts & man.squares() & !Bitboard::of(self.king)
    }

    fn cover(&self, man: &Roamer, square: Square) -> Bitboard {
        if man.side() == self.winner {
            man.piece.attacks(square, self.mobility.all_walls())
        } else {
            Bitboard::of(square)
        }
    }
}
