//! Trials: now and then, searching in full what `odds` only guesses, and logging the signs beside the result.
//!
//! They run in a build with the feature `tune`, under `RUST_LOG=trials=trace`. `scripts/matches/fit_odds.py`
//! fits the weights to the log.

use super::node::{Node, NonPv, Query};
use super::odds::{self, DECISIVE_EXCHANGE, Sign};
use super::score::is_decisive;
use super::searcher::{Searched, Searcher};
use crate::board::{Move, Position, zobrist};
use crate::eval::simd::Simd;

impl<S: Simd> Searcher<'_, S> {
    /// Deep nodes are rare, so more of them are tried.
    #[inline(always)]
    pub(super) fn is_trial_due(&self, position: &Position, depth: i32, bound: i32) -> bool {
        cfg!(feature = "tune")
            && log::log_enabled!(target: "trials", log::Level::Trace)
            && !self.is_decided
            && !is_decisive(bound)
            && zobrist::random(position.key() ^ self.nodes) % 256 < 6 + 3 * depth.min(8) as u64
    }

    #[cold]
    pub(super) fn try_node(&mut self, node: &Node, signs: &[Sign]) -> Searched<()> {
        let mut copy = node.clone();
        let score = self.search_moves::<NonPv>(&mut copy)?.unwrap_or(copy.best_score);
        record(score >= node.beta, signs);
        Ok(())
    }

    #[cold]
    pub(super) fn try_move(&mut self, node: &Node, mv: Move, signs: &[Sign]) -> Searched<()> {
        let query = Query::null_window(-node.alpha, node.ply + 1, node.depth - 1, true);
        self.try_child(node.position, mv, query, signs)
    }

    #[cold]
    pub(super) fn try_capture(
        &mut self,
        position: &Position,
        mv: Move,
        ply: usize,
        alpha: i32,
        signs: &[Sign],
    ) -> Searched<()> {
        let amounts = (-DECISIVE_EXCHANGE..=DECISIVE_EXCHANGE).step_by(20);
        let won = amounts.take_while(|&amount| position.exchange_wins(mv, amount)).last();
        let signs = [signs, &odds::of_exchange(won.unwrap_or(-DECISIVE_EXCHANGE))].concat();
        self.try_child(position, mv, Query::null_window(-alpha, ply + 1, 0, true), &signs)
    }

    fn try_child(&mut self, position: &Position, mv: Move, query: Query, signs: &[Sign]) -> Searched<()> {
        let child = self.make(position, query.ply - 1, mv)?;
        let score = self.search::<NonPv>(&child, query)?;
        self.unmake();
        record(score < query.beta, signs);
        Ok(())
    }
}

fn record(succeeded: bool, signs: &[Sign]) {
    let signs: Vec<String> = signs.iter().map(|sign| format!("{}={}", sign.name, sign.strength)).collect();
    log::trace!(target: "trials", "succeeded={} {}", u8::from(succeeded), signs.join(" "));
}
