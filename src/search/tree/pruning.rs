//! Forward pruning, of a whole node or of one move.
//!
//! A mistake costs more the deeper the search that it replaces, so each ply of depth asks for higher log-odds.

use super::log_odds::UNIT;
use super::move_loop::Candidate;
use super::node::{Node, NonPv, Query};
use super::reductions::{PLY, logarithm};
use super::searcher::{Searched, Searcher};
use crate::board::Move;
use crate::eval::KNOWN_WIN;
use crate::eval::simd::Simd;
use crate::search::ordering::picker::Picker;
use crate::search::params;
use crate::search::report::Bound;
use crate::search::score::{blended, is_decisive, is_loss, is_win};
use crate::search::table::Entry;

/// The depth up to which razoring applies, and by which ProbCut's search is reduced.
const SHALLOW: i32 = 4;
/// From this depth a null-move cutoff gets a verification search with real moves, in case of zugzwang.
const VERIFICATION_DEPTH: i32 = 14;

impl<S: Simd> Searcher<'_, S> {
    /// Razoring, reverse futility pruning and null move pruning. A decided game prunes little, as that would hide
    /// sacrifices and zugzwangs.
    #[inline(always)]
    pub(crate) fn prune_node(&mut self, node: &Node) -> Searched<Option<i32>> {
        // The static evaluation does not see a fifty-move draw that the search would reach.
        let is_draw_in_reach = node.position.plies_until_fifty_moves() as i32 <= node.depth;
        if is_decisive(node.beta) || is_win(node.estimate) || is_draw_in_reach {
            return Ok(None);
        }
        if node.estimate < node.beta {
            return self.razoring(node);
        }
        // The score of a known win does not see that the bare king attacks a piece.
        let position = node.position;
        if node.static_eval > KNOWN_WIN && (position.threats() & position.side(position.turn())).any() {
            return Ok(None);
        }
        // Reverse futility pruning: a node that is nearly sure to fail high is not searched.
        let needed = params::reverse_futility_base()
            + params::reverse_futility_depth() * node.depth
            + params::reverse_futility_late_depth() * (node.depth - SHALLOW).max(0)
            + params::reverse_futility_former_pv() * i32::from(node.was_pv);
        if node.log_odds >= needed && !(self.is_decided && node.depth >= params::decided_pruning_depth()) {
            return Ok(Some(blended(node.estimate, node.beta, params::reverse_futility_blend())));
        }
        if self.may_try_null_move(node) { self.null_move(node) } else { Ok(None) }
    }

    /// Razoring: far below alpha and at low depth only a capture can help, so the quiescence search decides.
    #[inline(always)]
    fn razoring(&mut self, node: &Node) -> Searched<Option<i32>> {
        let margin = params::razoring_base() + params::razoring_depth() * node.depth;
        if node.depth > SHALLOW || node.estimate + margin >= node.alpha || self.is_decided {
            return Ok(None);
        }
        let score = self.quiesce::<NonPv>(node.position, node.ply, node.alpha, node.beta)?;
        Ok((score <= node.alpha).then_some(score))
    }

    /// A null move is tried only where a cutoff is likely, and zugzwang is not.
    #[inline(always)]
    fn may_try_null_move(&self, node: &Node) -> bool {
        // The deeper the node, the less a null move costs beside the search that it may save.
        let needed = params::null_move_base() - params::null_move_depth() * logarithm(node.depth) / UNIT
            + params::null_move_all_node() * i32::from(!node.is_cut_node);
        node.log_odds >= needed
            && node.static_eval >= node.beta
            && !(self.is_decided || self.is_verifying || self.job.limits.mate.is_some())
            && self.stack.before(node.ply, 1).mv.is_some()
            && node.position.non_pawns(node.position.turn()).any()
    }

    /// Null move pruning (NMP): if passing the turn still fails high, some real move almost surely does.
    #[inline(always)]
    fn null_move(&mut self, node: &Node) -> Searched<Option<i32>> {
        let Node { position, ply, depth, beta, .. } = *node;
        let reduction = params::null_move_reduction()
            + params::null_move_reduction_depth() * depth
            + params::null_move_reduction_odds() * node.log_odds / PLY;
        let reduced = depth - reduction / PLY;
        let mut passed = *position;
        passed.pass();
        self.table.prefetch(self.context.key(&passed, ply + 1));
        self.stack[ply].note_null_move();
        self.keys.push_null_move(&passed);
        let score = -self.search::<NonPv>(&passed, Query::null_window(1 - beta, ply + 1, reduced, false))?;
        self.keys.pop();
        if score < beta {
            return Ok(None);
        }
        if depth >= VERIFICATION_DEPTH {
            self.is_verifying = true;
            let verified = self.search::<NonPv>(position, Query::null_window(beta, ply, reduced, false))?;
            self.is_verifying = false;
            if verified < beta {
                return Ok(None);
            }
        }
        // A mate that was found after a null move is not proven.
        Ok(Some(if is_win(score) { beta } else { score }))
    }

    /// ProbCut: an early capture that beats beta by a margin in a much shallower search would beat it in the
    /// full one.
    #[inline(always)]
    pub(crate) fn probcut(&mut self, node: &Node, mv: Move) -> Searched<Option<i32>> {
        let Node { position, ply, depth, entry, .. } = *node;
        let (probcut_beta, reduced) = (node.beta + params::probcut_margin(), depth - SHALLOW);
        let is_promising = mv.is_noisy()
            && reduced >= 0
            && node.move_count <= 2
            && !(node.excluded.is_some() || self.is_decided || is_decisive(node.beta) || position.in_check())
            && node.estimate + position.gain(mv) >= probcut_beta
            && (entry.depth <= reduced || entry.score >= probcut_beta)
            && position.see_at_least(mv, 0);
        if !is_promising {
            return Ok(None);
        }
        let mut child = *position;
        self.make(&mut child, ply, mv)?;
        let score =
            -self.search::<NonPv>(&child, Query::null_window(1 - probcut_beta, ply + 1, reduced, false))?;
        self.unmake();
        if score < probcut_beta || is_decisive(score) {
            return Ok(None);
        }
        let found = Entry { mv: Some(mv), score, bound: Some(Bound::Lower), depth: reduced + 1, ..entry };
        self.table.store(node.key, ply, Entry { raw_eval: node.raw_eval, ..found });
        Ok(Some(score - params::probcut_margin()))
    }
}

/// Late move pruning (LMP). The log-odds count the move number, the static evaluation, the histories and the
/// exchange, so this one test also does the work of futility pruning, history pruning and SEE pruning.
///
/// Nothing is pruned until some move avoids a loss, so mate scores are true.
#[inline(always)]
pub(crate) fn prunes_late_move(node: &mut Node, candidate: &Candidate, picker: &mut Picker) -> bool {
    let position = node.position;
    let needed = params::move_pruning_base()
        - params::move_pruning_depth() * node.depth
        - params::move_pruning_former_pv() * i32::from(node.was_pv);
    if candidate.log_odds >= needed
        || is_loss(node.best_score)
        || position.non_pawns(position.turn()).is_empty()
    {
        return false;
    }
    if !candidate.mv.is_noisy() && candidate.log_odds_without_tactics < needed {
        picker.skip_quiet();
        // The node's upper bound must allow for the moves that are pruned: their futility value.
        let futility_value = node.static_eval + params::futility_bound() * node.depth;
        if futility_value <= node.alpha && !is_decisive(futility_value) {
            node.best_score = node.best_score.max(futility_value);
        }
    }
    true
}
