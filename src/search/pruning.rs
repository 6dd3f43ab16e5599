//! Pruning: taking the result of a whole node, or of one move, for granted.
//!
//! A mistake costs more the deeper the search that it replaces, so each ply asks for longer odds.

use super::move_loop::Candidate;
use super::node::{Node, NonPv, Query};
use super::odds::UNIT;
use super::params;
use super::picker::Picker;
use super::reductions::{PLY, logarithm};
use super::report::Bound;
use super::score::{blended, is_decisive, is_loss, is_win};
use super::searcher::{Searched, Searcher};
use super::table::Entry;
use crate::board::Move;
use crate::eval::KNOWN_WIN;
use crate::eval::simd::Simd;

/// So many plies seldom overturn a wide margin.
const SHALLOW: i32 = 4;
/// From this depth a null-move cutoff is checked by a search with real moves, in case of zugzwang.
const VERIFICATION_DEPTH: i32 = 14;

impl<S: Simd> Searcher<'_, S> {
    /// A decided game prunes little, as that would hide sacrifices and zugzwangs.
    #[inline(always)]
    pub(super) fn prune_node(&mut self, node: &Node) -> Searched<Option<i32>> {
        if is_decisive(node.beta) || is_win(node.estimate) {
            return Ok(None);
        }
        if node.estimate < node.beta {
            return self.last_chance(node);
        }
        // A known win says nothing of a piece that the bare king has caught.
        let position = node.position;
        if node.evaluation > KNOWN_WIN && (position.threats() & position.side(position.turn())).any() {
            return Ok(None);
        }
        let needed = params::sure_base()
            + params::sure_depth() * node.depth
            + params::sure_late_depth() * (node.depth - SHALLOW).max(0)
            + params::sure_former_pv() * i32::from(node.was_pv);
        if node.odds >= needed && !(self.is_decided && node.depth >= params::decided_pruning_depth()) {
            return Ok(Some(blended(node.estimate, node.beta, params::sure_blend())));
        }
        if self.may_pass(node) { self.null_move(node) } else { Ok(None) }
    }

    /// Far behind and near the horizon, only a capture can help.
    #[inline(always)]
    fn last_chance(&mut self, node: &Node) -> Searched<Option<i32>> {
        let within_reach = params::hopeless_base() + params::hopeless_depth() * node.depth;
        if node.depth > SHALLOW || node.estimate + within_reach >= node.alpha || self.is_decided {
            return Ok(None);
        }
        let score = self.quiesce::<NonPv>(node.position, node.ply, node.alpha, node.beta)?;
        Ok((score <= node.alpha).then_some(score))
    }

    /// A pass misleads where the node is in doubt, or where having to move may be the whole trouble.
    #[inline(always)]
    fn may_pass(&self, node: &Node) -> bool {
        // The deeper the node, the less a pass costs beside the search that it may save.
        let needed = params::null_odds() - params::null_odds_depth() * logarithm(node.depth) / UNIT
            + params::null_odds_all_node() * i32::from(!node.is_cut_node);
        node.odds >= needed
            && node.evaluation >= node.beta
            && !(self.is_decided || self.is_verifying || self.job.limits.mate.is_some())
            && self.stack.before(node.ply, 1).mv.is_some()
            && node.position.non_pawns(node.position.turn()).any()
    }

    /// If passing the turn still holds beta, some real move surely does.
    #[inline(always)]
    fn null_move(&mut self, node: &Node) -> Searched<Option<i32>> {
        let Node { position, ply, depth, beta, .. } = *node;
        let reduction = params::null_reduction()
            + params::null_reduction_depth() * depth
            + params::null_reduction_odds() * node.odds / PLY;
        let reduced = depth - reduction / PLY;
        let mut passed = *position;
        passed.pass();
        self.table.prefetch(passed.key(), passed.halfmove_clock());
        self.stack[ply].note_pass();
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
        // A mate that needs a pass is no proof.
        Ok(Some(if is_win(score) { beta } else { score }))
    }

    /// A leading capture that beats beta by far in a much shallower search would beat it in the full one.
    #[inline(always)]
    pub(super) fn windfall(&mut self, node: &Node, mv: Move) -> Searched<Option<i32>> {
        let Node { position, ply, depth, entry, .. } = *node;
        let (bar, reduced) = (node.beta + params::windfall_margin(), depth - SHALLOW);
        let is_promising = mv.is_noisy()
            && reduced >= 0
            && node.move_count <= 2
            && !(node.excluded.is_some() || self.is_decided || is_decisive(node.beta) || position.in_check())
            && node.estimate + position.gain(mv) >= bar
            && (entry.depth <= reduced || entry.score >= bar)
            && position.exchange_wins(mv, 0);
        if !is_promising {
            return Ok(None);
        }
        let child = self.make(position, ply, mv)?;
        let score = -self.search::<NonPv>(&child, Query::null_window(1 - bar, ply + 1, reduced, false))?;
        self.unmake();
        if score < bar || is_decisive(score) {
            return Ok(None);
        }
        let found = Entry { mv: Some(mv), score, bound: Some(Bound::Lower), depth: reduced + 1, ..entry };
        self.table.store(position, ply, Entry { evaluation: node.raw, ..found });
        Ok(Some(score - params::windfall_margin()))
    }
}

/// Whether to skip a move. Nothing is skipped until some move avoids a loss, so mate scores are true.
#[inline(always)]
pub(super) fn prunes_move(node: &mut Node, candidate: &Candidate, picker: &mut Picker) -> bool {
    let position = node.position;
    let needed = params::worthwhile_base()
        - params::worthwhile_depth() * node.depth
        - params::worthwhile_early_depth() * logarithm(node.depth) / UNIT
        - params::worthwhile_former_pv() * i32::from(node.was_pv);
    if candidate.odds >= needed || is_loss(node.best_score) || position.non_pawns(position.turn()).is_empty()
    {
        return false;
    }
    if !candidate.mv.is_noisy() && candidate.odds_without_tactics < needed {
        picker.skip_quiet();
        // The node's bound must allow for the moves that are skipped.
        let at_best = node.evaluation + params::skipped_gain() * node.depth;
        if at_best <= node.alpha && !is_decisive(at_best) {
            node.best_score = node.best_score.max(at_best);
        }
    }
    true
}
