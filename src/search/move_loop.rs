//! A node's loop over its moves.

use super::extensions::Extension;
use super::learning::Failures;
use super::node::{Kind, Node, NonPv, Pv, Query};
use super::picker::Picker;
use super::report::{Bound, Event};
use super::root::Finding;
use super::score::{blended, is_decisive, mate_at};
use super::searcher::{Searched, Searcher};
use super::{odds, params, pruning};
use crate::board::{Bitboard, Move, Position};
use crate::eval::simd::Simd;

/// A move, with what is known of it before it is made.
pub(super) struct Candidate {
    pub(super) mv: Move,
    pub(super) gives_check: bool,
    /// For a quiet move, the score by which it was ordered.
    pub(super) rank: i32,
    /// That it raises alpha; even for a node's first move.
    pub(super) odds: i32,
    /// For a quiet move, what is left if checks, threats and exchanges do not count.
    pub(super) odds_without_tactics: i32,
}

impl<S: Simd> Searcher<'_, S> {
    /// Leaves the result in the node, unless it returns a score that is not to be stored.
    #[inline(always)]
    pub(super) fn search_moves<K: Kind>(&mut self, node: &mut Node) -> Searched<Option<i32>> {
        let (position, ply) = (node.position, node.ply);
        let checks = position.checking_squares();
        let mut picker = Picker::all_moves(node.entry.mv);
        let mut failures = Failures::default();
        while let Some(mv) = self.pick(&mut picker, position, ply) {
            if Some(mv) == node.excluded || K::ROOT && !self.root.is_in_pass(mv) {
                continue;
            }
            node.move_count += 1;
            if node.move_count == 2 && !position.in_check() {
                node.hanging = position.hanging_pieces();
            }
            let candidate = self.assess(node, mv, picker.rank(), &checks)?;
            if K::ROOT {
                self.announce(mv, node.move_count);
            } else if !(self.is_decided && candidate.gives_check)
                && pruning::prunes_move(node, &candidate, &mut picker)
            {
                continue;
            }

            if !K::PV
                && let Some(score) = self.windfall(node, mv)?
            {
                return Ok(Some(score));
            }

            let depth = node.depth - 1;
            let depth = match self.extension::<K>(node, mv)? {
                Extension::Plies(plies) => depth + plies,
                Extension::MultiCut(score) => return Ok(Some(score)),
            };
            let nodes_before = self.nodes;
            let child = self.make(position, ply, mv)?;
            let depth = depth + i32::from(depth < node.depth && self.is_forced_in_mating_attack(&child, ply));
            let score = self.search_child::<K>(node, &candidate, &child, depth)?;
            self.unmake();
            debug_assert!(score.abs() < mate_at(ply), "{score} at ply {ply}");

            if K::ROOT {
                self.record_root_move(node, mv, score, self.nodes - nodes_before);
            }
            node.best_score = node.best_score.max(score);
            if score <= node.alpha {
                failures.note(mv);
            } else if self.raise_alpha::<K>(node, mv, score) {
                break;
            }
        }

        if node.move_count == 0 {
            // If the only move was left out, none is worse than the others.
            let is_lost = position.in_check() || node.excluded.is_some();
            return Ok(Some(if is_lost { -mate_at(ply) } else { self.job.draw_at(ply) }));
        }
        self.learn_from_moves(node, &failures);
        if !K::ROOT && node.best_score >= node.beta {
            // The replies were searched only against beta, so what lies beyond it is less sure.
            node.best_score = blended(node.best_score, node.beta, params::cutoff_blend());
        }
        Ok(None)
    }

    #[inline(always)]
    fn assess(&mut self, node: &Node, mv: Move, rank: i32, checks: &[Bitboard; 6]) -> Searched<Candidate> {
        let position = node.position;
        let gives_check = checks[position.mover(mv).role().index()].contains(mv.to());
        let mut candidate = Candidate { mv, gives_check, rank, odds: 0, odds_without_tactics: 0 };
        if node.move_count == 1 {
            return Ok(candidate);
        }
        let is_trial_due = node.excluded.is_none() && self.is_trial_due(position, node.depth, node.alpha);
        if mv.is_noisy() {
            let signs = odds::of_noisy_move(node, &candidate, self.histories.noisy(position, mv));
            candidate.odds = odds::weigh(&signs);
            if is_trial_due {
                self.try_move(node, mv, &signs)?;
            }
        } else {
            let (signs, tactics) =
                (odds::of_quiet_move(node, rank), odds::of_quiet_tactics(node, &candidate));
            candidate.odds_without_tactics = odds::weigh(&signs);
            candidate.odds = candidate.odds_without_tactics + odds::weigh(&tactics);
            if is_trial_due {
                self.try_move(node, mv, &[&signs[..], &tactics].concat())?;
            }
        }
        Ok(candidate)
    }

    /// Principal variation search: a move must beat alpha in a cheap search before it earns a dearer one.
    #[inline(always)]
    fn search_child<K: Kind>(
        &mut self,
        node: &Node,
        candidate: &Candidate,
        child: &Position,
        mut depth: i32,
    ) -> Searched {
        let (ply, alpha) = (node.ply, node.alpha);
        let scout = |depth: i32, is_cut_node: bool| Query::null_window(-alpha, ply + 1, depth, is_cut_node);
        let mut score = alpha + 1;
        if node.depth >= 2 && node.move_count > 1 {
            let reduced = self.reduced_depth::<K>(node, candidate, depth);
            (self.stack[ply].odds, self.stack[ply].is_reduced) = (candidate.odds, reduced < depth);
            score = -self.search::<NonPv>(child, scout(reduced, true))?;
            (self.stack[ply].odds, self.stack[ply].is_reduced) = (0, false);
            if score > alpha {
                // A move that only just beats the best so far changes little, whether it holds up or not.
                let steps = (score - node.best_score) / params::research_step();
                let most = i32::from(self.may_extend(ply));
                depth += if K::ROOT || reduced >= depth { 0 } else { (steps - 1).min(most) };
                if depth > reduced {
                    score = -self.search::<NonPv>(child, scout(depth, !node.is_cut_node))?;
                    self.learn_from_research(node, candidate.mv, score);
                }
            }
        } else if !K::PV || node.move_count > 1 {
            score = -self.search::<NonPv>(child, scout(depth, !node.is_cut_node))?;
        }
        debug_assert!(depth < node.depth || self.may_extend(ply), "a line that need never end");
        if K::PV && score > alpha {
            // The quiescence search would lose the rest of a mate's line.
            if Some(candidate.mv) == node.entry.mv && is_decisive(node.entry.score) && node.entry.depth > 0 {
                depth = depth.max(1);
            }
            score = -self.search::<Pv>(child, Query::window(ply + 1, depth, -node.beta, -alpha))?;
        }
        Ok(score)
    }

    /// Makes `mv` the best move, and returns whether it refutes the parent's.
    #[inline(always)]
    fn raise_alpha<K: Kind>(&mut self, node: &mut Node, mv: Move, score: i32) -> bool {
        node.best_move = Some(mv);
        if K::PV {
            self.extend_line(node.ply, mv);
        }
        if score >= node.beta {
            self.stack[node.ply].cutoffs += 1;
            return true;
        }
        node.alpha = score;
        // With a good move in hand, the rest matter less. Near the root they get their full depth all the same.
        if !K::ROOT && (3..params::settled_depth()).contains(&node.depth) && !is_decisive(score) {
            node.depth -= 1;
        }
        false
    }

    fn announce(&mut self, mv: Move, move_count: i32) {
        let (depth, number) = (self.root_depth as u32, self.root.first as u32 + move_count as u32);
        self.tell_if_slow(|_, observer| observer(Event::CurrentMove { depth, mv, number }));
    }

    fn record_root_move(&mut self, node: &Node, mv: Move, score: i32, nodes: u64) {
        let finding = (node.move_count == 1 || score > node.alpha).then(|| Finding {
            moves: [mv].into_iter().chain(self.lines[1].iter().copied()).collect(),
            score,
            bound: if score >= node.beta {
                Bound::Lower
            } else if score <= node.alpha {
                Bound::Upper
            } else {
                Bound::Exact
            },
            depth: self.root_depth,
            selective_depth: self.selective_depth,
        });
        debug_assert!(finding.iter().all(|finding| {
            finding.moves.iter().try_fold(*node.position, |position, &mv| position.play(mv)).is_some()
        }));
        if node.move_count > 1 && finding.is_some() && self.root.first == 0 {
            self.root.changes += 1.0;
        }
        self.root.record(mv, nodes, finding);
    }
}
