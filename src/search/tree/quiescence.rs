//! The quiescence search: past the depth limit, captures are played out until the position is quiet.

use super::log_odds::{self, UNIT};
use super::node::{NodeType, Query, return_if_settled};
use super::searcher::{Searched, Searcher};
use crate::board::{Move, Position};
use crate::cpu::compiled_for;
use crate::eval::simd::Simd;
use crate::search::ordering::picker::Picker;
use crate::search::params;
use crate::search::report::Bound;
use crate::search::score::{INFINITE, NONE, blended, is_decisive, is_loss, mate_at};
use crate::search::table::Entry;

/// What a quiescence node knows so far.
struct Leaf {
    ply: usize,
    depth: i32,
    alpha: i32,
    beta: i32,
    /// The static evaluation; `NONE` in check.
    static_eval: i32,
    best_score: i32,
    best_move: Option<Move>,
}

impl<S: Simd> Searcher<'_, S> {
    #[inline(always)]
    pub(crate) fn quiesce<N: NodeType>(
        &mut self,
        position: &Position,
        ply: usize,
        alpha: i32,
        beta: i32,
    ) -> Searched {
        self.quiesce_after::<N>(position, Query::window(ply, 0, alpha, beta))
    }

    /// The query's depth counts down from 0, by one for each move of the quiescence search.
    #[inline(always)]
    fn quiesce_after<N: NodeType>(&mut self, position: &Position, query: Query) -> Searched {
        compiled_for!(self.simd, self.quiesce_node::<N>(position, query))
    }

    #[inline(always)]
    fn quiesce_node<N: NodeType>(&mut self, position: &Position, query: Query) -> Searched {
        debug_assert!(query.has_sound_window::<N>());
        let Query { ply, depth, mut alpha, beta, .. } = query;
        return_if_settled!(self.enter::<N>(position, ply, &mut alpha, beta));
        let key = self.context.key(position, ply);
        let entry = self.table.probe(key, position, ply).unwrap_or(Entry::EMPTY);
        if !N::PV && entry.decides(beta) {
            return Ok(entry.score);
        }

        // Stand pat: unless in check, the side to move may decline every capture.
        let mut leaf =
            Leaf { ply, depth, alpha, beta, static_eval: NONE, best_score: -INFINITE, best_move: None };
        let mut raw_eval = NONE;
        if !position.in_check() {
            raw_eval = self.raw_evaluation(position, entry.raw_eval);
            let static_eval =
                self.adjusted(position, raw_eval, self.corrections.get(position, &self.stack, ply));
            let stand_pat = if entry.decides(static_eval) && !is_decisive(entry.score) {
                entry.score
            } else {
                static_eval
            };
            if stand_pat >= beta {
                if entry.raw_eval == NONE {
                    self.table.store(key, ply, Entry { raw_eval, ..Entry::EMPTY });
                }
                return Ok(blended(stand_pat, beta, params::stand_pat_blend()));
            }
            leaf.static_eval = static_eval;
            (leaf.best_score, leaf.alpha) = (stand_pat, alpha.max(stand_pat));
        }

        self.quiesce_moves::<N>(position, &mut leaf, entry.mv)?;
        let (score, bound) = match leaf.best_score {
            score if score == -INFINITE => return Ok(-mate_at(ply)),
            score if score >= beta => (blended(score, beta, params::quiescence_blend()), Bound::Lower),
            score => (score, Bound::Upper),
        };
        let found = Entry { mv: leaf.best_move, score, bound: Some(bound), depth: 0, raw_eval, ..entry };
        self.table.store(key, ply, found);
        Ok(score)
    }

    #[inline(always)]
    fn quiesce_moves<N: NodeType>(
        &mut self,
        position: &Position,
        leaf: &mut Leaf,
        table_move: Option<Move>,
    ) -> Searched<()> {
        let ply = leaf.ply;
        let mut picker =
            if position.in_check() { Picker::all_moves(table_move) } else { Picker::noisy_moves(table_move) };
        let mut move_count = 0;
        while let Some(mv) = self.pick(&mut picker, position, ply) {
            move_count += 1;
            if !is_loss(leaf.best_score)
                && Some(mv) != table_move
                && self.prunes_capture(position, leaf, mv, move_count)?
            {
                continue;
            }
            let mut child = *position;
            self.make(&mut child, ply, mv)?;
            let score = -self.quiesce_after::<N>(
                &child,
                Query::window(ply + 1, leaf.depth - 1, -leaf.beta, -leaf.alpha),
            )?;
            self.unmake();

            leaf.best_score = leaf.best_score.max(score);
            if score > leaf.alpha {
                (leaf.alpha, leaf.best_move) = (score, Some(mv));
                if N::PV {
                    self.extend_line(ply, mv);
                }
                if score >= leaf.beta {
                    break;
                }
            }
            // One check evasion shows that this is no mate.
            if !is_loss(leaf.best_score) {
                picker.skip_quiet();
                // A board full of captures would branch without end, so a long line follows just its first.
                if -leaf.depth >= params::quiescence_branching_plies() {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Delta pruning and SEE pruning in one: the lower a capture's log-odds, the more its exchange has to win.
    #[inline(always)]
    fn prunes_capture(
        &mut self,
        position: &Position,
        leaf: &mut Leaf,
        mv: Move,
        move_count: i32,
    ) -> Searched<bool> {
        if position.in_check() {
            return Ok(!position.see_at_least(mv, 0));
        }
        let (history, gives_check) = (self.histories.noisy(position, mv), position.gives_direct_check(mv));
        let features =
            log_odds::of_even_capture(leaf.static_eval - leaf.alpha, move_count, history, gives_check);
        if self.is_sample_due(position, 0, leaf.alpha) {
            self.sample_capture(position, mv, leaf.ply, leaf.alpha, &features)?;
        }
        let needed =
            (params::quiescence_pruning() - log_odds::weigh(&features)) * UNIT / params::capture_exchange();
        let needed = needed.max(-params::quiescence_see_limit());
        if position.see_at_least(mv, needed) {
            return Ok(false);
        }
        // The bound must allow for all that the capture may win short of that.
        leaf.best_score = leaf.best_score.max(leaf.alpha.min(leaf.static_eval + needed));
        Ok(true)
    }
}
