//! Scores as numbers that can be compared and backed up.

use crate::board::Color;
use crate::search::Score;

/// Centipawns for the side to move, or [`MATE`] less the plies to a mate.
pub(super) type Value = i32;

pub(super) const DRAW: Value = 0;
pub(super) const MATE: Value = 1_000_000;
const LONGEST_MATE: Value = MATE / 2;

pub(super) fn is_mate(value: Value) -> bool {
    value.abs() >= LONGEST_MATE
}

/// What a move is worth to its player, given the value of the position after it.
pub(super) fn before_move(after: Value) -> Value {
    if is_mate(after) { after.signum() - after } else { -after }
}

/// Undoes [`before_move`].
pub(super) fn after_move(before: Value) -> Value {
    if is_mate(before) { -before - before.signum() } else { -before }
}

pub(super) fn of_score(score: Score) -> Value {
    match score {
        Score::Centipawns(centipawns) => centipawns,
        Score::Mate(moves @ 1..) => MATE - (2 * moves - 1),
        Score::Mate(moves) => -MATE - 2 * moves,
    }
}

/// Turns a value of the side to move into White's, or back.
pub(super) fn for_white(value: Value, turn: Color) -> Value {
    if turn == Color::White { value } else { -value }
}

pub(super) fn white_score(value: Value, turn: Color) -> Score {
    match for_white(value, turn) {
        mate if is_mate(mate) => Score::Mate(mate.signum() * ((MATE - mate.abs() + 1) / 2)),
        centipawns => Score::Centipawns(centipawns),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mate_grows_longer_as_it_is_backed_up() {
        let mut value = of_score(Score::Mate(0));
        for (moves, turn) in [(1, Color::White), (1, Color::Black), (2, Color::White), (2, Color::Black)] {
            assert_eq!(after_move(before_move(value)), value);
            value = before_move(value);
            assert_eq!(white_score(value, turn), Score::Mate(moves));
            assert_eq!(of_score(Score::Mate(for_white(moves, turn))), value);
        }
    }
}
