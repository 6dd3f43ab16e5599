//! Exercises whose answers are squares: finding them, and setting up the men.

use super::attempt::Verdict;
use super::tactics;
use crate::board::{Bitboard, Color, Piece, Position, Role, Square, attacks};
use crate::phrases::course::{Reason, Target};
use crate::rules::Intent;

/// From the corners inwards.
const ORDER_OF_SETTING_UP: [Role; 6] =
    [Role::Rook, Role::Knight, Role::Bishop, Role::Queen, Role::King, Role::Pawn];

pub(super) fn squares(target: Target, position: &Position) -> Bitboard {
    Square::all().filter(|&square| judge(target, position, square).is_ok()).collect()
}

pub(super) fn judge(target: Target, position: &Position, square: Square) -> Verdict {
    let named = |is_wanted: bool| if is_wanted { Ok(None) } else { Err(Reason::ThatSquare(square)) };
    match target {
        Target::Square(wanted) => named(square == wanted),
        Target::File(file) => named(square.file() == file),
        Target::Rank(rank) => named(square.rank() == rank),
        Target::Diagonal(from, to) => {
            named([from, to].contains(&square) || attacks::between(from, to).contains(square))
        }
        Target::Men(piece) if position.piece_at(square) == Some(piece) => Ok(None),
        Target::Men(_) => Err(Reason::standing_on(position, square)),
        Target::Reach(from) if from == square => Err(Reason::standing_on(position, square)),
        Target::Reach(from) => {
            position.find_move(&Intent::between(from, square, None)).map(|_| None).map_err(Reason::Illegal)
        }
        Target::Hanging => tactics::is_hanging(position, square),
        Target::Pinned => tactics::is_pinned(position, square),
    }
}

/// The man to set up next, where the `missing` squares of the starting position are still empty.
pub(super) fn next_piece(missing: Bitboard) -> Option<Piece> {
    let start = Position::start();
    let mut pieces =
        Color::ALL.into_iter().flat_map(|side| ORDER_OF_SETTING_UP.map(|role| Piece::new(side, role)));
    pieces.find(|piece| (start.pieces(piece.color(), piece.role()) & missing).any())
}

pub(super) fn judge_set_up(missing: Bitboard, square: Square) -> Result<(), Reason> {
    let (start, piece) = (Position::start(), next_piece(missing).ok_or(Reason::NotAsked)?);
    match start.piece_at(square) {
        Some(_) if !missing.contains(square) => Err(Reason::standing_on(&start, square)),
        Some(owner) if owner == piece => Ok(()),
        _ => Err(Reason::Home(piece)),
    }
}
