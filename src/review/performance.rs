//! One player's moves, summed up.

use serde::Serialize;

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

#[derive(Serialize)]
pub(crate) struct PerformanceJson {
    accuracy: f64,
    average_loss: u32,
    inaccuracies: usize,
    mistakes: usize,
    blunders: usize,
    missed_mates: usize,
}

impl From<Performance> for PerformanceJson {
    fn from(performance: Performance) -> Self {
        let Performance { accuracy, average_loss, inaccuracies, mistakes, blunders, missed_mates } =
            performance;
        Self { accuracy, average_loss, inaccuracies, mistakes, blunders, missed_mates }
    }
}

impl Review {
    /// How well one side played, or `None` if it made no move.
    pub fn performance(&self, player: Color) -> Option<Performance> {
        let (performance, _) = self.performance_where(player, |_| true)?;
        let average_loss = self.stated_losses[player.index()].unwrap_or(performance.average_loss);
        Some(Performance { average_loss, ..performance })
    }

    /// How well `player` played in the positions that `counts`, and the share of the player's moves that they are.
    ///
    /// What the game's accuracy lacks of 100 is shared out by what each move's lacks. So the game's accuracy is
    /// the mean of its parts', weighted by their shares.
    pub(crate) fn performance_where(
        &self,
        player: Color,
        counts: impl Fn(&Position) -> bool,
    ) -> Option<(Performance, f64)> {
        let is_choice = |(_, reviewed): &(usize, &ReviewedMove)| {
            reviewed.played.is_some() && reviewed.best.is_some() && reviewed.position.turn() == player
        };
        let chances = self.chances_of(player);
        let own = self.moves.iter().enumerate().filter(is_choice);
        let own = own.map(|(ply, reviewed)| (MoveAccuracy::of(&chances, ply), reviewed));
        let all: Vec<MoveAccuracy> = own.clone().map(|(accuracy, _)| accuracy).collect();
        let (part, moves): (Vec<_>, Vec<_>) = own.filter(|(_, reviewed)| counts(&reviewed.position)).unzip();
        if moves.is_empty() {
            return None;
        }
        let lost: f64 = moves.iter().map(|reviewed| f64::from(reviewed.centipawn_loss)).sum();
        let count = |mark| moves.iter().filter(|reviewed| reviewed.judgement == Some(mark)).count();
        let performance = Performance {
            accuracy: (accuracy::of_part(&part, &all) * 10.0).round() / 10.0,
            average_loss: (lost / moves.len() as f64).round() as u32,
            inaccuracies: count(Judgement::Inaccuracy),
            mistakes: count(Judgement::Mistake),
            blunders: count(Judgement::Blunder),
            missed_mates: moves.iter().filter(|reviewed| reviewed.missed_mate.is_some()).count(),
        };
        Some((performance, part.len() as f64 / all.len() as f64))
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
