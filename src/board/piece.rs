//! Colours, roles and pieces.

use std::fmt;
use std::ops::Not;

/// A side.
///
/// ```
/// use ferz::Color;
/// assert_eq!(!Color::White, Color::Black);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
pub enum Color {
    /// The side that starts.
    White,
    /// The other side.
    Black,
}

impl Color {
    pub(crate) const ALL: [Self; 2] = [Self::White, Self::Black];

    pub(crate) const fn index(self) -> usize {
        self as usize
    }

    /// What one pawn step adds to a square's index.
    pub(crate) const fn forward(self) -> i8 {
        8 - 16 * self as i8
    }

    /// The board's rank that this side counts as `rank`.
    pub(crate) const fn rank(self, rank: u8) -> u8 {
        rank ^ (7 * self as u8)
    }
}

impl Not for Color {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["White", "Black"][self.index()])
    }
}

/// What a piece is, whatever its colour.
///
/// ```
/// assert_eq!(ferz::Role::Knight.letter(), 'N');
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
#[allow(missing_docs)]
pub enum Role {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl Role {
    pub(crate) const ALL: [Self; 6] =
        [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King];
    pub(crate) const PROMOTIONS: [Self; 4] = [Self::Knight, Self::Bishop, Self::Rook, Self::Queen];

    pub(crate) const fn index(self) -> usize {
        self as usize
    }

    /// The English capital letter.
    pub const fn letter(self) -> char {
        b"PNBRQK"[self.index()] as char
    }

    /// Reads an English letter in either case.
    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|role| role.letter() == letter.to_ascii_uppercase())
    }
}

/// A piece of one colour.
///
/// ```
/// use ferz::{Color, Piece, Role};
/// let piece = Piece::new(Color::Black, Role::Queen);
/// assert_eq!((piece, piece.letter()), (Piece::BlackQueen, 'q'));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
#[allow(missing_docs)]
pub enum Piece {
    WhitePawn,
    BlackPawn,
    WhiteKnight,
    BlackKnight,
    WhiteBishop,
    BlackBishop,
    WhiteRook,
    BlackRook,
    WhiteQueen,
    BlackQueen,
    WhiteKing,
    BlackKing,
}

impl Piece {
    #[rustfmt::skip]
    pub(crate) const ALL: [Self; 12] = [
        Self::WhitePawn, Self::BlackPawn, Self::WhiteKnight, Self::BlackKnight,
        Self::WhiteBishop, Self::BlackBishop, Self::WhiteRook, Self::BlackRook,
        Self::WhiteQueen, Self::BlackQueen, Self::WhiteKing, Self::BlackKing,
    ];

    /// The piece with this colour and role.
    pub const fn new(color: Color, role: Role) -> Self {
        match (role, color) {
            (Role::Pawn, Color::White) => Self::WhitePawn,
            (Role::Pawn, Color::Black) => Self::BlackPawn,
            (Role::Knight, Color::White) => Self::WhiteKnight,
            (Role::Knight, Color::Black) => Self::BlackKnight,
            (Role::Bishop, Color::White) => Self::WhiteBishop,
            (Role::Bishop, Color::Black) => Self::BlackBishop,
            (Role::Rook, Color::White) => Self::WhiteRook,
            (Role::Rook, Color::Black) => Self::BlackRook,
            (Role::Queen, Color::White) => Self::WhiteQueen,
            (Role::Queen, Color::Black) => Self::BlackQueen,
            (Role::King, Color::White) => Self::WhiteKing,
            (Role::King, Color::Black) => Self::BlackKing,
        }
    }

    /// Whose piece it is.
    pub const fn color(self) -> Color {
        if self.index() & 1 == 0 { Color::White } else { Color::Black }
    }

    /// What piece it is.
    pub const fn role(self) -> Role {
        // This compiles to a shift, where indexing `Role::ALL` would read memory.
        match self.index() / 2 {
            0 => Role::Pawn,
            1 => Role::Knight,
            2 => Role::Bishop,
            3 => Role::Rook,
            4 => Role::Queen,
            _ => Role::King,
        }
    }

    /// The letter in a FEN: a capital for White.
    pub const fn letter(self) -> char {
        b"PpNnBbRrQqKk"[self.index()] as char
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|piece| piece.letter() == letter)
    }

    pub(crate) const fn index(self) -> usize {
        self as usize
    }
}
