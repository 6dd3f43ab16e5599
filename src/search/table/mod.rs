//! The transposition table (TT): what is known of positions met before, shared by all threads without locks.
//!
//! A race can pair one position's tag with another's entry. That is as rare and as harmless as two
//! positions sharing a tag: the move is checked for legality, and a wrong score seldom reaches the root.

mod file;
mod key;

use std::io;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU64};

use bytemuck::{Pod, Zeroable};

use super::report::Bound;
use super::score::{self, NONE};
use crate::board::{Move, Position};
use crate::cpu::prefetch;
use crate::memory::Buffer;
pub use file::HashFileError;
pub(crate) use file::SavedTable;
pub(crate) use key::Context;

const WAYS: usize = 3;
const TAG_BITS: usize = 64 / WAYS;
const TAG_MASK: u64 = (1 << TAG_BITS) - 1;

/// The depth of an entry that holds only an evaluation.
pub(crate) const UNSEARCHED: i32 = -1;
/// Added to a stored depth, so that zero means empty.
const DEPTH_OFFSET: i32 = 2;

const BOUND_BITS: u8 = 0b011;
static BOUNDS: [Option<Bound>; 4] = [None, Some(Bound::Upper), Some(Bound::Lower), Some(Bound::Exact)];
const PV_BIT: u8 = 0b100;
/// The bits above those count searches.
const AGE_STEP: u8 = 0b1000;

#[derive(Zeroable)]
#[repr(C, align(32))]
struct Cluster {
    /// The low bits of the keys, packed together.
    tags: AtomicU64,
    entries: [AtomicU64; WAYS],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Packed {
    mv: u16,
    score: i16,
    raw_eval: i16,
    depth: u8,
    flags: u8,
}

/// What the table knows of a position.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub(crate) mv: Option<Move>,
    pub(crate) score: i32,
    pub(crate) bound: Option<Bound>,
    pub(crate) depth: i32,
    /// The network's score, with no correction.
    pub(crate) raw_eval: i32,
    /// Whether the position has been on a principal variation.
    pub(crate) was_pv: bool,
}

impl Entry {
    pub(crate) const EMPTY: Self =
        Self { mv: None, score: NONE, bound: None, depth: UNSEARCHED, raw_eval: NONE, was_pv: false };

    /// Whether the true score is at least the entry's.
    #[inline(always)]
    pub(crate) fn is_lower_bound(&self) -> bool {
        matches!(self.bound, Some(Bound::Lower | Bound::Exact))
    }

    /// Whether the entry says on which side of `threshold` the true score lies.
    #[inline(always)]
    pub(crate) fn decides(&self, threshold: i32) -> bool {
        let needed = if self.score >= threshold { Bound::Lower } else { Bound::Upper };
        bound_bits(self.bound) & bound_bits(Some(needed)) != 0
    }
}

pub(crate) struct Table {
    clusters: Buffer<Cluster>,
    age: AtomicU8,
    is_kept: AtomicBool,
}

impl Table {
    /// An empty table whose pages are not yet touched.
    pub(crate) fn new(megabytes: usize) -> io::Result<Self> {
        let clusters =
            megabytes.checked_mul((1 << 20) / size_of::<Cluster>()).ok_or(io::ErrorKind::OutOfMemory)?;
        Ok(Self {
            clusters: Buffer::try_zeroed(clusters)?,
            age: AtomicU8::new(0),
            is_kept: AtomicBool::new(false),
        })
    }

    pub(crate) fn megabytes(&self) -> usize {
        size_of_val(&*self.clusters) >> 20
    }

    /// Clears one of `parts` equal parts, so that threads can share the work.
    pub(crate) fn clear(&self, part: usize, parts: usize) {
        self.age.store(0, Relaxed);
        for cluster in self.clusters.chunks(self.clusters.len().div_ceil(parts)).nth(part).unwrap_or_default()
        {
            cluster.tags.store(0, Relaxed);
            cluster.entries.iter().for_each(|entry| entry.store(0, Relaxed));
        }
    }

    /// Whether the table serves one long analysis. It then outlasts a new game, and its entries do not age.
    pub(crate) fn is_kept(&self) -> bool {
        self.is_kept.load(Relaxed)
    }

    pub(crate) fn set_kept(&self, is_kept: bool) {
        self.is_kept.store(is_kept, Relaxed);
    }

    pub(crate) fn begin_search(&self) {
        if !self.is_kept() {
            self.age.fetch_add(AGE_STEP, Relaxed);
        }
    }

    /// The share of entries that this search wrote, in thousandths.
    pub(crate) fn fullness(&self) -> u16 {
        let entries = self.clusters.iter().flat_map(|cluster| &cluster.entries).take(1000).map(load);
        entries.filter(|entry| entry.depth != 0 && self.searches_since(*entry) == 0).count() as u16
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, key: u64) {
        prefetch(self.cluster(key));
    }

    #[inline(always)]
    pub(crate) fn probe(&self, key: u64, position: &Position, ply: usize) -> Option<Entry> {
        let cluster = self.cluster(key);
        let packed = load(&cluster.entries[cluster.way_of(key)?]);
        (packed.depth != 0).then(|| Entry {
            mv: Move::from_bits(packed.mv),
            score: score::from_table(packed.score.into(), ply, position.plies_until_fifty_moves()),
            bound: BOUNDS[usize::from(packed.flags & BOUND_BITS)],
            depth: i32::from(packed.depth) - DEPTH_OFFSET,
            raw_eval: packed.raw_eval.into(),
            was_pv: packed.flags & PV_BIT != 0,
        })
    }

    #[inline(always)]
    pub(crate) fn store(&self, key: u64, ply: usize, entry: Entry) {
        let cluster = self.cluster(key);
        let mut new = Packed {
            mv: entry.mv.map_or(0, Move::bits),
            score: score::to_table(entry.score, ply) as i16,
            raw_eval: entry.raw_eval as i16,
            depth: (entry.depth + DEPTH_OFFSET).min(255) as u8,
            flags: self.age.load(Relaxed) | (u8::from(entry.was_pv) * PV_BIT) | bound_bits(entry.bound),
        };
        let way = if let Some(way) = cluster.way_of(key) {
            let old = load(&cluster.entries[way]);
            new.mv = if new.mv == 0 { old.mv } else { new.mv };
            let much_shallower = i32::from(new.depth) + 4 <= i32::from(old.depth);
            let is_news = entry.bound == Some(Bound::Exact) || self.searches_since(old) != 0;
            if much_shallower && (!is_news || self.is_kept()) {
                new = Packed { mv: new.mv, ..old };
            }
            way
        } else {
            let way = self.least_valuable(cluster);
            cluster.set_tag(way, key);
            way
        };
        cluster.entries[way].store(bytemuck::must_cast(new), Relaxed);
    }

    #[inline(always)]
    fn least_valuable(&self, cluster: &Cluster) -> usize {
        // The way rides in the low bits, so that the choice needs no branch.
        let worth = |way: usize| {
            let entry = load(&cluster.entries[way]);
            (i32::from(entry.depth) - 8 * self.searches_since(entry) - 256 * i32::from(entry.depth == 0)) * 4
                + way as i32
        };
        (worth(0).min(worth(1)).min(worth(2)) & 3) as usize
    }

    #[inline(always)]
    fn searches_since(&self, entry: Packed) -> i32 {
        (self.age.load(Relaxed).wrapping_sub(entry.flags & !(AGE_STEP - 1)) / AGE_STEP).into()
    }

    #[inline(always)]
    fn cluster(&self, key: u64) -> &Cluster {
        &self.clusters[((u128::from(key) * self.clusters.len() as u128) >> 64) as usize]
    }
}

impl Cluster {
    #[inline(always)]
    fn way_of(&self, key: u64) -> Option<usize> {
        const LOW_BITS: u64 = 1 | 1 << TAG_BITS | 1 << (2 * TAG_BITS);
        // Subtracting one from a field sets its top bit, unasked, only if the field was zero.
        let unlike = self.tags.load(Relaxed) ^ ((key & TAG_MASK) * LOW_BITS);
        let matches = unlike.wrapping_sub(LOW_BITS) & !unlike & LOW_BITS << (TAG_BITS - 1);
        (matches != 0).then(|| matches.trailing_zeros() as usize / TAG_BITS)
    }

    #[inline(always)]
    fn set_tag(&self, way: usize, key: u64) {
        let others = self.tags.load(Relaxed) & !(TAG_MASK << (way * TAG_BITS));
        self.tags.store(others | (key & TAG_MASK) << (way * TAG_BITS), Relaxed);
    }
}

/// An exact score is both bounds.
#[inline(always)]
fn bound_bits(bound: Option<Bound>) -> u8 {
    match bound {
        None => 0,
        Some(Bound::Upper) => 1,
        Some(Bound::Lower) => 2,
        Some(Bound::Exact) => 3,
    }
}

#[inline(always)]
fn load(entry: &AtomicU64) -> Packed {
    bytemuck::must_cast(entry.load(Relaxed))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::score::mate_at;

    #[test]
    fn an_entry_comes_back_with_its_mate_counted_from_the_new_ply() {
        let (table, position) = (Table::new(1).unwrap(), Position::start());
        let mv = position.legal_moves().next();
        let entry =
            Entry { mv, score: mate_at(9), bound: Some(Bound::Lower), depth: 7, raw_eval: -5, was_pv: true };
        assert!(table.probe(position.key(), &position, 0).is_none());
        table.store(position.key(), 4, entry);
        table.store(position.key(), 4, Entry { raw_eval: -5, ..Entry::EMPTY });
        let found = table.probe(position.key(), &position, 2).unwrap();
        assert_eq!((found.mv, found.score, found.bound), (mv, mate_at(7), Some(Bound::Lower)));
        assert_eq!((found.depth, found.raw_eval, found.was_pv), (7, -5, true));
        table.clear(0, 1);
        assert!(table.probe(position.key(), &position, 0).is_none());
    }
}
