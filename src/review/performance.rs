//! One player's moves, summed up.

use super::accuracy::{self, MoveAccuracy};
use super::chances::{for_white, percent};
use super::{Judgement, Review, ReviewedMove};
use crate::board::{Color, Position};
use crate::search::Score;

/// How well a player played.
///
/// ```
/// # use ferz::{Color, Engine, Limits, analysis::Review, pgn};
/// let game = pgn::Reader::new("1. f3 e5 2. g4 Qh4#".as_bytes()).next().unwrap()?;
/// let review = Review::new(&mut Engine::new(), &game, &Limits::depth(6))?;
/// let [white, black] = [Color::White, Color::Black].map(|side| review.performance(side).unwrap());
/// assert!(white.accuracy < black.accuracy);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Performance {
    /// In percent, to one decimal place. It is 100 if no move lowered the player's score.
    pub accuracy: f64,
    /// The centipawns that a move gave up on average.
    pub average_loss: u32,
    /// The moves marked `?!`.
    pub inaccuracies: usize,
    /// The moves marked `?`.
    pub mistakes: usize,
    /// The moves marked `??`.
    pub blunders: usize,
    /// The moves that let a mate go, whatever their mark.
    pub missed_mates: usize,
}

impl Review {
    /// How well `player` played in the positions that `counts`.
    pub(crate) fn performance_where(
        &self,
        player: Color,
        counts: impl Fn(&Position) -> bool,
    ) -> Option<Performance> {
        let is_counted = |(_, reviewed): &(usize, &ReviewedMove)| {
            let is_choice = reviewed.played.is_some() && reviewed.best.is_some();
            is_choice && reviewed.position.turn() == player && counts(&reviewed.position)
        };
        let (plies, moves): (Vec<usize>, Vec<&ReviewedMove>) =
            self.moves.iter().enumerate().filter(is_counted).unzip();
        if moves.is_empty() {
            return None;
        }
        let chances = self.chances_of(player);
        let accuracies: Vec<_> = plies.into_iter().map(|ply| MoveAccuracy::of(&chances, ply)).collect();
        let lost: f64 = moves.iter().map(|reviewed| f64::from(reviewed.centipawn_loss)).sum();
        let count = |mark| moves.iter().filter(|reviewed| reviewed.judgement == Some(mark)).count();
        Some(Performance {
            accuracy: (accuracy::overall(&accuracies) * 10.0).round() / 10.0,
            average_loss: (lost / moves.len() as f64).round() as u32,
            inaccuracies: count(Judgement::Inaccuracy),
            mistakes: count(Judgement::Mistake),
            blunders: count(Judgement::Blunder),
            missed_mates: moves.iter().filter(|reviewed| reviewed.missed_mate.is_some()).count(),
        })
    }

    /// In every position, from the first to the last.
    fn chances_of(&self, player: Color) -> Vec<f64> {
        let after = |reviewed: &ReviewedMove| match reviewed.score {
            Score::Mate(0) => Score::Mate(if reviewed.position.turn() == player { 1 } else { -1 }),
            score => for_white(score, player),
        };
        let scores = [for_white(self.start_score, player)].into_iter().chain(self.moves.iter().map(after));
        scores.map(percent).collect()
    }
}
