//! History updates: the bonuses and penalties that a node gives when it is done.

use arrayvec::ArrayVec;

use crate::board::Move;
use crate::eval::simd::Simd;
use crate::search::params;
use crate::search::score::{NONE, is_decisive};
use crate::search::tree::log_odds::LOGIT;
use crate::search::tree::node::Node;
use crate::search::tree::searcher::Searcher;

/// A cutoff by more than this says no more of its move.
const CLEAR_SURPLUS: i32 = 150;
/// A move later than this in the order is no more of a surprise.
const LATE_MOVE: i32 = 12;

/// The first moves that a node searched without raising alpha.
#[derive(Default)]
pub(crate) struct SearchedMoves {
    quiet: ArrayVec<Move, 32>,
    noisy: ArrayVec<Move, 16>,
}

impl SearchedMoves {
    #[inline(always)]
    pub(crate) fn note(&mut self, mv: Move) {
        // Moves this late have low histories already.
        let _ = if mv.is_noisy() { self.noisy.try_push(mv) } else { self.quiet.try_push(mv) };
    }
}

/// A deeper search is better evidence.
#[inline(always)]
fn bonus(depth: i32) -> i32 {
    (params::bonus_depth() * (2 * depth - 1) / 2).min(params::bonus_most())
}

#[inline(always)]
fn penalty(depth: i32) -> i32 {
    -(params::penalty_depth() * (3 * depth - 1) / 3).min(params::penalty_most())
}

impl<S: Simd> Searcher<'_, S> {
    #[inline(always)]
    pub(crate) fn update_histories(&mut self, node: &Node, searched: &SearchedMoves) {
        let Node { position, ply, depth, .. } = *node;
        let Some(best) = node.best_move else { return self.reward_prior_move(node) };
        let bonus = bonus(depth)
            + params::bonus_table_move() * i32::from(Some(best) == node.entry.mv)
            + params::bonus_surplus() * (node.best_score - node.beta).clamp(0, CLEAR_SURPLUS) / CLEAR_SURPLUS
            + params::bonus_behind() * i32::from(node.static_eval < node.alpha);
        let penalty = (penalty(depth) + params::penalty_late() * node.move_count).min(0);
        if best.is_noisy() {
            self.histories.reward_noisy(position, best, bonus);
        } else {
            self.stack[ply].killer = Some(best);
            self.histories.reward_quiet(position, &self.stack, ply, best, bonus);
            for &mv in &searched.quiet {
                self.histories.reward_quiet(position, &self.stack, ply, mv, penalty);
            }
        }
        for &mv in &searched.noisy {
            self.histories.reward_noisy(position, mv, penalty);
        }
    }

    /// A fail low earns the opponent's prior move a bonus. The less it was expected, the larger.
    #[inline(always)]
    fn reward_prior_move(&mut self, node: &Node) {
        let parent = self.stack.before(node.ply, 1);
        let Some(mv) = parent.quiet_move() else { return };
        let overrated = if node.static_eval == NONE { 0 } else { node.static_eval - node.best_score };
        let weight = params::prior_move_base()
            + params::prior_move_odds() * node.log_odds.clamp(0, 5 * LOGIT) / LOGIT
            + params::prior_move_late() * parent.move_count.min(LATE_MOVE)
            + overrated.clamp(0, params::prior_move_overrated());
        let bonus = bonus(node.depth) * weight / 128;
        self.histories.reward_earlier(!node.position.turn(), parent, mv, bonus);
        self.histories.reward_continuations(&self.stack, node.ply - 1, parent.piece_to, bonus);
    }

    #[inline(always)]
    pub(crate) fn reward_table_move(&mut self, node: &Node) {
        let Some(mv) = node.entry.mv else { return };
        if !mv.is_noisy() && node.position.piece_at(mv.from()).is_some() {
            self.histories.reward_quiet(node.position, &self.stack, node.ply, mv, bonus(node.depth) * 3 / 4);
        }
    }

    /// An early quiet move that the table refutes at once was ordered too high.
    #[inline(always)]
    pub(crate) fn penalise_refuted_move(&mut self, ply: usize) {
        let parent = self.stack.before(ply, 1);
        if parent.quiet_move().is_some() && parent.move_count <= params::refuted_move_count() {
            let penalty = -params::refuted_penalty();
            self.histories.reward_continuations(&self.stack, ply - 1, parent.piece_to, penalty);
        }
    }

    /// What a quiet move did to the evaluation here, it is likely to do in the positions nearby.
    #[inline(always)]
    pub(crate) fn update_gain_history(&mut self, node: &Node) {
        let parent = self.stack.before(node.ply, 1);
        if let Some(mv) = parent.quiet_move()
            && let Some(gain) = parent.gain(node.static_eval)
        {
            self.histories.note_gain(!node.position.turn(), parent, mv, gain);
        }
    }

    /// A reduced move that holds up at full depth should have been reduced less.
    #[inline(always)]
    pub(crate) fn reward_research(&mut self, node: &Node, mv: Move, score: i32) {
        if score >= node.beta && !mv.is_noisy() {
            let piece_to = self.stack[node.ply].piece_to;
            self.histories.reward_continuations(&self.stack, node.ply, piece_to, params::research_bonus());
        }
    }

    /// Corrections learn only from a bound that excludes the static evaluation, and not from a capture's gain.
    #[inline(always)]
    pub(crate) fn update_correction(&mut self, node: &Node) {
        let score = node.best_score;
        let telling = if score > node.static_eval { node.best_move.is_some() } else { score < node.beta };
        if telling
            && node.static_eval != NONE
            && !is_decisive(score)
            && node.best_move.is_none_or(|mv| !mv.is_noisy())
        {
            self.corrections.learn(
                node.position,
                &self.stack,
                node.ply,
                node.depth,
                score - node.static_eval,
            );
        }
    }
}
