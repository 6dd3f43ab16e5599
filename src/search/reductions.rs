//! Reductions: the less likely a move is to be best, the shallower its first search.

use super::move_loop::Candidate;
use super::node::{Kind, Node};
use super::odds::{LOGIT, UNIT};
use super::params;
use super::searcher::Searcher;
use crate::eval::simd::Simd;

/// Reductions are counted in fractions of a ply.
pub(super) const PLY: i32 = 1024;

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
pub(super) fn logarithm(n: i32) -> i32 {
    LOGARITHMS[n.min(255) as usize]
}

impl<S: Simd> Searcher<'_, S> {
    /// The depth of a late move's first search. A promising move may gain a ply, and a hopeless one gets none.
    #[inline(always)]
    pub(super) fn reduced_depth<K: Kind>(&self, node: &Node, candidate: &Candidate, depth: i32) -> i32 {
        let when = |condition: bool, amount: i32| i32::from(condition) * amount;
        let reduction = params::reduction_base()
            + params::reduction_depth() * logarithm(node.depth) / UNIT
            - params::reduction_odds() * candidate.odds / LOGIT
            - if candidate.mv.is_noisy() { params::reduction_noisy() } else { rank_relief(candidate.rank) }
            // Lines that matter, or once did, are searched with more care.
            - when(K::ROOT, params::reduction_root())
            - when(K::PV, params::reduction_pv())
            - when(node.was_pv, former_pv_relief(node))
            // One good move has been found, and a second is rare.
            + when(K::PV && node.best_move.is_some(), params::reduction_raised())
            + when(node.has_singular_move, params::reduction_singular())
            // If the expected cutoff is missed, the parent will search again anyway.
            + when(node.is_cut_node, params::reduction_cut())
            + when(self.stack[node.ply + 1].cutoffs > 2, params::reduction_cutoffs())
            - when(self.is_decided && candidate.gives_check, params::decided_check());
        let least = i32::from(reduction < depth * PLY + params::reduction_overshoot());
        (depth - reduction / PLY).min(depth + i32::from(K::PV)).max(least)
    }

    /// The parent reduced by the odds of its move. This node has seen the result, and has better ones.
    #[inline(always)]
    pub(super) fn revise_reduction(&self, node: &mut Node) {
        let parent = self.stack.before(node.ply, 1);
        // Far from the horizon, an evaluation says too little.
        if parent.is_reduced && node.depth < params::revision_depth() {
            let surprise = node.odds + parent.odds - params::revision_base();
            let plies = surprise * params::revision_odds() / (LOGIT * PLY);
            node.depth = (node.depth - plies.clamp(-1, 1)).max(1);
        }
    }
}

/// The odds count a move's rank too, but depth pays better where the histories agree.
#[inline(always)]
fn rank_relief(rank: i32) -> i32 {
    const HIGH_RANK: i32 = 1 << 15;
    params::reduction_rank() * rank / HIGH_RANK
}

/// A former principal variation counts for more while its entry is deep, and for less once that has failed low.
#[inline(always)]
fn former_pv_relief(&Node { entry, depth, alpha, .. }: &Node) -> i32 {
    let has_failed = entry.score <= alpha && entry.decides(alpha + 1);
    params::reduction_former_pv() + i32::from(entry.depth >= depth) * params::reduction_deep_entry()
        - i32::from(has_failed) * params::reduction_failed_entry()
}

/// A node with no move from the table is badly ordered. A shallower search finds such a move for the next time.
#[inline(always)]
pub(super) fn for_want_of_a_move<K: Kind>(node: &Node) -> i32 {
    if K::ROOT || node.entry.mv.is_some() {
        0
    } else if node.is_cut_node {
        i32::from(node.depth >= params::unordered_cut_depth())
            + i32::from(node.depth >= params::unordered_cut_second_depth())
    } else {
        i32::from(K::PV && node.depth >= params::unordered_pv_depth())
    }
}
