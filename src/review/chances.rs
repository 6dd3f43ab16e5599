//! From a score to a human's winning chances.
//!
//! The curve is the one at <https://lichess.org/page/accuracy>. The search's own chances are those between
//! engines, for which two pawns already decide the game.

use crate::board::Color;
use crate::search::Score;

const SLOPE: f64 = 0.003_682_08;
/// A larger advantage, a mate included, counts as this one.
const CEILING: i32 = 1000;

pub(super) fn centipawns(score: Score) -> i32 {
    match score {
        Score::Centipawns(centipawns) => centipawns.clamp(-CEILING, CEILING),
        Score::Mate(1..) => CEILING,
        Score::Mate(_) => -CEILING,
    }
}

/// Centipawns with no ceiling, and mates beyond them all. A mate on the board counts as given.
pub(crate) fn unbounded(score: Score) -> i32 {
    const MATE: i32 = 100_000;
    match score {
        Score::Centipawns(centipawns) => centipawns,
        Score::Mate(moves @ 0..) => MATE.saturating_sub(moves),
        Score::Mate(moves) => (-MATE).saturating_sub(moves),
    }
}

/// From 2.5 to 97.5, for the side whose score it is.
pub(crate) fn percent(score: Score) -> f64 {
    100.0 / (1.0 + (-SLOPE * f64::from(centipawns(score))).exp())
}

/// The chances that are lost in going from `best` to `played`.
pub(super) fn loss(best: Score, played: Score) -> f64 {
    (percent(best) - percent(played)).max(0.0)
}

/// What a move is worth to its player, given the opponent's score after it.
pub(super) fn for_mover(reply: Score) -> Score {
    match reply {
        Score::Mate(moves @ ..=0) => Score::Mate(1 - moves),
        _ => negated(reply),
    }
}

pub(crate) fn for_white(score: Score, side: Color) -> Score {
    if side == Color::White { score } else { negated(score) }
}

pub(super) fn negated(score: Score) -> Score {
    match score {
        Score::Centipawns(centipawns) => Score::Centipawns(-centipawns),
        Score::Mate(moves) => Score::Mate(-moves),
    }
}
