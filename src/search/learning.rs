//! What a node teaches the histories.

use arrayvec::ArrayVec;

use super::node::Node;
use super::odds::LOGIT;
use super::params;
use super::score::{NONE, is_decisive};
use super::searcher::Searcher;
use crate::board::Move;
use crate::eval::simd::Simd;

/// A cutoff by more than this says no more of its move.
const CLEAR_SURPLUS: i32 = 150;

/// The first moves that a node searched in vain.
#[derive(Default)]
pub(super) struct Failures {
    quiet: ArrayVec<Move, 32>,
    noisy: ArrayVec<Move, 16>,
}

impl Failures {
    #[inline(always)]
    pub(super) fn note(&mut self, mv: Move) {
        // Moves this late are ranked low already.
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
    pub(super) fn learn_from_moves(&mut self, node: &Node, failures: &Failures) {
        let Node { position, ply, depth, .. } = *node;
        let Some(best) = node.best_move else { return self.reward_refuter(node) };
        let bonus = bonus(depth)
            + params::bonus_table_move() * i32::from(Some(best) == node.entry.mv)
            + params::bonus_surplus() * (node.best_score - node.beta).clamp(0, CLEAR_SURPLUS) / CLEAR_SURPLUS
            + params::bonus_behind() * i32::from(node.evaluation < node.alpha);
        let penalty = (penalty(depth) + params::penalty_late() * node.move_count).min(0);
        if best.is_noisy() {
            self.histories.reward_noisy(position, best, bonus);
        } else {
            self.stack[ply].killer = Some(best);
            self.histories.reward_quiet(position, &self.stack, ply, best, bonus);
            for &mv in &failures.quiet {
                self.histories.reward_quiet(position, &self.stack, ply, mv, penalty);
            }
        }
        for &mv in &failures.noisy {
            self.histories.reward_noisy(position, mv, penalty);
        }
    }

    /// No move here was good enough, so the opponent's last one was. The less expected, the more it earns.
    #[inline(always)]
    fn reward_refuter(&mut self, node: &Node) {
        let parent = self.stack.before(node.ply, 1);
        let Some(mv) = parent.quiet_move() else { return };
        let overrated = if node.evaluation == NONE { 0 } else { node.evaluation - node.best_score };
        let weight = params::refuter_base()
            + params::refuter_odds() * node.odds.clamp(0, 5 * LOGIT) / LOGIT
            + overrated.clamp(0, params::refuter_overrated());
        let bonus = bonus(node.depth) * weight / 128;
        self.histories.reward_earlier(!node.position.turn(), parent, mv, bonus);
        self.histories.reward_continuations(&self.stack, node.ply - 1, parent.arrival, bonus);
    }

    #[inline(always)]
    pub(super) fn learn_from_table_cutoff(&mut self, node: &Node) {
        let Some(mv) = node.entry.mv else { return };
        if !mv.is_noisy() && node.position.piece_at(mv.from()).is_some() {
            self.histories.reward_quiet(node.position, &self.stack, node.ply, mv, bonus(node.depth) * 3 / 4);
        }
    }

    /// What a quiet move did to the evaluation here, it is likely to do in the positions nearby.
    #[inline(always)]
    pub(super) fn learn_gain(&mut self, node: &Node) {
        let parent = self.stack.before(node.ply, 1);
        if let Some(mv) = parent.quiet_move()
            && let Some(gain) = parent.gain(node.evaluation)
        {
            self.histories.note_gain(!node.position.turn(), parent, mv, gain);
        }
    }

    /// A reduced move that holds up at full depth should have been reduced less.
    #[inline(always)]
    pub(super) fn learn_from_research(&mut self, node: &Node, mv: Move, score: i32) {
        if score >= node.beta && !mv.is_noisy() {
            let arrival = self.stack[node.ply].arrival;
            self.histories.reward_continuations(&self.stack, node.ply, arrival, params::research_bonus());
        }
    }

    /// Only a bound on the far side of the evaluation shows it wrong, and a capture's gain is not its fault.
    #[inline(always)]
    pub(super) fn learn_correction(&mut self, node: &Node) {
        let score = node.best_score;
        let telling = if score > node.evaluation { node.best_move.is_some() } else { score < node.beta };
        if telling
            && node.evaluation != NONE
            && !is_decisive(score)
            && node.best_move.is_none_or(|mv| !mv.is_noisy())
        {
            self.corrections.learn(node.position, &self.stack, node.ply, node.depth, score - node.evaluation);
        }
    }
}
