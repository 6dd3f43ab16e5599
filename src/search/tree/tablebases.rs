//! Tablebase results inside the search.

use std::sync::atomic::Ordering::Relaxed;

use super::node::Node;
use super::searcher::Searcher;
use crate::eval::simd::Simd;
use crate::search::report::Bound;
use crate::search::score::{DRAW, NONE, TABLE_WIN, is_decisive};
use crate::search::table::Entry;
use crate::tablebase::Verdict;

/// The score of a verdict at `ply`. A cursed win is just better than a draw.
pub(crate) fn score_of(verdict: Verdict, ply: usize) -> i32 {
    match verdict {
        Verdict::Loss => ply as i32 - TABLE_WIN,
        Verdict::BlessedLoss => DRAW - 4,
        Verdict::Draw => DRAW,
        Verdict::CursedWin => DRAW + 4,
        Verdict::Win => TABLE_WIN - ply as i32,
    }
}

/// Whether a tablebase score ends the node. A win or a loss is only a bound, as a mate would outdo it.
#[inline(always)]
pub(crate) fn settles(node: &Node, known: i32) -> bool {
    !is_decisive(known) || if known > 0 { known >= node.beta } else { known <= node.alpha }
}

impl<S: Simd> Searcher<'_, S> {
    /// Probes just after captures and pawn moves, where the fifty-move count cannot mislead.
    #[inline(always)]
    pub(crate) fn probe_tablebases(&mut self, node: &Node) -> Option<i32> {
        let (pieces, most) = (node.position.occupied().count(), self.job.probed_pieces);
        let worth_it = pieces < most || pieces == most && node.depth >= self.job.tablebases.least_depth;
        if worth_it && node.position.halfmove_clock() == 0 && node.excluded.is_none() {
            self.look_up(node)
        } else {
            None
        }
    }

    #[cold]
    fn look_up(&mut self, node: &Node) -> Option<i32> {
        let score = score_of(self.job.tablebases.probe(node.position)?, node.ply);
        self.job.tablebase_hits.fetch_add(1, Relaxed);
        let bound = match score {
            _ if !is_decisive(score) => Bound::Exact,
            1.. => Bound::Lower,
            _ => Bound::Upper,
        };
        if settles(node, score) {
            let entry = Entry {
                mv: None,
                score,
                bound: Some(bound),
                depth: node.depth + 6,
                raw_eval: NONE,
                was_pv: node.was_pv,
            };
            self.table.store(node.key, node.ply, entry);
        }
        Some(score)
    }
}
