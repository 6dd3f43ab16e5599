//! Moves and scores for scripts that know no rules of chess.

use serde::Serialize;

use crate::board::{Color, Move, Piece, Position, Square};
use crate::notation::{Notation, move_list};
use crate::review::chances;
use crate::search::Score;

/// A move's text, its two squares, what it changes on the board, and the square of a king in check:
/// `["Qh4#", "d8h4", "h4qd8-", "e1"]`.
#[derive(Serialize)]
pub(crate) struct Step(String, String, String, Option<String>);

#[derive(Serialize)]
pub(crate) struct Evaluation {
    score: String,
    /// White's, in percent.
    chances: f64,
    /// Grows with White's advantage, in centipawns and beyond them for mates.
    value: i32,
}

impl Step {
    /// From an empty board to `start`.
    pub(super) fn setting_up(start: &Position) -> Self {
        Self(String::new(), String::new(), changes(|_| None, start), checked_king(start))
    }

    /// `None` is a null move.
    pub(crate) fn new(before: &Position, mv: Option<Move>, notation: Notation) -> Self {
        let Some(mv) = mv else { return Self("--".to_owned(), String::new(), String::new(), None) };
        let after = before.after(mv);
        Self(
            before.write_move(mv, notation).unwrap_or_default(),
            format!("{}{}", mv.from(), mv.destination()),
            changes(|square| before.piece_at(square), &after),
            checked_king(&after),
        )
    }

    pub(crate) fn line(start: &Position, moves: &[Move], notation: Notation) -> Vec<Self> {
        move_list::steps(start, moves).map(|(before, mv)| Self::new(&before, Some(mv), notation)).collect()
    }
}

fn changes(before: impl Fn(Square) -> Option<Piece>, after: &Position) -> String {
    let changed = Square::all().filter(|&square| before(square) != after.piece_at(square));
    changed.map(|square| format!("{square}{}", after.piece_at(square).map_or('-', Piece::letter))).collect()
}

fn checked_king(position: &Position) -> Option<String> {
    position.in_check().then(|| position.king(position.turn()).to_string())
}

impl Evaluation {
    /// `score` is White's, and `turn` says who has been mated, if anyone has.
    pub(crate) fn new(score: Score, turn: Color) -> Self {
        let is_white_mated = score == Score::Mate(0) && turn == Color::White;
        let value = chances::unbounded(score) * if is_white_mated { -1 } else { 1 };
        let (score, chances) = match score {
            Score::Mate(0) if turn == Color::White => ("0-1".to_owned(), 0.0),
            Score::Mate(0) => ("1-0".to_owned(), 100.0),
            _ => (score.to_string(), (chances::percent(score) * 10.0).round() / 10.0),
        };
        Self { score, chances, value }
    }
}
