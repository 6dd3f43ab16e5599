//! What a sum of rows was made of, so that for another position only the differences need adding.

use arrayvec::ArrayVec;

use super::features::{Inputs, View};
use super::simd::{Simd, lanes};
use super::threats;
use crate::board::{Bitboard, Change, Color, Piece, Role, Square};
use crate::cpu::Scalar;

/// For each input, its row in each of `VIEWS` views. No board of 32 men has more inputs than fit.
pub(crate) type Rows<const VIEWS: usize> = ArrayVec<[u16; VIEWS], 1024>;

/// Aligned, so that no vector of its bitboards straddles two cache lines.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct Snapshot {
    /// The men that each piece attacks or defends. Empty for a network without threats.
    targets: [Bitboard; 12],
    /// The squares of each piece.
    pieces: [Bitboard; 12],
    /// Means nothing for an empty square.
    squares: [Piece; 64],
    occupied: Bitboard,
}

impl Snapshot {
    pub(crate) const EMPTY: Self = Self {
        pieces: [Bitboard::EMPTY; 12],
        targets: [Bitboard::EMPTY; 12],
        occupied: Bitboard::EMPTY,
        squares: [Piece::WhitePawn; 64],
    };

    #[inline(always)]
    pub(crate) fn new(men: impl Iterator<Item = (Piece, Square)>, inputs: &Inputs) -> Self {
        let mut snapshot = Self::EMPTY;
        for man in men {
            snapshot.put(man);
        }
        snapshot.find_targets(Scalar, inputs);
        snapshot
    }

    #[inline(always)]
    pub(super) fn follow(&mut self, simd: impl Simd, before: &Self, change: Change, inputs: &Inputs) {
        // The targets are found anew, and without them the copy needs no call.
        (self.pieces, self.occupied, self.squares) = (before.pieces, before.occupied, before.squares);
        self.toggle(change.lifted);
        if let Some(man) = change.also_lifted {
            self.toggle(man);
        }
        self.put(change.dropped);
        if let Some(man) = change.also_dropped {
            self.put(man);
        }
        self.find_targets(simd, inputs);
    }

    #[inline(always)]
    fn put(&mut self, (piece, square): (Piece, Square)) {
        self.squares[square.index()] = piece;
        self.toggle((piece, square));
    }

    #[inline(always)]
    fn toggle(&mut self, (piece, square): (Piece, Square)) {
        self.pieces[piece.index()] ^= Bitboard::of(square);
        self.occupied ^= Bitboard::of(square);
    }

    #[inline(always)]
    fn role(&self, role: Role) -> Bitboard {
        self.pieces[2 * role.index()] | self.pieces[2 * role.index() + 1]
    }

    #[inline(always)]
    fn king(&self, side: Color) -> Square {
        self.pieces[Piece::new(side, Role::King).index()].first()
    }

    /// White's view and Black's.
    #[inline(always)]
    pub(crate) fn views(&self, inputs: &Inputs) -> [View; 2] {
        [
            inputs.view(Color::White, self.king(Color::White)),
            inputs.view(Color::Black, self.king(Color::Black)),
        ]
    }

    #[inline(always)]
    fn find_targets(&mut self, simd: impl Simd, inputs: &Inputs) {
        if inputs.relations.threats {
            self.targets = threats::targets(simd, &self.pieces, self.occupied, inputs.relations.pawn_pairs);
        }
    }

    #[inline(always)]
    fn man(&self, square: Square) -> (Piece, Square) {
        (self.squares[square.index()], square)
    }

    /// The squares that hold something else in `other`.
    #[inline(always)]
    fn changed_squares(&self, other: &Self) -> Bitboard {
        let mut changed = Bitboard::EMPTY;
        for piece in 0..12 {
            changed |= self.pieces[piece] ^ other.pieces[piece];
        }
        changed
    }

    /// Lists the pieces that this has and `other` lacks.
    #[inline(always)]
    pub(crate) fn pieces_beyond<const VIEWS: usize>(
        &self,
        other: &Self,
        views: [View; VIEWS],
        rows: &mut Rows<VIEWS>,
    ) {
        for square in self.changed_squares(other) & self.occupied {
            rows.push(lanes(|i| views[i].piece_row(self.man(square))));
        }
    }

    /// Lists the relations that this has and `other` lacks.
    #[inline(always)]
    pub(crate) fn relations_beyond<const VIEWS: usize>(
        &self,
        simd: impl Simd,
        other: &Self,
        inputs: &Inputs,
        views: [View; VIEWS],
        rows: &mut Rows<VIEWS>,
    ) {
        let changed = self.changed_squares(other);
        if inputs.relations.threats {
            let mut new = [0; 16];
            for (attacker, new) in new[..12].iter_mut().enumerate() {
                *new = (self.targets[attacker] & (!other.targets[attacker] | changed)).0;
            }
            let [low, high] = bytemuck::must_cast(new);
            let mut attackers = u32::from(simd.not_empty(low)) | u32::from(simd.not_empty(high)) << 8;
            // One loop for all twelve sets has one end to mispredict.
            while attackers != 0 {
                let attacker = attackers.trailing_zeros() as usize % 16;
                let victim = self.man(Bitboard(new[attacker]).first());
                rows.push(lanes(|i| views[i].threat_row(attacker, victim)));
                new[attacker] &= new[attacker] - 1;
                attackers &= attackers - u32::from(new[attacker] == 0);
            }
        }
        if inputs.relations.pawn_pairs {
            let mut unpaired = self.role(Role::Pawn) & !Bitboard::BACK_RANKS;
            for square in changed & unpaired {
                unpaired ^= Bitboard::of(square);
                for other in unpaired & files_around(square) {
                    rows.push(lanes(|i| inputs.pair_row(views[i], self.man(square), self.man(other))));
                }
            }
        }
    }
}

/// A square's file and those next to it.
#[inline(always)]
fn files_around(square: Square) -> Bitboard {
    Bitboard(Bitboard::file(0).0 * ((0b111 << square.file() >> 1) & 0xff))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::board::Position;
    use crate::eval::features::{KingBuckets, Relations};

    fn all_inputs() -> Inputs {
        Inputs { buckets: KingBuckets([0; 32]), relations: Relations { threats: true, pawn_pairs: true } }
    }

    fn rows_beyond(a: &Snapshot, b: &Snapshot, view: View) -> BTreeSet<u16> {
        let mut rows = Rows::new();
        a.relations_beyond(Scalar, b, &all_inputs(), [view], &mut rows);
        rows.iter_mut().for_each(|[row]| *row += 768);
        a.pieces_beyond(b, [view], &mut rows);
        let set: BTreeSet<u16> = rows.as_flattened().iter().copied().collect();
        assert_eq!(set.len(), rows.len(), "a row is listed twice");
        set
    }

    fn snapshot(position: &Position) -> Snapshot {
        Snapshot::new(position.men(), &all_inputs())
    }

    fn rows_for(side: Color, fen: &str) -> BTreeSet<u16> {
        let snapshot = snapshot(&Position::from_fen(fen).unwrap());
        rows_beyond(&snapshot, &Snapshot::EMPTY, snapshot.views(&all_inputs())[side.index()])
    }

    #[test]
    fn the_start_has_32_men_38_defences_and_36_pawn_pairs() {
        let rows = rows_for(Color::White, &Position::start().fen());
        let counts = [0..768, 768..768 + 7680, 768 + 7680..u16::MAX].map(|kind| rows.range(kind).count());
        // Each side guards pawns 14 times and pieces 5 times.
        assert_eq!(counts, [32, 38, 8 + 7 * 4]);
    }

    #[test]
    fn a_mirrored_or_turned_board_looks_the_same() {
        let rows = rows_for(Color::White, "2r3k1/pq3pp1/1p2pn1p/3pN3/3P4/1QP1P2P/P4PP1/2R3K1 w - -");
        assert_eq!(rows, rows_for(Color::White, "1k3r2/1pp3qp/p1np2p1/3Np3/4P3/P2P1PQ1/1PP4P/1K3R2 w - -"));
        assert_eq!(rows, rows_for(Color::Black, "2r3k1/p4pp1/1qp1p2p/3p4/3Pn3/1P2PN1P/PQ3PP1/2R3K1 b - -"));
    }

    #[test]
    fn the_differences_of_every_move_lead_to_the_next_position() {
        let (mut random, inputs) = (fastrand::Rng::with_seed(2), all_inputs());
        for _ in 0..30 {
            let mut position =
                Position::from_fen("r3k2r/pP1pqpb1/bn2pnp1/2pPN3/1p2P3/2N2Q1p/P1PBBPPP/R3K2R w KQkq c6")
                    .unwrap();
            let mut now = snapshot(&position);
            let view = now.views(&inputs)[random.usize(..2)];
            for _ in 0..60 {
                let Some(mv) = random.choice(position.legal_moves().collect::<Vec<_>>()) else { break };
                let before = now;
                now.follow(Scalar, &before, position.make(mv), &inputs);
                let [old, new] =
                    [before, snapshot(&position)].map(|whole| rows_beyond(&whole, &Snapshot::EMPTY, view));
                assert_eq!(rows_beyond(&now, &before, view), &new - &old, "{position:?}");
                assert_eq!(rows_beyond(&before, &now, view), &old - &new, "{position:?}");
            }
        }
    }
}
