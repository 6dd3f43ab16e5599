//! Scores for people, in a decided game.
//!
//! The search's own score is then mostly bonuses that lead to the mate, so people are shown the plain worth of the
//! position at the end of the line.

use super::root::RootLine;
use crate::board::{Position, Role};
use crate::eval::KNOWN_WIN;
use crate::eval::simd::Simd;
use crate::search::params;
use crate::search::report::Bound;
use crate::search::score::is_decisive;
use crate::search::static_eval::scaling;
use crate::search::tree::searcher::Searcher;

impl<S: Simd> Searcher<'_, S> {
    /// `lines` are best first, and no score is shown above an earlier one.
    pub(crate) fn find_shown_scores(&mut self, lines: &mut [RootLine]) {
        let mut ceiling = i32::MAX;
        for line in lines.iter_mut() {
            line.shown = line.shown.or_else(|| self.shown_score(line)).map(|shown| shown.min(ceiling));
            ceiling = line.shown.unwrap_or(line.score);
        }
        if let [best @ RootLine { bound: Bound::Exact, .. }, ..] = lines {
            self.last_shown = best.shown.unwrap_or(best.score);
        }
    }

    fn shown_score(&mut self, line: &RootLine) -> Option<i32> {
        let (sign, lead) = (line.score.signum(), line.score.abs());
        // The bonus for flight squares can also take a score below the decided lead.
        if is_decisive(line.score) || lead <= params::decided_lead() * if self.is_decided { 3 } else { 4 } / 4
        {
            return None;
        }
        // The line of a bound may end anywhere.
        let worth = if line.bound == Bound::Exact {
            // The network does not score a position in check.
            let steps = line.moves.iter().scan(self.job.root, |position, &mv| {
                position.make(mv);
                Some(*position)
            });
            let end = steps.filter(|position| !position.in_check()).last().unwrap_or(self.job.root);
            self.plain_worth(&end) * if end.turn() == self.job.root.turn() { 1 } else { -1 }
        } else {
            self.last_shown
        };
        Some(sign * (sign * worth).max(lead.min(params::decided_lead())))
    }

    /// For the side to move. Against a bare king, each man counts as it does in a textbook: a rook is about +5.
    fn plain_worth(&mut self, position: &Position) -> i32 {
        let score = self.evaluate_apart(position);
        if score.abs() <= KNOWN_WIN {
            return scaling::scaled(score, position);
        }
        let material: i32 =
            Role::ALL.iter().map(|&role| role.value() * position.role(role).count() as i32).sum();
        score.signum() * (2 * material).min(KNOWN_WIN)
    }
}
