//! A node's loop over its moves.

use super::extensions::Extension;
use super::log_odds;
use super::node::{Node, NodeType, NonPv, Pv, Query};
use super::pruning;
use super::searcher::{Searched, Searcher};
use crate::board::{Bitboard, Move, Position};
use crate::eval::simd::Simd;
use crate::search::ordering::picker::Picker;
use crate::search::ordering::updates::SearchedMoves;
use crate::search::params;
use crate::search::report::{Bound, Event};
use crate::search::run::root::RootLine;
use crate::search::score::{blended, is_decisive, mate_at};

/// A move, with what is known of it before it is made.
pub(crate) struct Candidate {
    pub(crate) mv: Move,
    pub(crate) gives_check: bool,
    /// For a quiet move, the score by which it was ordered.
    pub(crate) order_score: i32,
    /// That it raises alpha; 0 for a node's first move.
    pub(crate) log_odds: i32,
    /// For a quiet move, the same if checks, threats and exchanges do not count.
    pub(crate) log_odds_without_tactics: i32,
}

impl<S: Simd> Searcher<'_, S> {
    /// Leaves the result in the node, unless it returns a score that is not to be stored.
    #[inline(always)]
    pub(crate) fn search_moves<N: NodeType>(&mut self, node: &mut Node) -> Searched<Option<i32>> {
        let (position, ply) = (node.position, node.ply);
        let checks = position.checking_squares();
        let mut picker = Picker::all_moves(node.entry.mv);
        let mut searched = SearchedMoves::default();
        while let Some(mv) = self.pick(&mut picker, position, ply) {
            if Some(mv) == node.excluded || N::ROOT && !self.root.is_in_pass(mv) {
                continue;
            }
            node.move_count += 1;
            if node.move_count == 2 && !position.in_check() {
                node.hanging = position.hanging_pieces();
            }

            // Late move pruning, with futility, history and SEE pruning, all on one scale.
            let candidate = self.assess(node, mv, picker.order_score(), &checks)?;
            if N::ROOT {
                self.announce(mv, node.move_count);
            } else if !(self.is_decided && candidate.gives_check)
                && pruning::prunes_late_move(node, &candidate, &mut picker)
            {
                continue;
            }

            // ProbCut.
            if !N::PV
                && let Some(score) = self.probcut(node, mv)?
            {
                return Ok(Some(score));
            }

            // Singular extension, or multi-cut.
            let depth = node.depth - 1;
            let depth = match self.singular_extension::<N>(node, mv)? {
                Extension::Plies(plies) => depth + plies,
                Extension::MultiCut(score) => return Ok(Some(score)),
            };

            // Principal variation search, with late move reductions.
            let nodes_before = self.nodes;
            let mut child = *position;
            self.stack[ply].move_count = node.move_count;
            self.make(&mut child, ply, mv)?;
            let depth = depth + i32::from(depth < node.depth && self.is_forced_in_mating_attack(&child, ply));
            let score = self.search_child::<N>(node, &candidate, &child, depth)?;
            self.unmake();
            debug_assert!(score.abs() < mate_at(ply), "{score} at ply {ply}");

            if N::ROOT {
                self.record_root_move(node, mv, score, self.nodes - nodes_before);
            }
            node.best_score = node.best_score.max(score);
            if score <= node.alpha {
                searched.note(mv);
            } else if self.raise_alpha::<N>(node, mv, score) {
                // An extended move's cutoff does not show that the parent's moves are easy to refute.
                self.stack[ply].cutoffs += i32::from(N::PV || depth < node.depth);
                break;
            }
        }

        if node.move_count == 0 {
            // Checkmate or stalemate; or the only move was excluded, which makes it singular.
            let is_lost = position.in_check() || node.excluded.is_some();
            return Ok(Some(if is_lost { -mate_at(ply) } else { self.job.draw_at(ply) }));
        }
        self.update_histories(node, &searched);
        if !N::ROOT && node.best_score >= node.beta {
            // The replies were searched only against beta, so what lies beyond it is less sure.
            node.best_score = blended(node.best_score, node.beta, params::fail_high_blend());
        }
        Ok(None)
    }

    /// Estimates the log-odds that the move raises alpha.
    #[inline(always)]
    fn assess(
        &mut self,
        node: &Node,
        mv: Move,
        order_score: i32,
        checks: &[Bitboard; 6],
    ) -> Searched<Candidate> {
        let position = node.position;
        let gives_check = checks[position.mover(mv).role().index()].contains(mv.to());
        let mut candidate =
            Candidate { mv, gives_check, order_score, log_odds: 0, log_odds_without_tactics: 0 };
        if node.move_count == 1 {
            return Ok(candidate);
        }
        let is_sample_due = node.excluded.is_none() && self.is_sample_due(position, node.depth, node.alpha);
        if mv.is_noisy() {
            let features = log_odds::of_noisy_move(node, &candidate, self.histories.noisy(position, mv));
            candidate.log_odds = log_odds::weigh(&features);
            if is_sample_due {
                self.sample_move(node, mv, &features)?;
            }
        } else {
            let (features, tactics) =
                (log_odds::of_quiet_move(node, order_score), log_odds::of_quiet_tactics(node, &candidate));
            candidate.log_odds_without_tactics = log_odds::weigh(&features);
            candidate.log_odds = candidate.log_odds_without_tactics + log_odds::weigh(&tactics);
            if is_sample_due {
                self.sample_move(node, mv, &[&features[..], &tactics].concat())?;
            }
        }
        Ok(candidate)
    }

    /// Principal variation search (PVS). A late move gets a reduced search with a null window. If it beats alpha,
    /// it is searched again at full depth, and at a PV node once more with the full window.
    #[inline(always)]
    fn search_child<N: NodeType>(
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
            let reduced = self.late_move_reduction::<N>(node, candidate, depth);
            (self.stack[ply].log_odds, self.stack[ply].is_reduced) = (candidate.log_odds, reduced < depth);
            score = -self.search::<NonPv>(child, scout(reduced, true))?;
            (self.stack[ply].log_odds, self.stack[ply].is_reduced) = (0, false);
            if score > alpha {
                // The re-search is a ply deeper if the move leads the best by far, and a ply shallower if barely.
                let steps = (score - node.best_score) / params::research_step();
                let most = i32::from(self.may_extend(ply));
                depth += if N::ROOT || reduced >= depth { 0 } else { (steps - 1).min(most) };
                if depth > reduced {
                    score = -self.search::<NonPv>(child, scout(depth, !node.is_cut_node))?;
                    self.reward_research(node, candidate.mv, score);
                }
            }
        } else if !N::PV || node.move_count > 1 {
            score = -self.search::<NonPv>(child, scout(depth, !node.is_cut_node))?;
        }
        debug_assert!(depth < node.depth || self.may_extend(ply), "a line that need never end");
        if N::PV && score > alpha {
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
    fn raise_alpha<N: NodeType>(&mut self, node: &mut Node, mv: Move, score: i32) -> bool {
        node.best_move = Some(mv);
        if N::PV {
            self.extend_line(node.ply, mv);
        }
        if score >= node.beta {
            return true;
        }
        node.alpha = score;
        // Once alpha is raised, the other moves are searched a ply less, except where much depth is left.
        if !N::ROOT && (3..params::alpha_raise_depth()).contains(&node.depth) && !is_decisive(score) {
            node.depth -= 1;
        }
        false
    }

    fn announce(&mut self, mv: Move, move_count: i32) {
        let (depth, number) = (self.root_depth as u32, self.root.first as u32 + move_count as u32);
        self.tell_if_slow(|_, observer| observer(Event::CurrentMove { depth, mv, number }));
    }

    fn record_root_move(&mut self, node: &Node, mv: Move, score: i32, nodes: u64) {
        let found = (node.move_count == 1 || score > node.alpha).then(|| RootLine {
            moves: [mv].into_iter().chain(self.lines[1].iter().copied()).collect(),
            score,
            shown: None,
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
        debug_assert!(found.iter().all(|found| {
            found.moves.iter().try_fold(*node.position, |position, &mv| position.play(mv)).is_some()
        }));
        if node.move_count > 1 && found.is_some() && self.root.first == 0 {
            self.root.changes += 1.0;
        }
        self.root.record(mv, nodes, found);
    }
}
