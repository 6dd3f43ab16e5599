//! Results and marks, summed over games.

use serde::Serialize;

use crate::board::Color;
use crate::review::Performance;
use crate::rules::GameResult;

#[derive(Clone, Default, Serialize)]
pub(crate) struct Tally {
    /// Unfinished ones included.
    pub(crate) games: u32,
    pub(crate) wins: u32,
    pub(crate) draws: u32,
    pub(crate) losses: u32,
    pub(crate) inaccuracies: usize,
    pub(crate) mistakes: usize,
    pub(crate) blunders: usize,
    pub(crate) missed_mates: usize,
    #[serde(skip)]
    accuracy_sum: f64,
    /// How many games the accuracies stand for. A part of a game counts by its share of the moves.
    #[serde(skip)]
    accuracy_weight: f64,
}

impl Tally {
    /// The share of the points in the finished games, in percent.
    pub(crate) fn score(&self) -> Option<f64> {
        mean(100.0 * f64::from(self.wins) + 50.0 * f64::from(self.draws), f64::from(self.finished()))
    }

    /// The mean of the games' accuracies.
    pub(crate) fn accuracy(&self) -> Option<f64> {
        mean(self.accuracy_sum.max(0.0), self.accuracy_weight)
    }

    pub(super) fn finished(&self) -> u32 {
        self.wins + self.draws + self.losses
    }

    pub(super) fn add_result(&mut self, result: GameResult, side: Color) {
        self.games += 1;
        match result {
            GameResult::Draw => self.draws += 1,
            GameResult::Undecided => {}
            GameResult::Win(winner) if winner == side => self.wins += 1,
            GameResult::Win(_) => self.losses += 1,
        }
    }

    pub(super) fn add_moves(&mut self, part: Option<(Performance, f64)>) {
        let Some((performance, share)) = part else { return };
        let Performance { accuracy, inaccuracies, mistakes, blunders, missed_mates, .. } = performance;
        let moves = Self { inaccuracies, mistakes, blunders, missed_mates, ..Self::default() };
        self.merge(&Self { accuracy_sum: accuracy * share, accuracy_weight: share, ..moves });
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.games += other.games;
        self.wins += other.wins;
        self.draws += other.draws;
        self.losses += other.losses;
        self.inaccuracies += other.inaccuracies;
        self.mistakes += other.mistakes;
        self.blunders += other.blunders;
        self.missed_mates += other.missed_mates;
        self.accuracy_sum += other.accuracy_sum;
        self.accuracy_weight += other.accuracy_weight;
    }
}

/// To one decimal place.
fn mean(sum: f64, count: f64) -> Option<f64> {
    (count > 0.0).then(|| (sum / count * 10.0).round() / 10.0)
}
