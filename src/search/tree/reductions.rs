//! Reductions: the less likely a move is to be best, the shallower its first search.

use super::log_odds::{LOGIT, UNIT};
use super::move_loop::Candidate;
use super::node::{Node, NodeType};
use super::searcher::Searcher;
use crate::eval::simd::Simd;
use crate::search::params;
use crate::search::score::is_win;

/// Reductions are counted in fractions of a ply.
pub(crate) const PLY: i32 = 1024;

/// 256 times the natural logarithm. Integers keep the search the same on every platform.
static LOGARITHMS: [i32; 256] = {
    let mut table = [0; 256];
    let (mut n, mut sum) = (2, 0);
    while n < 256 {
        // ln(n) - ln(n - 1) is close to 2x + 2x³/3, where x = 1 / (2n - 1).
        let odd = 2 * n as i32 - 1;
        sum += (2 << 20) / odd + (2 << 20) / (3 * odd * odd * odd);
        table[n] = sum >> 12;
        n += 1;
    }
    table
};

#[inline(always)]
pub(crate) fn logarithm(n: i32) -> i32 {
    LOGARITHMS[n.min(255) as usize]
}

impl<S: Simd> Searcher<'_, S> {
    /// Late move reductions (LMR): the depth of a late move's first search. A promising move may gain a ply, and
    /// a hopeless one drops into the quiescence search.
    #[inline(always)]
    pub(crate) fn late_move_reduction<N: NodeType>(
        &self,
        node: &Node,
        candidate: &Candidate,
        depth: i32,
    ) -> i32 {
        let when = |condition: bool, amount: i32| i32::from(condition) * amount;
        let reduction = params::lmr_base()
            + params::lmr_depth() * logarithm(node.depth) / UNIT
            - params::lmr_odds() * candidate.log_odds / LOGIT
            - if candidate.mv.is_noisy() { params::lmr_noisy() } else { order_score_relief(candidate.order_score) }
            // Principal variations, present and former, are reduced less.
            - when(N::ROOT, params::lmr_root())
            - when(N::PV, params::lmr_pv())
            - when(node.was_pv, former_pv_relief(node))
            // One good move has been found, and a second is rare.
            + when(N::PV && node.best_move.is_some(), params::lmr_alpha_raised())
            // If the expected cutoff is missed, the parent will search again anyway.
            + when(node.is_cut_node, params::lmr_cut_node())
            + when(node.is_cut_node && node.entry.mv.is_none(), params::lmr_no_table_move())
            + when(self.stack[node.ply + 1].cutoffs > 2, params::lmr_cutoff_count())
            + if self.is_won_ending { won_ending_reduction(node) } else { 0 }
            - when(self.is_decided && candidate.gives_check, params::decided_check());
        // Where no move is expected to succeed, shallow nodes reduce more still.
        let growth = when(!N::PV && !node.is_cut_node, params::lmr_all_node());
        let reduction = reduction + reduction.max(0) * growth / (16 * (node.depth + 1));
        let least = i32::from(reduction < depth * PLY + params::lmr_overshoot());
        (depth - reduction / PLY).min(depth + i32::from(N::PV)).max(least)
    }

    /// Hindsight reduction: the parent reduced its move without knowing this node's static evaluation. If that is
    /// a surprise, the depth changes by a ply either way.
    #[inline(always)]
    pub(crate) fn hindsight_reduction(&self, node: &mut Node) {
        let parent = self.stack.before(node.ply, 1);
        // Far from the horizon, an evaluation says too little.
        if parent.is_reduced && node.depth < params::hindsight_depth() {
            let surprise = node.log_odds + parent.log_odds - params::hindsight_base();
            let plies = surprise * params::hindsight_odds() / (LOGIT * PLY);
            node.depth = (node.depth - plies.clamp(-1, 1)).max(1);
        }
    }
}

/// In a won ending nearly every move keeps the win, so the log-odds tell few of them apart and the tree stays wide.
/// Reducing by the product of the logarithms narrows it, most of all where only a shorter mate is at stake.
#[inline(always)]
fn won_ending_reduction(node: &Node) -> i32 {
    let slope = params::decided_lmr() + i32::from(is_win(node.alpha)) * params::decided_lmr_mate();
    slope * logarithm(node.depth) * logarithm(node.move_count) / (UNIT * UNIT)
}

/// A quiet move with good histories is reduced less, beyond what its log-odds already say.
#[inline(always)]
fn order_score_relief(order_score: i32) -> i32 {
    const HIGH_SCORE: i32 = 1 << 15;
    params::lmr_order_score() * order_score / HIGH_SCORE
}

/// A former principal variation counts for more while its entry is deep, and for less once that has failed low.
#[inline(always)]
fn former_pv_relief(&Node { entry, depth, alpha, .. }: &Node) -> i32 {
    let has_failed = entry.score <= alpha && entry.decides(alpha + 1);
    params::lmr_former_pv() + i32::from(entry.depth >= depth) * params::lmr_deep_entry()
        - i32::from(has_failed) * params::lmr_failed_entry()
}

/// Internal iterative reduction (IIR): a node with no table move is badly ordered, so it is searched less deeply.
/// That search leaves a table move for the next iteration.
#[inline(always)]
pub(crate) fn internal_iterative_reduction<N: NodeType>(node: &Node) -> i32 {
    let expects_best_move = !N::ROOT && (N::PV || node.is_cut_node);
    i32::from(expects_best_move && node.entry.mv.is_none() && node.depth >= params::iir_depth())
}
