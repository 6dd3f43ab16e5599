//! The moves at the root, and what has been found out about each.

use std::cmp::Reverse;

use crate::board::Move;
use crate::search::report::Bound;
use crate::search::score::INFINITE;
use crate::tablebase::{Ranked, Verdict};

/// The result of searching one root move.
#[derive(Clone, Debug)]
pub(crate) struct RootLine {
    /// The root move and the best play after it.
    pub(crate) moves: Vec<Move>,
    pub(crate) score: i32,
    /// The score for people, where that differs.
    pub(crate) shown: Option<i32>,
    pub(crate) bound: Bound,
    pub(crate) depth: i32,
    pub(crate) selective_depth: usize,
}

impl RootLine {
    pub(crate) fn exact(moves: Vec<Move>, score: i32, depth: i32) -> Self {
        Self { score, shown: None, bound: Bound::Exact, depth, selective_depth: moves.len(), moves }
    }
}

pub(crate) struct RootMove {
    pub(crate) mv: Move,
    /// Its standing in the tablebases, which outweighs any score.
    rank: Reverse<(Verdict, i32)>,
    /// The score in the current pass, or `-INFINITE` if the move is known only to be worse than another.
    score: i32,
    /// A running mean of its scores, on which the next window is centred.
    pub(crate) average: Option<i32>,
    pub(crate) nodes: u64,
    pub(crate) latest: Option<RootLine>,
}

/// Best first. For MultiPV, a pass searches the moves from `first` on, so each pass finds one more line.
pub(crate) struct RootMoves {
    pub(crate) moves: Vec<RootMove>,
    pub(crate) first: usize,
    /// A fading count of the times that a move has overtaken the best.
    pub(crate) changes: f64,
}

impl RootMoves {
    pub(crate) fn new(moves: &[Ranked]) -> Self {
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
    pub(crate) fn leader(&self) -> &RootMove {
        &self.moves[self.first]
    }

    pub(crate) fn is_in_pass(&self, mv: Move) -> bool {
        self.moves[self.first..].iter().any(|root| root.mv == mv && root.rank == self.leader().rank)
    }

    pub(crate) fn begin_pass(&mut self) {
        self.moves[self.first..].iter_mut().for_each(|root| root.score = -INFINITE);
    }

    /// Notes a finished search of `mv`. It has found a line if the move came first or beat those before it.
    pub(crate) fn record(&mut self, mv: Move, nodes: u64, found: Option<RootLine>) {
        let Some(root) = self.moves.iter_mut().find(|root| root.mv == mv) else { return };
        root.nodes += nodes;
        if let Some(found) = found {
            root.score = found.score;
            root.average = Some(root.average.map_or(found.score, |average| average.midpoint(found.score)));
            root.latest = Some(found);
        }
    }

    /// The sort is stable, so moves without a score keep the order of earlier passes.
    pub(crate) fn end_pass(&mut self) {
        self.moves[self.first..].sort_by_key(|root| (root.rank, -root.score));
    }

    /// The lines of the first `count` moves, once each has had its pass.
    pub(crate) fn lines(&mut self, count: usize) -> Vec<RootLine> {
        self.moves[..count].sort_by_key(|root| (root.rank, -root.score));
        self.moves[..count].iter().filter_map(|root| root.latest.clone()).collect()
    }
}
