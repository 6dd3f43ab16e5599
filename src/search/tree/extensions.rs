//! Extensions: a move that is forced, or much better than all others, deserves a deeper search.

use super::node::{Node, NodeType, NonPv, Query};
use super::searcher::{Searched, Searcher};
use crate::board::{Move, Position};
use crate::cpu::out_of_line;
use crate::eval::simd::Simd;
use crate::search::params;
use crate::search::score::is_decisive;

pub(crate) enum Extension {
    /// Add this to the move's depth. Below 0 it is a negative extension.
    Plies(i32),
    /// Multi-cut: another move beats beta as well, so the node can return this score.
    MultiCut(i32),
}

impl<S: Simd> Searcher<'_, S> {
    /// Singular extension: the table move is extended if a reduced search of all other moves fails low against
    /// a margin below its score.
    #[inline(always)]
    pub(crate) fn singular_extension<N: NodeType>(&mut self, node: &Node, mv: Move) -> Searched<Extension> {
        let entry = node.entry;
        let has_succeeded = Some(mv) == entry.mv && entry.is_lower_bound();
        if N::ROOT || !has_succeeded || node.excluded.is_some() || !self.may_extend(node.ply) {
            return Ok(Extension::Plies(0));
        }
        let is_stale = entry.depth < node.depth - params::singular_staleness();
        let is_shallow = node.depth < params::singular_depth() + i32::from(node.was_pv);
        if is_shallow || is_stale || is_decisive(entry.score) {
            return Ok(Extension::Plies(looks_singular(node).into()));
        }

        let margin = 1 + params::singular_margin() * node.depth / 64;
        let threshold = entry.score - margin;
        let depth = ((node.depth - 1) * params::singular_share() / 32).max(1);
        let query = Query::null_window(threshold, node.ply, depth, node.is_cut_node);
        let others = self.search::<NonPv>(node.position, Query { excluded: Some(mv), ..query })?;

        Ok(if others < threshold {
            // The material that the move takes is no part of its lead: more depth would not change that.
            let lead = entry.score - others - node.position.gain(mv);
            Extension::Plies(plies_for::<N>(lead, margin, node.was_pv))
        } else if others >= node.beta && !is_decisive(others) {
            Extension::MultiCut(others)
        } else {
            // Negative extension: should the move fail, another is nearly as good.
            Extension::Plies(if node.is_cut_node || entry.score >= node.beta {
                -params::negative_extension()
            } else {
                0
            })
        })
    }

    /// One-reply extension, in a decided game: a check with one reply, or another move that leaves two, costs
    /// little to follow. Many mates begin so.
    #[inline(always)]
    pub(crate) fn is_forced_in_mating_attack(&self, child: &Position, ply: usize) -> bool {
        let most_replies = if child.in_check() { 1 } else { 2 };
        self.is_decided
            && self.may_extend(ply)
            && out_of_line!(self.simd, child.count_moves()) <= most_replies
    }

    /// Without a limit, a line of extended moves might never end.
    #[inline(always)]
    pub(crate) fn may_extend(&self, ply: usize) -> bool {
        (ply as i32) < 2 * self.root_depth
    }
}

/// Low-depth singular extension, with no search to test it: where the static evaluation is below alpha and a cutoff
/// is expected even so, the table move is likely to be the only one that gives it.
#[inline(always)]
fn looks_singular(node: &Node) -> bool {
    const DEEPEST: i32 = 7;
    node.is_cut_node
        && node.depth <= DEEPEST
        && !node.position.in_check()
        && node.static_eval <= node.alpha - params::shallow_singular_deficit()
}

/// A single, double or triple extension, by the move's lead. A former principal variation is reduced less, so
/// it gets no third ply.
#[inline(always)]
fn plies_for<N: NodeType>(lead: i32, margin: i32, was_pv: bool) -> i32 {
    let is_clear =
        lead >= if N::PV { params::singular_pv_lead() } else { params::singular_ratio() * margin / 16 };
    1 + i32::from(is_clear) + i32::from(is_clear && lead > params::singular_wide_lead() && !was_pv)
}
