//! The moves at the root, and what has been found out about each.

use std::cmp::Reverse;

use super::report::Bound;
use super::score::INFINITE;
use crate::board::Move;
use crate::tablebase::{Ranked, Verdict};

/// The result of searching one root move.
#[derive(Clone, Debug)]
pub(super) struct Finding {
    /// The root move and the best play after it.
    pub(super) moves: Vec<Move>,
    pub(super) score: i32,
    pub(super) bound: Bound,
    pub(super) depth: i32,
    pub(super) selective_depth: usize,
}

pub(super) struct RootMove {
    pub(super) mv: Move,
    /// Its standing in the tablebases, which outweighs any score.
    rank: Reverse<(Verdict, i32)>,
    /// The score in the current pass, or `-INFINITE` if the move is known only to be worse than another.
    score: i32,
    /// A running mean of its scores, on which the next window is centred.
    pub(super) average: Option<i32>,
    pub(super) nodes: u64,
    pub(super) latest: Option<Finding>,
}

/// Best first. A pass searches the moves from `first` on, so each pass finds one more line.
pub(super) struct RootMoves {
    pub(super) moves: Vec<RootMove>,
    pub(super) first: usize,
    /// A fading count of the times that a move has overtaken the best.
    pub(super) changes: f64,
}

impl RootMoves {
    pub(super) fn new(moves: &[Ranked]) -> Self {
        let unsearched = |&Ranked { mv, verdict, urgency }| RootMove {
            mv,
            rank: Reverse((verdict, urgency)),
            score: -INFINITE,
            average: None,
            nodes: 0,
            latest: None,
        };
        Self { moves: moves.iter().map(unsearched).collect(), first: 0, changes: 0.0 }
    }

    /// The best move of the current pass.
    pub(super) fn leader(&self) -> &RootMove {
        &self.moves[self.first]
    }

    pub(super) fn is_in_pass(&self, mv: Move) -> bool {
        self.moves[self.first..].iter().any(|root| root.mv == mv && root.rank == self.leader().rank)
    }

    pub(super) fn begin_pass(&mut self) {
        self.moves[self.first..].iter_mut().for_each(|root| root.score = -INFINITE);
    }

    /// Notes a finished search of `mv`. There is a finding if the move came first or beat those before it.
    pub(super) fn record(&mut self, mv: Move, nodes: u64, finding: Option<Finding>) {
        let Some(root) = self.moves.iter_mut().find(|root| root.mv == mv) else { return };
        root.nodes += nodes;
        if let Some(finding) = finding {
            root.score = finding.score;
            root.average =
                Some(root.average.map_or(finding.score, |average| average.midpoint(finding.score)));
            root.latest = Some(finding);
        }
    }

    /// The sort is stable, so moves without a score keep the order of earlier passes.
    pub(super) fn end_pass(&mut self) {
        self.moves[self.first..].sort_by_key(|root| (root.rank, -root.score));
    }

    /// The lines of the first `count` moves, once each has had its pass.
    pub(super) fn lines(&mut self, count: usize) -> Vec<Finding> {
        self.moves[..count].sort_by_key(|root| (root.rank, -root.score));
        self.moves[..count].iter().filter_map(|root| root.latest.clone()).collect()
    }
}
