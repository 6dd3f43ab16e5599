//! One node of the alpha-beta search, step by step.

use super::report::Bound;
use super::score::{INFINITE, MAX_PLY, NONE, mate_at};
use super::searcher::{Searched, Searcher};
use super::table::Entry;
use super::{odds, probing, reductions};
use crate::board::{Bitboard, Move, Position};
use crate::cpu::compiled_for;
use crate::eval::simd::Simd;

/// The kind of a node, as a type, so that each kind is compiled without the others' code.
pub(super) trait Kind {
    const ROOT: bool = false;
    /// Whether the node wants an exact score and a line. Others only test one bound.
    const PV: bool = true;
}

pub(super) struct Root;
pub(super) struct Pv;
pub(super) struct NonPv;

impl Kind for Root {
    const ROOT: bool = true;
}

impl Kind for Pv {}

impl Kind for NonPv {
    const PV: bool = false;
}

/// What a node is asked.
#[derive(Clone, Copy)]
pub(super) struct Query {
    pub(super) ply: usize,
    pub(super) depth: i32,
    pub(super) alpha: i32,
    pub(super) beta: i32,
    /// Whether the parent expects this node to fail high.
    pub(super) is_cut_node: bool,
    /// A move to leave out, to learn how good the others are.
    pub(super) excluded: Option<Move>,
}

impl Query {
    #[inline(always)]
    pub(super) fn window(ply: usize, depth: i32, alpha: i32, beta: i32) -> Self {
        Self { ply, depth, alpha, beta, is_cut_node: false, excluded: None }
    }

    /// Only a node that wants an exact score has a window with room for one.
    pub(super) fn has_sound_window<K: Kind>(&self) -> bool {
        let Self { alpha, beta, .. } = *self;
        -INFINITE <= alpha && alpha < beta && beta <= INFINITE && (K::PV || beta == alpha + 1)
    }

    /// Asks only whether the score reaches `beta`.
    #[inline(always)]
    pub(super) fn null_window(beta: i32, ply: usize, depth: i32, is_cut_node: bool) -> Self {
        Self { is_cut_node, ..Self::window(ply, depth, beta - 1, beta) }
    }
}

/// What a node knows so far.
#[derive(Clone)]
pub(super) struct Node<'p> {
    pub(super) position: &'p Position,
    pub(super) ply: usize,
    pub(super) depth: i32,
    pub(super) alpha: i32,
    pub(super) beta: i32,
    pub(super) is_cut_node: bool,
    pub(super) excluded: Option<Move>,
    pub(super) entry: Entry,
    /// Whether the position is or has been on a principal variation.
    pub(super) was_pv: bool,
    /// The network's score, the correction for it, and the static evaluation made of both.
    pub(super) raw: i32,
    pub(super) correction: i32,
    pub(super) evaluation: i32,
    /// The evaluation, or the table's score where that says more.
    pub(super) estimate: i32,
    /// Whether the evaluation has risen since this side's last move.
    pub(super) improving: bool,
    /// The odds that it reaches beta; even where they are not worked out.
    pub(super) odds: i32,
    /// The pieces that the opponent threatens to win. Looked for only once a second move is judged.
    pub(super) hanging: Bitboard,
    /// Whether the table's move has proved much better than the others.
    pub(super) has_singular_move: bool,
    pub(super) move_count: i32,
    pub(super) best_score: i32,
    /// The last move that raised alpha.
    pub(super) best_move: Option<Move>,
}

/// Ends a step's caller with the score that the step has settled on, if any.
macro_rules! return_if_settled {
    ($step:expr) => {
        if let Some(score) = $step {
            return Ok(score);
        }
    };
}
pub(super) use return_if_settled;

impl<S: Simd> Searcher<'_, S> {
    /// The score of `position` for the side to move. Outside the window, it is only a bound.
    #[inline(always)]
    pub(super) fn search<K: Kind>(&mut self, position: &Position, query: Query) -> Searched {
        if query.depth <= 0 {
            let Query { ply, alpha, beta, .. } = query;
            return if K::PV {
                self.quiesce::<Pv>(position, ply, alpha, beta)
            } else {
                self.quiesce::<NonPv>(position, ply, alpha, beta)
            };
        }
        debug_assert!(query.has_sound_window::<K>(), "{} to {}", query.alpha, query.beta);
        compiled_for!(self.simd, self.search_node::<K>(position, query))
    }

    #[inline(always)]
    fn search_node<K: Kind>(&mut self, position: &Position, mut query: Query) -> Searched {
        // 1. The rules may settle the score at once.
        return_if_settled!(self.enter::<K>(position, query.ply, &mut query.alpha, query.beta));
        if !K::ROOT {
            return_if_settled!(narrow_to_possible_mates(&mut query));
        }

        // 2. So may an earlier search of the same position.
        let node = &mut self.open::<K>(position, query);
        if !K::PV {
            return_if_settled!(self.table_cutoff(node));
        } else if !K::ROOT && self.table.is_kept() {
            return_if_settled!(self.recall(node));
        }

        // 3. Or a tablebase.
        let known = if K::ROOT { None } else { self.probe_tablebases(node) };
        return_if_settled!(known.filter(|&known| probing::settles(node, known)));

        // 4. Judge the position as it stands, and the move that led to it.
        self.evaluate(node);
        if !K::ROOT && !position.in_check() && node.excluded.is_none() {
            self.learn_gain(node);

            // 5. Where only a bound is wanted, the odds may be good enough without a move.
            if !K::PV {
                self.find_odds(node)?;
                self.revise_reduction(node);
                return_if_settled!(self.prune_node(node)?);
            }
        }

        // 6. Without a good first move, depth is dear.
        node.depth -= reductions::for_want_of_a_move::<K>(node);

        // 7. Search the moves.
        return_if_settled!(self.search_moves::<K>(node)?);

        // 8. Keep what was learnt, unless it falls short of what the tablebase knew.
        return_if_settled!(known.filter(|&known| K::PV && known.abs() > node.best_score * known.signum()));
        self.remember::<K>(node);
        Ok(node.best_score)
    }

    /// Starts any node. Returns the score if the game or the line ends here; a draw in hand raises alpha.
    #[inline(always)]
    pub(super) fn enter<K: Kind>(
        &mut self,
        position: &Position,
        ply: usize,
        alpha: &mut i32,
        beta: i32,
    ) -> Option<i32> {
        if K::PV {
            self.lines[ply].clear();
            self.selective_depth = self.selective_depth.max(ply);
        }
        if K::ROOT {
            return None;
        }
        let draw = self.job.draw_at(ply);
        if self.keys.is_drawn_in_search(position, ply) {
            return Some(draw);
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
    fn open<'p, K: Kind>(&mut self, position: &'p Position, query: Query) -> Node<'p> {
        let Query { ply, depth, alpha, beta, is_cut_node, excluded } = query;
        let mut entry = self.table.probe(position, ply).unwrap_or(Entry::EMPTY);
        if K::ROOT && self.root_depth > 1 {
            entry.mv = Some(self.root.leader().mv);
        }
        let was_pv = if excluded.is_some() { self.stack[ply].was_pv } else { K::PV || entry.was_pv };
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
            entry,
            was_pv,
            raw: NONE,
            correction: 0,
            evaluation: NONE,
            estimate: NONE,
            improving: false,
            odds: 0,
            hanging: Bitboard::EMPTY,
            has_singular_move: false,
            move_count: 0,
            best_score: -INFINITE,
            best_move: None,
        }
    }

    #[inline(always)]
    fn table_cutoff(&mut self, node: &Node) -> Option<i32> {
        let entry = &node.entry;
        // A fail high rests on one move alone, so it needs a ply to spare.
        let needed = node.depth + i32::from(entry.score >= node.beta);
        if entry.depth < needed || !entry.decides(node.beta) || node.excluded.is_some() {
            return None;
        }
        if entry.score >= node.beta {
            self.learn_from_table_cutoff(node);
        }
        // Near the fifty-move limit the score depends on the exact count, which the table does not know.
        (node.position.plies_until_fifty_moves() > 10).then_some(entry.score)
    }

    #[inline(always)]
    fn evaluate(&mut self, node: &mut Node) {
        let (position, ply) = (node.position, node.ply);
        if !position.in_check() {
            node.raw = self.raw_evaluation(position, node.entry.evaluation);
            if node.entry.evaluation == NONE && node.excluded.is_none() {
                self.table.store(
                    position,
                    ply,
                    Entry { evaluation: node.raw, was_pv: node.was_pv, ..Entry::EMPTY },
                );
            }
            node.correction = self.corrections.get(position, &self.stack, ply);
            node.evaluation = self.adjusted(position, node.raw, node.correction);
            node.estimate =
                if node.entry.decides(node.evaluation) { node.entry.score } else { node.evaluation };
            let [recent, older] = [2, 4].map(|plies| self.stack.before(ply, plies).evaluation);
            node.improving = node.evaluation > if recent == NONE { older } else { recent };
        }
        self.stack[ply].evaluation = node.evaluation;
    }

    #[inline(always)]
    fn find_odds(&mut self, node: &mut Node) -> Searched<()> {
        let signs = odds::of_holding(node, self.stack.before(node.ply, 1));
        node.odds = odds::weigh(&signs);
        if self.is_trial_due(node.position, node.depth, node.beta) {
            self.try_node(node, &signs)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn remember<K: Kind>(&mut self, node: &Node) {
        // The score of only some of the root's moves would mislead every search that a kept table serves.
        let is_partial = || self.root.first > 0 || self.job.is_restricted && self.table.is_kept();
        if node.excluded.is_some() || K::ROOT && is_partial() {
            return;
        }
        let Node { best_move: mv, best_score: score, depth, raw: evaluation, was_pv, .. } = *node;
        let bound = Some(match mv {
            None => Bound::Upper,
            Some(_) if score >= node.beta => Bound::Lower,
            Some(_) => Bound::Exact,
        });
        self.table.store(node.position, node.ply, Entry { mv, score, bound, depth, evaluation, was_pv });
        self.learn_correction(node);
    }
}

/// No score here can beat mate on the next ply, or be worse than mate now.
#[inline(always)]
fn narrow_to_possible_mates(query: &mut Query) -> Option<i32> {
    query.alpha = query.alpha.max(-mate_at(query.ply));
    query.beta = query.beta.min(mate_at(query.ply + 1));
    (query.alpha >= query.beta).then_some(query.alpha)
}
