//! The scores that a glance gives each move. They have no table and no history, so a position gets the same
//! ones in training and in play, whatever becomes of the real search.

use std::cmp::Reverse;
use std::sync::Arc;

use crate::board::{Move, Position, Wanted};
use crate::cpu::{Backend, dispatch};
use crate::eval::simd::Simd;
use crate::eval::{Evaluator, MAX_EVALUATION, Network};

pub(super) const MATE: i32 = MAX_EVALUATION + 1;
const LONGEST_LINE: usize = 7;
/// For one move. Only a board full of queens needs so many.
const MOST_NODES: u32 = 150;

/// A person's winning chances in percent, for a score in the network's units.
pub(crate) fn winning_chances(score: i32) -> f32 {
    100.0 / (1.0 + (-score as f32 / 800.0).exp())
}

/// A move's score for its player at three depths.
#[derive(Clone, Copy)]
pub(super) struct Scores {
    pub(super) at_once: i32,
    pub(super) after_captures: i32,
    /// The opponent may also start with a safe check.
    pub(super) after_checks: i32,
}

pub(crate) struct ShallowSearch {
    evaluator: Evaluator,
    nodes: u32,
}

impl ShallowSearch {
    pub(crate) fn new(network: Arc<Network>) -> Self {
        Self { evaluator: Evaluator::new(network, LONGEST_LINE + 1), nodes: 0 }
    }

    pub(super) fn scores(&mut self, position: &Position, moves: &[Move]) -> Vec<Scores> {
        dispatch!(Backend::best(), |simd| {
            self.evaluator.start_at(simd, position);
            moves.iter().map(|&mv| self.score(simd, position, mv)).collect()
        })
    }

    fn score(&mut self, simd: impl Simd, position: &Position, mv: Move) -> Scores {
        self.nodes = 0;
        let child = self.make(position, mv);
        let standing = self.standing_score(simd, &child);
        let captures = self.quiesce(simd, &child, standing, 1, [-MATE, MATE]);
        let mut checks = captures;
        if standing.is_some() {
            for reply in child.moves(Wanted::Quiet) {
                if child.gives_direct_check(reply) && child.see_at_least(reply, 0) {
                    checks = checks.max(self.try_move(simd, &child, reply, 1, [checks, MATE]));
                }
            }
        }
        self.evaluator.pop();
        Scores { at_once: -standing.unwrap_or(captures), after_captures: -captures, after_checks: -checks }
    }

    fn quiesce(
        &mut self,
        simd: impl Simd,
        position: &Position,
        standing: Option<i32>,
        ply: usize,
        [alpha, beta]: [i32; 2],
    ) -> i32 {
        let mut best = standing.unwrap_or(-MATE);
        if best >= beta {
            return best;
        }
        let mut moves = position.moves(if standing.is_some() { Wanted::Noisy } else { Wanted::All });
        if !moves.is_empty() && (ply >= LONGEST_LINE || self.nodes >= MOST_NODES) {
            return standing.unwrap_or_else(|| self.evaluator.evaluate(simd, position));
        }
        moves.retain(|&mut mv| standing.is_none() || position.see_at_least(mv, -50));
        moves.sort_by_key(|&mv| (Reverse(position.gain(mv)), position.mover(mv).role()));
        for mv in moves {
            best = best.max(self.try_move(simd, position, mv, ply, [alpha.max(best), beta]));
            if best >= beta {
                break;
            }
        }
        best
    }

    fn try_move(
        &mut self,
        simd: impl Simd,
        position: &Position,
        mv: Move,
        ply: usize,
        [alpha, beta]: [i32; 2],
    ) -> i32 {
        let child = self.make(position, mv);
        let standing = self.standing_score(simd, &child);
        let score = -self.quiesce(simd, &child, standing, ply + 1, [-beta, -alpha]);
        self.evaluator.pop();
        score
    }

    /// A side in check cannot stand pat.
    fn standing_score(&mut self, simd: impl Simd, position: &Position) -> Option<i32> {
        (!position.in_check()).then(|| self.evaluator.evaluate(simd, position))
    }

    fn make(&mut self, position: &Position, mv: Move) -> Position {
        self.nodes += 1;
        let mut child = *position;
        self.evaluator.push(child.make(mv));
        child
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scores(fen: &str, mv: &str) -> Scores {
        let position = Position::from_fen(fen).unwrap();
        ShallowSearch::new(Network::embedded()).scores(&position, &[position.parse_uci(mv).unwrap()])[0]
    }

    #[test]
    fn each_depth_sees_more() {
        let rooks = "3r2k1/5ppp/8/8/8/8/5PPP/R5K1 w - -";
        let leaves_the_back_rank = scores(rooks, "a1a7");
        assert!(leaves_the_back_rank.after_captures > -MATE);
        assert_eq!(leaves_the_back_rank.after_checks, -MATE);
        assert!(scores(rooks, "a1d1").after_captures < -1000);
        assert_eq!(scores("6k1/5ppp/8/8/8/8/8/R5K1 w - -", "a1a8").at_once, MATE);
    }
}
