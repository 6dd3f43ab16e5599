//! Where each man could ever stand. The regions may be too large, and are never too small.
//!
//! At first every man is taken to be a wall, which neither moves nor is captured. Each round lets the men go
//! wherever the remaining walls allow, until nothing changes. Turns, pins and most checks are ignored.

use arrayvec::ArrayVec;

use crate::board::{Bitboard, Color, Piece, Position, Role, Square, attacks};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Roamer {
    pub(super) piece: Piece,
    origin: Square,
    /// Where it can stand as what it is now.
    pub(super) region: Bitboard,
    /// Where a pawn can stand once it is promoted.
    pub(super) promoted: Bitboard,
    /// Where it could capture, if an enemy stood there.
    strikes: Bitboard,
    may_be_taken: bool,
}

pub(super) struct Mobility {
    pub(super) men: ArrayVec<Roamer, 32>,
    /// The men of each side that stay where they are for good.
    pub(super) walls: [Bitboard; 2],
    /// What those attack for good.
    pub(super) guarded: [Bitboard; 2],
}

impl Mobility {
    /// Castling and en passant are not among the steps here, and a king in check may be unable to return.
    pub(super) fn applies_to(position: &Position) -> bool {
        position.castling_rights().is_empty() && position.en_passant().is_none() && !position.in_check()
    }

    pub(super) fn of(position: &Position) -> Self {
        let at_rest = |(piece, origin)| {
            let (region, none) = (Bitboard::of(origin), Bitboard::EMPTY);
            Roamer { piece, origin, region, promoted: none, strikes: none, may_be_taken: false }
        };
        let none = [Bitboard::EMPTY; 2];
        let mut mobility = Self { men: position.men().map(at_rest).collect(), walls: none, guarded: none };
        while mobility.grow() {}
        mobility
    }

    /// Whether any man has gained.
    fn grow(&mut self) -> bool {
        let none = [Bitboard::EMPTY; 2];
        let (mut prey, mut strikes, mut file_bound) = (none, none, none);
        (self.walls, self.guarded) = (none, none);
        for man in &self.men {
            let side = man.piece.color().index();
            strikes[side] |= man.strikes;
            if man.piece.role() != Role::King {
                prey[side] |= man.squares();
            }
            if man.is_wall() {
                self.walls[side] |= man.region;
                self.guarded[side] |= man.piece.attacks(man.origin, Bitboard::FULL);
            }
            if man.keeps_its_file() && !man.may_be_taken {
                file_bound[side] |= Bitboard::of(man.origin);
            }
        }
        let mut has_grown = false;
        for index in 0..self.men.len() {
            let mut man = self.men[index];
            let enemy = (!man.piece.color()).index();
            man.may_be_taken |= man.piece.role() != Role::King && (man.squares() & strikes[enemy]).any();
            match man.piece.role() {
                Role::Pawn => self.advance(&mut man, prey[enemy], file_bound[enemy]),
                _ => self.roam(&mut man),
            }
            has_grown |= std::mem::replace(&mut self.men[index], man) != man;
        }
        has_grown
    }

    pub(super) fn king(&self, side: Color) -> &Roamer {
        self.men.iter().find(|man| man.piece == Piece::new(side, Role::King)).expect("each side has a king")
    }

    pub(super) fn all_walls(&self) -> Bitboard {
        self.walls[0] | self.walls[1]
    }

    /// A piece goes step by step. It enters a wall's square in a later round, when its strike has felled the wall.
    fn roam(&self, man: &mut Roamer) {
        let (role, enemy) = (man.piece.role(), (!man.piece.color()).index());
        let allowed = if role == Role::King { !self.guarded[enemy] } else { Bitboard::FULL };
        man.region = flood(man.region, allowed & !self.all_walls(), |squares| steps(role, squares));
        man.strikes = steps(role, man.region) & allowed;
    }

    /// Two pawns that face each other never pass, as long as both keep to their file and neither is taken.
    fn advance(&self, man: &mut Roamer, prey: Bitboard, file_bound_enemies: Bitboard) {
        let side = man.piece.color();
        let barred =
            self.all_walls() | if man.keeps_its_file() { file_bound_enemies } else { Bitboard::EMPTY };
        let moves = |pawns: Bitboard| {
            let pawns = pawns & !Bitboard::BACK_RANKS;
            pawns.shifted(side.forward()) & !barred | attacks::pawns(side, pawns) & prey
        };
        man.region = flood(man.region, Bitboard::FULL, moves);
        let any_piece = |squares| steps(Role::Queen, squares) | steps(Role::Knight, squares);
        man.promoted = flood(man.promoted | man.region & Bitboard::BACK_RANKS, !self.all_walls(), any_piece);
        man.strikes = attacks::pawns(side, man.region & !Bitboard::BACK_RANKS) | any_piece(man.promoted);
    }
}

impl Roamer {
    pub(super) fn squares(&self) -> Bitboard {
        self.region | self.promoted
    }

    pub(super) fn is_wall(&self) -> bool {
        !self.region.several() && !self.may_be_taken
    }

    pub(super) fn side(&self) -> Color {
        self.piece.color()
    }

    fn keeps_its_file(&self) -> bool {
        self.piece.role() == Role::Pawn && (self.region & !Bitboard::file(self.origin.file())).is_empty()
    }
}

/// `from`, and all of `open` that repeated steps reach from it.
pub(super) fn flood(from: Bitboard, open: Bitboard, step: impl Fn(Bitboard) -> Bitboard) -> Bitboard {
    let (mut region, mut front) = (from, from);
    while front.any() {
        front = step(front) & open & !region;
        region |= front;
    }
    region
}

/// The squares one step from `squares`, for any piece but a pawn.
pub(super) fn steps(role: Role, squares: Bitboard) -> Bitboard {
    let aside = (squares & !Bitboard::file(0)).shifted(-1) | (squares & !Bitboard::file(7)).shifted(1);
    let along = |squares: Bitboard| Bitboard(squares.0 << 8 | squares.0 >> 8);
    match role {
        Role::Knight => attacks::knights(squares),
        Role::Bishop => along(aside),
        Role::Rook => aside | along(squares),
        _ => aside | along(squares | aside),
    }
}
