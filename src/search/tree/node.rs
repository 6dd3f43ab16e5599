//! One node of the alpha-beta search, step by step.

use super::log_odds;
use super::reductions;
use super::searcher::{Searched, Searcher};
use super::tablebases;
use crate::board::{Bitboard, Move, Position};
use crate::cpu::compiled_for;
use crate::eval::simd::Simd;
use crate::search::report::Bound;
use crate::search::score::{INFINITE, MAX_PLY, NONE, is_loss, is_win, mate_at};
use crate::search::table::Entry;

/// The node type, as a Rust type, so that each is compiled without the others' code.
pub(crate) trait NodeType {
    const ROOT: bool = false;
    /// Whether the node wants an exact score and a line. Others only test one bound.
    const PV: bool = true;
}

pub(crate) struct Root;
pub(crate) struct Pv;
pub(crate) struct NonPv;

impl NodeType for Root {
    const ROOT: bool = true;
}

impl NodeType for Pv {}

impl NodeType for NonPv {
    const PV: bool = false;
}

/// What a node is asked.
#[derive(Clone, Copy)]
pub(crate) struct Query {
    pub(crate) ply: usize,
    pub(crate) depth: i32,
    pub(crate) alpha: i32,
    pub(crate) beta: i32,
    /// Whether the parent expects this node to fail high.
    pub(crate) is_cut_node: bool,
    /// A move to leave out, to learn how good the others are.
    pub(crate) excluded: Option<Move>,
}

impl Query {
    #[inline(always)]
    pub(crate) fn window(ply: usize, depth: i32, alpha: i32, beta: i32) -> Self {
        Self { ply, depth, alpha, beta, is_cut_node: false, excluded: None }
    }

    /// Only a node that wants an exact score has a window with room for one.
    pub(crate) fn has_sound_window<N: NodeType>(&self) -> bool {
        let Self { alpha, beta, .. } = *self;
        -INFINITE <= alpha && alpha < beta && beta <= INFINITE && (N::PV || beta == alpha + 1)
    }

    /// Asks only whether the score reaches `beta`.
    #[inline(always)]
    pub(crate) fn null_window(beta: i32, ply: usize, depth: i32, is_cut_node: bool) -> Self {
        Self { is_cut_node, ..Self::window(ply, depth, beta - 1, beta) }
    }
}

/// What a node knows so far.
#[derive(Clone)]
pub(crate) struct Node<'p> {
    pub(crate) position: &'p Position,
    pub(crate) ply: usize,
    pub(crate) depth: i32,
    pub(crate) alpha: i32,
    pub(crate) beta: i32,
    pub(crate) is_cut_node: bool,
    pub(crate) excluded: Option<Move>,
    /// Its key in the table, and what that holds.
    pub(crate) key: u64,
    pub(crate) entry: Entry,
    /// Whether the position is or has been on a principal variation (TT-PV).
    pub(crate) was_pv: bool,
    /// The network's score, the correction for it, and the static evaluation made of both.
    pub(crate) raw_eval: i32,
    pub(crate) correction: i32,
    pub(crate) static_eval: i32,
    /// The evaluation, or the table's score where that says more.
    pub(crate) estimate: i32,
    /// Whether the evaluation has risen since this side's last move.
    pub(crate) improving: bool,
    /// The log-odds that it fails high; 0 where they are not estimated.
    pub(crate) log_odds: i32,
    /// The pieces that the opponent threatens to win. Looked for only once a second move is judged.
    pub(crate) hanging: Bitboard,
    pub(crate) move_count: i32,
    pub(crate) best_score: i32,
    /// The last move that raised alpha.
    pub(crate) best_move: Option<Move>,
}

/// Ends a step's caller with the score that the step has settled on, if any.
macro_rules! return_if_settled {
    ($step:expr) => {
        if let Some(score) = $step {
            return Ok(score);
        }
    };
}
pub(crate) use return_if_settled;

impl<S: Simd> Searcher<'_, S> {
    /// The score of `position` for the side to move. Outside the window, it is only a bound.
    #[inline(always)]
    pub(crate) fn search<N: NodeType>(&mut self, position: &Position, query: Query) -> Searched {
        if query.depth <= 0 {
            let Query { ply, alpha, beta, .. } = query;
            return if N::PV {
                self.quiesce::<Pv>(position, ply, alpha, beta)
            } else {
                self.quiesce::<NonPv>(position, ply, alpha, beta)
            };
        }
        debug_assert!(query.has_sound_window::<N>(), "{} to {}", query.alpha, query.beta);
        compiled_for!(self.simd, self.search_node::<N>(position, query))
    }

    #[inline(always)]
    fn search_node<N: NodeType>(&mut self, position: &Position, mut query: Query) -> Searched {
        // Step 1. Draw detection, known endings and mate distance pruning.
        return_if_settled!(self.enter::<N>(position, query.ply, &mut query.alpha, query.beta));
        if !N::ROOT {
            return_if_settled!(mate_distance_pruning(&mut query));
        }

        // Step 2. Transposition table cutoff.
        let node = &mut self.open::<N>(position, query);
        if !N::PV {
            return_if_settled!(self.table_cutoff(node));
        } else if !N::ROOT && self.table.is_kept() {
            return_if_settled!(self.resume_node(node));
        }

        // Step 3. Tablebase probe.
        let known = if N::ROOT { None } else { self.probe_tablebases(node) };
        return_if_settled!(known.filter(|&known| tablebases::settles(node, known)));

        // Step 4. Static evaluation, with correction history.
        self.evaluate(node);
        if !N::ROOT && !position.in_check() && node.excluded.is_none() {
            self.update_gain_history(node);

            // Step 5. Hindsight reduction; then razoring, reverse futility pruning and null move pruning.
            if !N::PV {
                self.estimate_cutoff(node)?;
                self.hindsight_reduction(node);
                return_if_settled!(self.prune_node(node)?);
            }
        }

        // Step 6. Internal iterative reduction: with no table move, search less deeply.
        node.depth -= reductions::internal_iterative_reduction::<N>(node);

        // Step 7. The move loop: late move pruning, ProbCut, singular extensions, late move reductions.
        return_if_settled!(self.search_moves::<N>(node)?);

        // Step 8. Store the result in the transposition table, unless the tablebase's is better.
        return_if_settled!(known.filter(|&known| N::PV && known.abs() > node.best_score * known.signum()));
        self.store_result::<N>(node);
        Ok(node.best_score)
    }

    /// Draw detection. Returns the score if the game or the line ends here, or the ending is known. An
    /// upcoming repetition raises alpha.
    #[inline(always)]
    pub(crate) fn enter<N: NodeType>(
        &mut self,
        position: &Position,
        ply: usize,
        alpha: &mut i32,
        beta: i32,
    ) -> Option<i32> {
        if N::PV {
            self.lines[ply].clear();
            self.selective_depth = self.selective_depth.max(ply);
        }
        if N::ROOT {
            return None;
        }
        let draw = self.job.draw_at(ply);
        if self.keys.is_drawn_in_search(position, ply) {
            return Some(draw);
        }
        if let Some(score) = self.recognise::<N>(position, ply) {
            return Some(score);
        }
        if ply >= MAX_PLY {
            return Some(self.horizon_score(position));
        }
        if *alpha < draw && self.keys.can_repeat(position, ply) {
            *alpha = draw;
            return (draw >= beta).then_some(draw);
        }
        None
    }

    #[inline(always)]
    fn open<'p, N: NodeType>(&mut self, position: &'p Position, query: Query) -> Node<'p> {
        let Query { ply, depth, alpha, beta, is_cut_node, excluded } = query;
        let key = self.context.key(position, ply);
        let mut entry = self.table.probe(key, position, ply).unwrap_or(Entry::EMPTY);
        if N::ROOT && self.root_depth > 1 {
            entry.mv = Some(self.root.leader().mv);
        }
        let was_pv = if excluded.is_some() { self.stack[ply].was_pv } else { N::PV || entry.was_pv };
        self.stack[ply].was_pv = was_pv;
        (self.stack[ply + 2].cutoffs, self.stack[ply + 2].killer) = (0, None);
        Node {
            position,
            ply,
            depth: depth.min(MAX_PLY as i32 - 1),
            alpha,
            beta,
            is_cut_node,
            excluded,
            key,
            entry,
            was_pv,
            raw_eval: NONE,
            correction: 0,
            static_eval: NONE,
            estimate: NONE,
            improving: false,
            log_odds: 0,
            hanging: Bitboard::EMPTY,
            move_count: 0,
            best_score: -INFINITE,
            best_move: None,
        }
    }

    #[inline(always)]
    fn table_cutoff(&mut self, node: &Node) -> Option<i32> {
        let entry = &node.entry;
        // A fail high rests on one move alone, so its entry has to be a ply deeper.
        let needed = node.depth + i32::from(entry.score >= node.beta);
        // A win that is proven stays so at any depth.
        let is_proof = if entry.score >= node.beta { is_win(entry.score) } else { is_loss(entry.score) };
        if entry.depth < needed && !is_proof || !entry.decides(node.beta) || node.excluded.is_some() {
            return None;
        }
        if entry.score >= node.beta {
            self.reward_table_move(node);
            self.penalise_refuted_move(node.ply);
        }
        Some(entry.score)
    }

    #[inline(always)]
    fn evaluate(&mut self, node: &mut Node) {
        let (position, ply) = (node.position, node.ply);
        if !position.in_check() {
            node.raw_eval = self.raw_evaluation(position, node.entry.raw_eval);
            if node.entry.raw_eval == NONE && node.excluded.is_none() {
                self.table.store(
                    node.key,
                    ply,
                    Entry { raw_eval: node.raw_eval, was_pv: node.was_pv, ..Entry::EMPTY },
                );
            }
            node.correction = self.corrections.get(position, &self.stack, ply);
            node.static_eval = self.adjusted(position, node.raw_eval, node.correction);
            node.estimate =
                if node.entry.decides(node.static_eval) { node.entry.score } else { node.static_eval };
            let [recent, older] = [2, 4].map(|plies| self.stack.before(ply, plies).static_eval);
            node.improving = node.static_eval > if recent == NONE { older } else { recent };
        }
        self.stack[ply].static_eval = node.static_eval;
    }

    #[inline(always)]
    fn estimate_cutoff(&mut self, node: &mut Node) -> Searched<()> {
        let features = log_odds::of_cutoff(node, self.stack.before(node.ply, 1));
        node.log_odds = log_odds::weigh(&features);
        if self.is_sample_due(node.position, node.depth, node.beta) {
            self.sample_node(node, &features)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn store_result<N: NodeType>(&mut self, node: &Node) {
        // The score of only some of the root's moves would mislead every search that a kept table serves.
        let is_partial = || self.root.first > 0 || self.job.is_restricted && self.table.is_kept();
        if node.excluded.is_some() || N::ROOT && is_partial() {
            return;
        }
        let Node { best_move: mv, best_score: score, depth, raw_eval, was_pv, .. } = *node;
        let bound = Some(match mv {
            None => Bound::Upper,
            Some(_) if score >= node.beta => Bound::Lower,
            Some(_) => Bound::Exact,
        });
        self.table.store(node.key, node.ply, Entry { mv, score, bound, depth, raw_eval, was_pv });
        self.update_correction(node);
    }
}

/// Mate distance pruning: no score here can beat mate on the next ply, or be worse than mate now.
#[inline(always)]
fn mate_distance_pruning(query: &mut Query) -> Option<i32> {
    query.alpha = query.alpha.max(-mate_at(query.ply));
    query.beta = query.beta.min(mate_at(query.ply + 1));
    (query.alpha >= query.beta).then_some(query.alpha)
}
