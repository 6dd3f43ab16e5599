//! The first layer's sums along the search path. They are brought up to date only when a score is wanted.

use super::features::View;
use super::kernels::{self, Difference, TILE};
use super::network::Network;
use super::simd::{Bytes, Simd, Words};
use super::snapshot::{Rows, Snapshot};
use crate::board::{Change, Color, Position};
use crate::cpu::inlined;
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
    /// Those of the latest evaluation, the side to move's first.
    activations: Buffer<Bytes>,
    /// The accumulator cache, or "Finny table": what was last seen in each view. When the king changes the view, this
    /// is nearer to the new position than an empty board is.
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
            activations: Buffer::zeroed(2 * blocks / TILE),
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

    /// The activations for `turn` and for its opponent, after the pushed moves.
    #[inline(always)]
    pub(super) fn activations(&mut self, simd: impl Simd, network: &Network, turn: Color) -> &[Bytes] {
        let mut is_activated = [false; 2];
        while self.ready < self.changes.len() {
            is_activated = self.advance(simd, network, turn);
        }
        let (blocks, relation_blocks) = (network.shape.blocks(), network.shape.relation_blocks());
        for (side, is_activated) in is_activated.into_iter().enumerate() {
            let slot = self.ready * 2 + side;
            let (related, plain) = self.piece_sums[slot * blocks..][..blocks].split_at(relation_blocks);
            let relations = self.relation_sums[slot * relation_blocks..][..relation_blocks].as_chunks().0;
            let activations = of_side(&mut self.activations, side, turn);
            for ((products, &pieces), &relations) in
                activations.iter_mut().zip(related.as_chunks().0).zip(relations)
            {
                *products = kernels::activate(simd, kernels::add_tiles(simd, pieces, relations));
            }
            if !is_activated {
                kernels::activate_all(simd, plain, &mut activations[relations.len()..]);
            }
        }
        &self.activations
    }

    /// Derives one more level from the last that is ready. Returns, for each side, whether the neurons that see
    /// only the pieces were activated on the way.
    #[inline(always)]
    fn advance(&mut self, simd: impl Simd, network: &Network, turn: Color) -> [bool; 2] {
        let (inputs, level) = (&network.shape.inputs, self.ready);
        self.ready += 1;
        let [before, after, ..] = &mut self.snapshots[level..] else { return [false; 2] };
        let (change, old_views) = (self.changes[level], before.views(inputs));
        after.follow(simd, before, change, inputs);
        let views = after.views(inputs);
        let (mut added, mut removed) = (Rows::new(), Rows::new());
        after.relations_beyond(simd, before, inputs, views, &mut added);
        before.relations_beyond(simd, after, inputs, views, &mut removed);
        let blocks = network.shape.relation_blocks();
        // Rows are seldom in the cache. These come while the pieces' are summed.
        for &row in added.as_flattened() {
            kernels::prefetch_row(&network.relation_rows, blocks, row);
        }

        for side in 0..2 {
            if views[side] == old_views[side] {
                self.update_pieces(simd, network, side, views[side], turn);
            } else {
                self.refresh_pieces(simd, network, side, views[side]);
            }
        }
        for side in 0..2 {
            if views[side].faces_as(old_views[side]) {
                let (before, after) = before_and_after(&mut self.relation_sums, blocks, level, side);
                let [added, removed] = [&added, &removed].map(|rows| rows.iter().map(|rows| rows[side]));
                Difference { matrix: &network.relation_rows, added, removed }.update(
                    simd,
                    before,
                    after,
                    |_, _| {},
                );
            } else {
                self.refresh_relations(simd, network, side, views[side]);
            }
        }
        [views[0] == old_views[0], views[1] == old_views[1]]
    }

    /// Makes a side's sums of the pieces at the last ready level from those of the level before. It activates
    /// them too, which costs little while it waits for memory.
    #[inline(always)]
    fn update_pieces(&mut self, simd: impl Simd, network: &Network, side: usize, view: View, turn: Color) {
        let (level, matrix) = (self.ready - 1, &network.piece_rows[..]);
        let (before, after) = before_and_after(&mut self.piece_sums, network.shape.blocks(), level, side);
        let (activations, related) =
            (of_side(&mut self.activations, side, turn), network.shape.relation_blocks() / TILE);
        let activate = inlined!(|index: usize, tile| {
            if index >= related {
                activations[index] = kernels::activate(simd, tile);
            }
        });
        let Change { lifted, dropped, also_lifted, also_dropped } = self.changes[level];
        let row = |man| view.piece_row(man);
        let (from, to) = (row(lifted), row(dropped));
        // Lists of a known length need no loop.
        match (also_lifted.map(row), also_dropped.map(row)) {
            (None, _) => {
                Difference { matrix, added: [to], removed: [from] }.update(simd, before, after, activate)
            }
            (Some(captured), None) => {
                Difference { matrix, added: [to], removed: [from, captured] }
                    .update(simd, before, after, activate);
            }
            (Some(corner), Some(rook)) => {
                Difference { matrix, added: [to, rook], removed: [from, corner] }
                    .update(simd, before, after, activate);
            }
        }
    }

    /// Makes them from those cached for the view.
    #[inline(always)]
    fn refresh_pieces(&mut self, simd: impl Simd, network: &Network, side: usize, view: View) {
        let (blocks, matrix) = (network.shape.blocks(), &network.piece_rows[..]);
        let (now, cached) = (&self.snapshots[self.ready], &mut self.cached_snapshots[view.index()]);
        let (mut added, mut removed) = (Rows::new(), Rows::new());
        now.pieces_beyond(cached, [view], &mut added);
        cached.pieces_beyond(now, [view], &mut removed);
        *cached = *now;

        let cached_sums = &mut self.cached_sums[view.index() * blocks..][..blocks];
        let [added, removed] = [&added, &removed].map(|rows| rows.as_flattened().iter().copied());
        Difference { matrix, added, removed }.add_to(simd, cached_sums);
        self.piece_sums[(self.ready * 2 + side) * blocks..][..blocks].copy_from_slice(cached_sums);
    }

    #[inline(always)]
    fn refresh_relations(&mut self, simd: impl Simd, network: &Network, side: usize, view: View) {
        let (inputs, blocks) = (&network.shape.inputs, network.shape.relation_blocks());
        let mut rows = Rows::new();
        self.snapshots[self.ready].relations_beyond(simd, &Snapshot::EMPTY, inputs, [view], &mut rows);
        let sums = &mut self.relation_sums[(self.ready * 2 + side) * blocks..][..blocks];
        kernels::total(simd, sums, &network.relation_rows, rows.iter().map(|&[row]| row));
    }
}

#[inline(always)]
fn of_side(activations: &mut [Bytes], side: usize, turn: Color) -> &mut [Bytes] {
    let half = activations.len() / 2;
    &mut activations[(side ^ turn.index()) * half..][..half]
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
