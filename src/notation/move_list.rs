//! Lines of play as text.

#[cfg(feature = "cli")]
use super::CastlingStyle;
use super::{Notation, Style};
use crate::board::{Color, Move, Position};

/// Each of the legal `moves`, with the position that it is played in.
pub(crate) fn steps(start: &Position, moves: &[Move]) -> impl Iterator<Item = (Position, Move)> {
    moves.iter().scan(*start, |position, &mv| Some((std::mem::replace(position, position.after(mv)), mv)))
}

pub(crate) fn san(position: &Position, mv: Move) -> String {
    position.write_move(mv, Notation::San).unwrap_or_default()
}

#[cfg(feature = "cli")]
pub(crate) fn san_list(start: &Position, moves: &[Move]) -> Vec<String> {
    steps(start, moves).map(|(position, mv)| san(&position, mv)).collect()
}

#[cfg(feature = "cli")]
pub(crate) fn uci_list(moves: &[Move], style: CastlingStyle) -> Vec<String> {
    moves.iter().map(|mv| mv.uci(style)).collect()
}

/// `12.` or `12...`.
pub(crate) fn move_number(position: &Position) -> String {
    format!("{}{}", position.move_number(), if position.turn() == Color::White { "." } else { "..." })
}

/// `12... Nf6 13. e5 Nd5`.
pub(crate) fn numbered(start: &Position, moves: &[Move], style: impl Into<Style>) -> String {
    let (mut words, style) = (Vec::new(), style.into());
    for (position, mv) in steps(start, moves) {
        if words.is_empty() || position.turn() == Color::White {
            words.push(move_number(&position));
        }
        words.extend(position.write_styled(mv, style));
    }
    words.join(" ")
}
