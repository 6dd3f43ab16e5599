//! Whether `KQkq` with a king or rook off its usual square is Chess960, or a right that has gone stale.

use std::fmt;

use super::{FenError, FenRepair};
#[cfg(feature = "cli")]
use super::{Remediable, Remedy};
use crate::board::{Bitboard, CastlingSide, Color, Position, Square};

/// The rules of castling that a position is under.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Variant {
    Standard,
    Chess960,
}

/// What a reader of a FEN must be told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FenDoubt {
    Repair(FenRepair),
    TakenAsChess960,
}

impl fmt::Display for FenDoubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Repair(repair) => repair.fmt(f),
            Self::TakenAsChess960 => f.write_str(
                "read as Chess960, as a king or rook with a castling right is off its usual square",
            ),
        }
    }
}

#[cfg(feature = "cli")]
impl Remediable for FenDoubt {
    fn remedy(&self) -> Option<Remedy> {
        (*self == Self::TakenAsChess960).then_some(Remedy::NameVariant)
    }
}

impl Position {
    /// Reads a FEN of `variant`, if that is known.
    pub(crate) fn read_fen(fen: &str, variant: Option<Variant>) -> Result<(Self, Vec<FenDoubt>), FenError> {
        let (mut position, repairs) = Self::from_fen_with_repairs(fen)?;
        let mut doubts: Vec<FenDoubt> = repairs.into_iter().map(FenDoubt::Repair).collect();
        // Only Chess960 names its rooks by their files.
        let names_files =
            || fen.split_whitespace().nth(2).is_some_and(|field| field.contains(|c| !"KQkq".contains(c)));
        if position.is_chess960() && !names_files() {
            match variant {
                Some(Variant::Standard) => position = position.with_standard_rights(&mut doubts)?,
                None if !position.shows_chess960() => doubts.push(FenDoubt::TakenAsChess960),
                None | Some(Variant::Chess960) => {}
            }
        }
        Ok((position, doubts))
    }

    /// Whether all four rights are there, with the men of a first position or with both sides' kings and
    /// rooks on the same files. Standard chess hardly comes to that by chance.
    fn shows_chess960(&self) -> bool {
        let files = |color| {
            let rooks = CastlingSide::ALL.map(|side| self.castling_rook(color, side).map(|rook| rook.file()));
            (self.king(color).file(), rooks)
        };
        let is_set_up = (!self.occupied() & (Bitboard::rank(0) | Bitboard::rank(7))).is_empty();
        self.castling_rights().count() == 4 && (is_set_up || files(Color::White) == files(Color::Black))
    }

    fn with_standard_rights(&self, doubts: &mut Vec<FenDoubt>) -> Result<Self, FenError> {
        let mut setup = self.to_setup();
        for (color, letters) in Color::ALL.into_iter().zip([['K', 'Q'], ['k', 'q']]) {
            for ((side, corner), letter) in CastlingSide::ALL.into_iter().zip([7, 0]).zip(letters) {
                let is_stale = |rook: &Square| self.king(color).file() != 4 || rook.file() != corner;
                if let Some(rook) = self.castling_rook(color, side).filter(is_stale) {
                    setup.castling ^= Bitboard::of(rook);
                    doubts.push(FenDoubt::Repair(FenRepair::Castling(letter)));
                }
            }
        }
        Ok(setup.validate()?)
    }
}
