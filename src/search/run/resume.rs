//! Resuming an analysis from a loaded or shared table.
//!
//! An ordinary search never lets the table settle a node of the principal variation, so it would go over all
//! its depths again. With a kept table, those depths are read from it.

use arrayvec::ArrayVec;

use super::root::RootLine;
use crate::board::{Move, Position};
use crate::eval::simd::Simd;
use crate::search::report::Bound;
use crate::search::score::{DRAW, MAX_PLY, is_decisive};
use crate::search::table::Entry;
use crate::search::tree::node::Node;
use crate::search::tree::searcher::Searcher;

impl<S: Simd> Searcher<'_, S> {
    /// The result of an earlier search of the root, as that of its last depth up to `deepest`.
    pub(crate) fn resume_root(&mut self, deepest: u32) -> Option<RootLine> {
        let root = self.job.root;
        let may_resume = self.table.is_kept() && self.job.lines == 1;
        let entry = self
            .table
            .probe(self.context.key(&root, 0), &root, 0)
            .filter(|entry| may_resume && entry.depth > 0)?;
        let moves = self.exact_line(&root, 0, &entry)?.to_vec();
        let mv = moves.first().copied().filter(|&mv| self.root.is_in_pass(mv))?;
        let found = RootLine::exact(moves, entry.score, entry.depth.min(deepest as i32));
        self.root.record(mv, 0, Some(found.clone()));
        self.root.end_pass();
        Some(found)
    }

    /// The score of a node that has been searched as deeply before.
    #[cold]
    pub(crate) fn resume_node(&mut self, node: &Node) -> Option<i32> {
        let entry = Some(node.entry).filter(|entry| entry.depth >= node.depth)?;
        self.lines[node.ply] = self.exact_line(node.position, node.ply, &entry)?;
        Some(entry.score)
    }

    /// The table's line from `position`, if the score of its `entry` is exact and still holds.
    fn exact_line(
        &mut self,
        position: &Position,
        ply: usize,
        entry: &Entry,
    ) -> Option<ArrayVec<Move, MAX_PLY>> {
        // The table need not hold all of a mate's line.
        if entry.bound != Some(Bound::Exact) || is_decisive(entry.score) {
            return None;
        }
        let (mut position, mut line, mut is_drawn) = (*position, ArrayVec::new(), false);
        while !is_drawn
            && ply + line.len() + 1 < MAX_PLY
            && let Some(entry) = self
                .table
                .probe(self.context.key(&position, ply + line.len()), &position, 0)
                .filter(|entry| entry.depth > 0)
            && let Some(mv) = entry.mv
            && let Some(next) = position.play(mv)
        {
            position = next;
            line.push(mv);
            self.keys.push(&position);
            is_drawn = self.keys.is_drawn_in_search(&position, ply + line.len());
        }
        line.iter().for_each(|_| self.keys.pop());
        // Entries from different searches may join into a line that repeats.
        (!is_drawn || entry.score == DRAW).then_some(line)
    }
}

impl RootLine {
    /// The entry for [`Searcher::resume_root`]. The root's own may hold a bound from an unfinished depth.
    pub(crate) fn root_entry(&self) -> Entry {
        let Self { score, bound, depth, .. } = *self;
        Entry {
            mv: self.moves.first().copied(),
            score,
            bound: Some(bound),
            depth,
            was_pv: true,
            ..Entry::EMPTY
        }
    }
}
