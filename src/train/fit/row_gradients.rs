//! The gradients of the first layer's sums, and for each row the list of those that it fed.
//!
//! Gathering a row's gradient from that list reads a quarter of the bytes that scattering into it would move.

use super::adam::Floats;
use crate::cpu::prefetch;
use crate::eval::network::Shape;
use crate::eval::simd::{Simd, lanes};
use crate::memory::Buffer;

/// The gradients of 16 pairs of neurons, each in the upper half of an `f32`.
type Line = [u32; 16];

/// A strip is the part of the first layer that one task updates: 32 neurons, and the 32 that they multiply.
pub(super) type StripGradient = [[Floats; 2]; 2];

/// The views whose lines in one strip fit the second-level cache. Each such page has its own lists.
const PAGE: usize = 4096;

#[inline(always)]
pub(super) fn pack(a: f32, b: f32) -> u32 {
    a.to_bits() & 0xffff_0000 | b.to_bits() >> 16
}

/// For each row that a page of views uses, those views.
#[derive(Default)]
struct PageIndex {
    /// A row, and the length of its part of `users`.
    rows: Vec<(u16, u16)>,
    users: Vec<u16>,
}

/// A view is one side of one example.
pub(super) struct RowGradients {
    /// For each strip, two lines for each view.
    lines: Buffer<[Line; 2]>,
    /// The distance between strips. An odd one spreads them over the cache's sets.
    stride: usize,
    views_written: usize,
    /// The rows of the examples that are in no index yet, and where each example's part of them ends.
    pending: Vec<[u16; 2]>,
    pending_ends: Vec<usize>,
    pages: Vec<PageIndex>,
    pages_written: usize,
    /// Scratch space: a number for each row.
    slots: Vec<u32>,
}

/// The lines of some views, to be filled in.
pub(super) struct Views<'a> {
    lines: &'a mut [[Line; 2]],
    stride: usize,
}

impl Views<'_> {
    #[inline(always)]
    pub(super) fn line(&mut self, view: usize, line: usize) -> &mut Line {
        &mut self.lines[line / 2 * self.stride + view][line % 2]
    }
}

impl RowGradients {
    pub(super) fn new(shape: &Shape, most_examples: usize) -> Self {
        let pages = (2 * most_examples).div_ceil(PAGE);
        let stride = pages * PAGE + 1;
        Self {
            lines: Buffer::zeroed(shape.blocks() / 2 * stride),
            stride,
            views_written: 0,
            pending: Vec::new(),
            pending_ends: Vec::new(),
            pages: (0..pages).map(|_| PageIndex::default()).collect(),
            pages_written: 0,
            slots: vec![0; shape.inputs.rows()],
        }
    }

    pub(super) fn clear(&mut self) {
        (self.views_written, self.pages_written) = (0, 0);
    }

    /// Notes an example's rows. Its gradients follow, in the same order, through `next_views`.
    #[inline(always)]
    pub(super) fn note_rows(&mut self, rows: &[[u16; 2]]) {
        self.pending.extend_from_slice(rows);
        self.pending_ends.push(self.pending.len());
        if 2 * self.pending_ends.len() == PAGE {
            self.index();
        }
    }

    #[inline(always)]
    pub(super) fn next_views(&mut self, count: usize) -> Views<'_> {
        let lines = &mut self.lines[self.views_written..];
        self.views_written += count;
        Views { lines, stride: self.stride }
    }

    /// Turns each pending view's list of rows into each row's list of views.
    #[inline(never)]
    pub(super) fn index(&mut self) {
        if self.pending_ends.is_empty() {
            return;
        }
        let (page, next_slot) = (&mut self.pages[self.pages_written], &mut self.slots[..]);
        next_slot.fill(0);
        self.pending.as_flattened().iter().for_each(|&row| next_slot[usize::from(row)] += 1);
        page.rows.clear();
        let mut total = 0;
        for (row, slot) in next_slot.iter_mut().enumerate().filter(|(_, count)| **count > 0) {
            page.rows.push((row as u16, *slot as u16));
            total += std::mem::replace(slot, total);
        }
        page.users.resize(total as usize, 0);
        let mut start = 0;
        for (example, end) in self.pending_ends.drain(..).enumerate() {
            for rows in &self.pending[std::mem::replace(&mut start, end)..end] {
                for side in 0..2 {
                    let slot = &mut next_slot[usize::from(rows[side])];
                    page.users[*slot as usize] = (2 * example + side) as u16;
                    *slot += 1;
                }
            }
        }
        self.pending.clear();
        self.pages_written += 1;
    }

    /// The rows that the examples used, some of them more than once.
    pub(super) fn used_rows(&self) -> impl Iterator<Item = usize> {
        self.pages[..self.pages_written].iter().flat_map(|page| &page.rows).map(|&(row, _)| row.into())
    }

    /// Adds each row's gradient within a strip to its total, for the rows that have one.
    #[inline(always)]
    pub(super) fn gather(&self, simd: impl Simd, strip: usize, totals: &mut [StripGradient]) {
        const LOOK_AHEAD: usize = 4;
        let (pages, _) = self.lines[strip * self.stride..].as_chunks::<PAGE>();
        for (page, lines) in self.pages[..self.pages_written].iter().zip(pages) {
            // Memory is much quicker to give the lines in order than as the rows ask for them.
            lines.as_flattened().iter().for_each(prefetch);
            let mut users = &page.users[..];
            let rows = &page.rows[..page.rows.partition_point(|&(row, _)| usize::from(row) < totals.len())];
            for (index, &(row, count)) in rows.iter().enumerate() {
                if let Some(&(later, _)) = rows.get(index + LOOK_AHEAD) {
                    totals[usize::from(later)].as_flattened().iter().for_each(prefetch);
                }
                let [mut a, mut b] = totals[usize::from(row)];
                for &user in users.split_off(..usize::from(count)).unwrap_or_default() {
                    for (half, line) in lines[usize::from(user) % PAGE].iter().enumerate() {
                        // The lower half is left in the upper one's mantissa, where it makes up for the bits cut off.
                        a[half] = simd.multiply_add(bytemuck::must_cast(*line), 1.0, a[half]);
                        b[half] = simd.multiply_add(lanes(|i| f32::from_bits(line[i] << 16)), 1.0, b[half]);
                    }
                }
                totals[usize::from(row)] = [a, b];
            }
        }
    }
}
