//! The review of one move, for a game that is still being played.

use super::ReviewedMove;
use super::examiner::Examiner;
use crate::board::Move;
use crate::engine::Engine;
use crate::rules::{Game, IllegalMove};
use crate::search::{Control, Limits, Score};
use crate::tactics::Explanation;

/// A reviewed move, with what a review keeps only for bad ones.
pub(crate) struct Verdict {
    pub(crate) reviewed: ReviewedMove,
    /// The move, and the best play after it.
    pub(crate) line: Vec<Move>,
    /// That line's score, for the player.
    pub(crate) score: Score,
    /// The opponent's best reply, whatever the mark.
    pub(crate) reply: Explanation,
    /// The player's winning chances after the best move and after this one, in percent.
    pub(crate) chances: [f64; 2],
}

impl Verdict {
    /// Judges `mv` as the next move of `game`. The engine first forgets its earlier searches.
    pub(crate) fn new(
        engine: &mut Engine,
        game: &Game,
        mv: Move,
        limits: &Limits,
    ) -> Result<Self, IllegalMove> {
        Examiner::new(engine, limits, &Control::new()).examine_move(game, mv)
    }
}
