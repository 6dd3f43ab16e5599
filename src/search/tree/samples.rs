//! Samples: now and then, searching in full what `log_odds` only estimates, and logging the features beside the
//! result.
//!
//! They are taken in a build with the Cargo feature `tune`, under `RUST_LOG=samples=trace`.
//! `scripts/matches/fit_odds.py` fits the weights to the log.

use super::log_odds::{self, DECISIVE_EXCHANGE, Feature};
use super::node::{Node, NonPv, Query};
use super::searcher::{Searched, Searcher};
use crate::board::{Move, Position, zobrist};
use crate::eval::simd::Simd;
use crate::search::score::is_decisive;

impl<S: Simd> Searcher<'_, S> {
    /// Deep nodes are rare, so more of them are sampled.
    #[inline(always)]
    pub(crate) fn is_sample_due(&self, position: &Position, depth: i32, bound: i32) -> bool {
        cfg!(feature = "tune")
            && log::log_enabled!(target: "samples", log::Level::Trace)
            && !self.is_decided
            && !is_decisive(bound)
            && zobrist::random(position.key() ^ self.nodes) % 256 < 6 + 3 * depth.min(8) as u64
    }

    #[cold]
    pub(crate) fn sample_node(&mut self, node: &Node, features: &[Feature]) -> Searched<()> {
        let mut copy = node.clone();
        let score = self.search_moves::<NonPv>(&mut copy)?.unwrap_or(copy.best_score);
        record(score >= node.beta, features);
        Ok(())
    }

    #[cold]
    pub(crate) fn sample_move(&mut self, node: &Node, mv: Move, features: &[Feature]) -> Searched<()> {
        let query = Query::null_window(-node.alpha, node.ply + 1, node.depth - 1, true);
        self.sample_child(node.position, mv, query, features)
    }

    #[cold]
    pub(crate) fn sample_capture(
        &mut self,
        position: &Position,
        mv: Move,
        ply: usize,
        alpha: i32,
        features: &[Feature],
    ) -> Searched<()> {
        let amounts = (-DECISIVE_EXCHANGE..=DECISIVE_EXCHANGE).step_by(20);
        let won = amounts.take_while(|&amount| position.see_at_least(mv, amount)).last();
        let features = [features, &log_odds::of_exchange(won.unwrap_or(-DECISIVE_EXCHANGE))].concat();
        self.sample_child(position, mv, Query::null_window(-alpha, ply + 1, 0, true), &features)
    }

    fn sample_child(
        &mut self,
        position: &Position,
        mv: Move,
        query: Query,
        features: &[Feature],
    ) -> Searched<()> {
        let mut child = *position;
        self.make(&mut child, query.ply - 1, mv)?;
        let score = self.search::<NonPv>(&child, query)?;
        self.unmake();
        record(score < query.beta, features);
        Ok(())
    }
}

fn record(succeeded: bool, features: &[Feature]) {
    let features: Vec<String> =
        features.iter().map(|feature| format!("{}={}", feature.name, feature.value)).collect();
    log::trace!(target: "samples", "succeeded={} {}", u8::from(succeeded), features.join(" "));
}
