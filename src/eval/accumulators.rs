//! The first layer's sums along the search path. They are brought up to date only when a score is wanted.

use super::features::View;
use super::kernels::{self, SideSums};
use super::network::Network;
use super::simd::{Simd, Words};
use super::snapshot::{Rows, Snapshot};
use crate::board::{Change, Color, Position};
use crate::memory::Buffer;

pub(super) struct Accumulators {
    /// The moves from the root.
    changes: Vec<Change>,
    /// The last level that is up to date. The root is level 0.
    ready: usize,
    snapshots: Vec<Snapshot>,
    /// A row's length for each level and side.
    piece_sums: Buffer<Words>,
    relation_sums: Buffer<Words>,
    /// What was last seen in each view. When the king changes the view, this is nearer to the new position
    /// than an empty board is.
    cached_snapshots: Vec<Snapshot>,
    cached_sums: Buffer<Words>,
}

impl Accumulators {
    pub(super) fn new(network: &Network, most_moves: usize) -> Self {
        let (blocks, views) =
            (network.shape.blocks(), network.shape.inputs.buckets.count() * View::PER_BUCKET);
        Self {
            changes: Vec::with_capacity(most_moves),
            ready: 0,
            snapshots: vec![Snapshot::EMPTY; most_moves + 1],
            piece_sums: Buffer::zeroed((most_moves + 1) * 2 * blocks),
            relation_sums: Buffer::zeroed((most_moves + 1) * 2 * network.shape.relation_blocks()),
            cached_snapshots: vec![Snapshot::EMPTY; views],
            cached_sums: Buffer::zeroed(views * blocks),
        }
    }

    #[inline(always)]
    pub(super) fn start_at(&mut self, simd: impl Simd, network: &Network, root: &Position) {
        self.changes.clear();
        self.ready = 0;
        self.snapshots[0] = Snapshot::new(root.men(), &network.shape.inputs);
        for (side, view) in self.snapshots[0].views(&network.shape.inputs).into_iter().enumerate() {
            self.refresh_pieces(simd, network, side, view);
            self.refresh_relations(simd, network, side, view);
        }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, change: Change) {
        self.changes.push(change);
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) {
        self.changes.pop();
        self.ready = self.ready.min(self.changes.len());
    }

    /// The sums for `turn` and for its opponent, after the pushed moves.
    #[inline(always)]
    pub(super) fn current(&mut self, simd: impl Simd, network: &Network, turn: Color) -> [SideSums<'_>; 2] {
        while self.ready < self.changes.len() {
            self.advance(simd, network);
        }
        let (blocks, relation_blocks) = (network.shape.blocks(), network.shape.relation_blocks());
        let sums = |side: Color| {
            let slot = self.ready * 2 + side.index();
            SideSums {
                pieces: &self.piece_sums[slot * blocks..][..blocks],
                relations: &self.relation_sums[slot * relation_blocks..][..relation_blocks],
            }
        };
        [sums(turn), sums(!turn)]
    }

    /// Derives one more level from the last that is ready.
    #[inline(always)]
    fn advance(&mut self, simd: impl Simd, network: &Network) {
        let (inputs, level) = (&network.shape.inputs, self.ready);
        self.ready += 1;
        let [before, after, ..] = &mut self.snapshots[level..] else { return };
        after.follow(before, self.changes[level], inputs);
        let (old_views, views) = (before.views(inputs), after.views(inputs));
        let (mut added, mut removed) = (Rows::new(), Rows::new());
        after.relations_beyond(before, inputs, views, &mut added);
        before.relations_beyond(after, inputs, views, &mut removed);

        // The relations' rows are seldom in the cache. They come while the pieces are summed.
        let blocks = network.shape.relation_blocks();
        for &row in added.as_flattened() {
            kernels::prefetch_row(&network.relation_rows, blocks, row);
        }
        for side in 0..2 {
            if views[side] == old_views[side] {
                self.update_pieces(simd, network, side, views[side]);
            } else {
                self.refresh_pieces(simd, network, side, views[side]);
            }
        }
        for side in 0..2 {
            if views[side].faces_as(old_views[side]) {
                let (before, after) = before_and_after(&mut self.relation_sums, blocks, level, side);
                let [added, removed] = [&added, &removed].map(|rows| rows.iter().map(|rows| rows[side]));
                kernels::update(simd, before, after, &network.relation_rows, added, removed);
            } else {
                self.refresh_relations(simd, network, side, views[side]);
            }
        }
    }

    /// Makes a side's sums of the pieces at the last ready level from those of the level before.
    #[inline(always)]
    fn update_pieces(&mut self, simd: impl Simd, network: &Network, side: usize, view: View) {
        let (level, rows) = (self.ready - 1, &network.piece_rows);
        let (before, after) = before_and_after(&mut self.piece_sums, network.shape.blocks(), level, side);
        let Change { lifted, dropped, also_lifted, also_dropped } = self.changes[level];
        let row = |man| view.piece_row(man);
        let (from, to) = (row(lifted), row(dropped));
        // Lists of a known length need no loop.
        match (also_lifted.map(row), also_dropped.map(row)) {
            (None, _) => kernels::update(simd, before, after, rows, [to], [from]),
            (Some(captured), None) => kernels::update(simd, before, after, rows, [to], [from, captured]),
            (Some(corner), Some(rook)) => {
                kernels::update(simd, before, after, rows, [to, rook], [from, corner])
            }
        }
    }

    /// Makes them from those cached for the view.
    #[inline(always)]
    fn refresh_pieces(&mut self, simd: impl Simd, network: &Network, side: usize, view: View) {
        let (blocks, rows) = (network.shape.blocks(), &network.piece_rows);
        let (now, cached) = (&self.snapshots[self.ready], &mut self.cached_snapshots[view.index()]);
        let (mut added, mut removed) = (Rows::new(), Rows::new());
        now.pieces_beyond(cached, [view], &mut added);
        cached.pieces_beyond(now, [view], &mut removed);
        *cached = *now;

        let cached_sums = &mut self.cached_sums[view.index() * blocks..][..blocks];
        kernels::accumulate(simd, cached_sums, rows, added.as_flattened(), removed.as_flattened());
        self.piece_sums[(self.ready * 2 + side) * blocks..][..blocks].copy_from_slice(cached_sums);
    }

    #[inline(always)]
    fn refresh_relations(&mut self, simd: impl Simd, network: &Network, side: usize, view: View) {
        let (inputs, blocks) = (&network.shape.inputs, network.shape.relation_blocks());
        let mut rows = Rows::new();
        self.snapshots[self.ready].relations_beyond(&Snapshot::EMPTY, inputs, [view], &mut rows);
        let sums = &mut self.relation_sums[(self.ready * 2 + side) * blocks..][..blocks];
        kernels::total(simd, sums, &network.relation_rows, rows.iter().map(|&[row]| row));
    }
}

/// A side's sums at `level` and at the next.
#[inline(always)]
fn before_and_after(
    sums: &mut [Words],
    blocks: usize,
    level: usize,
    side: usize,
) -> (&[Words], &mut [Words]) {
    let (before, after) = sums[(level * 2 + side) * blocks..].split_at_mut(2 * blocks);
    (&before[..blocks], &mut after[..blocks])
}
