//! The table on disk: a header, the clusters as they lie in memory, and a CRC-32 of both.
//!
//! The Zobrist keys, `Context`, and the bits of an entry and of a move are all part of this format.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;

use bytemuck::{Pod, Zeroable, bytes_of, bytes_of_mut, cast_slice, cast_slice_mut, must_cast};
use crc32fast::Hasher;
use thiserror::Error;

use super::{AGE_STEP, BOUND_BITS, Cluster, Packed, TAG_BITS, TAG_MASK, Table, WAYS, load};
use crate::files;
use crate::search::score::{DRAW, NONE};

const MAGIC: [u8; 8] = *b"FERZHASH";
/// Version 1 has the same layout, but its keys leave out the game's repetitions.
const VERSION: u32 = 2;
const CLUSTERS_PER_MEGABYTE: usize = (1 << 20) / size_of::<Cluster>();

/// A cluster's tags, then its entries.
type Words = [u64; 1 + WAYS];

/// Why a hash table could not be saved or loaded.
///
/// ```
/// let error = ferz::Engine::new().load_hash("Cargo.toml".as_ref()).unwrap_err();
/// assert_eq!(error.to_string(), "it holds something other than a Ferz hash table");
/// ```
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum HashFileError {
    /// The file could not be read or written.
    #[error(transparent)]
    System(#[from] io::Error),
    /// It is some other kind of file.
    #[error("it holds something other than a Ferz hash table")]
    Foreign,
    /// A later release wrote it.
    #[error("a hash table of format version {0}, and this Ferz reads up to version {VERSION}")]
    Version(u32),
    /// It has been cut short or changed.
    #[error("a damaged hash table: {0}")]
    Damaged(&'static str),
    /// Never returned: such a table loads without its static evaluations.
    #[error("a hash table that was made with another network")]
    OtherNetwork,
    /// Saving would replace a table with a poorer one.
    #[error("it holds a fuller table, which is kept; remove it, or name another file")]
    Fuller,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    magic: [u8; 8],
    version: u32,
    /// The checksum of the network.
    network: u32,
    megabytes: u32,
    age: u8,
    reserved: [u8; 11],
}

/// An open file that has been found sound.
pub(crate) struct SavedTable {
    file: File,
    header: Header,
    /// Those that are not empty.
    entries: usize,
    is_of_other_network: bool,
}

impl SavedTable {
    /// Reads the whole file, so that damage is found before any table is touched.
    pub(crate) fn open(path: &Path, network: u32) -> Result<Self, HashFileError> {
        files::refuse_special(path)?;
        let (mut file, mut header) = (File::open(path)?, Header::zeroed());
        if !has_magic(&mut file)? {
            return Err(HashFileError::Foreign);
        }
        let wrong_length = HashFileError::Damaged("its length is not what its header says");
        let Some(rest) = file.metadata()?.len().checked_sub(size_of::<Header>() as u64) else {
            return Err(wrong_length);
        };
        file.rewind()?;
        file.read_exact(bytes_of_mut(&mut header))?;
        if !(1..=VERSION).contains(&header.version) {
            return Err(HashFileError::Version(header.version));
        }
        if header.megabytes == 0 || rest != (u64::from(header.megabytes) << 20) + size_of::<u32>() as u64 {
            return Err(wrong_length);
        }
        let (mut saved, mut entries) =
            (Self { file, header, entries: 0, is_of_other_network: header.network != network }, 0);
        saved.read(|_, block| entries += block.iter().map(entries_in).sum::<usize>())?;
        Ok(Self { entries, ..saved })
    }

    pub(crate) fn megabytes(&self) -> usize {
        self.header.megabytes as usize
    }

    /// The entry without what may be wrong for this engine. Its move always stays.
    fn still_true(&self, mut entry: Packed) -> Packed {
        if self.is_of_other_network {
            entry.raw_eval = NONE as i16;
        }
        // The draw may be by a repetition in some game's history.
        if self.header.version == 1 && i32::from(entry.score) == DRAW {
            entry = Packed {
                score: NONE as i16,
                depth: entry.depth.min(1),
                flags: entry.flags & !BOUND_BITS,
                ..entry
            };
        }
        entry
    }

    /// Hands over one megabyte at a time, with the index of its first cluster.
    fn read(&mut self, mut take: impl FnMut(usize, &[Words])) -> Result<(), HashFileError> {
        let (mut block, mut hasher) = (vec![Words::default(); CLUSTERS_PER_MEGABYTE], Hasher::new());
        hasher.update(bytes_of(&self.header));
        self.file.seek(SeekFrom::Start(size_of::<Header>() as u64))?;
        for megabyte in 0..self.megabytes() {
            self.file.read_exact(cast_slice_mut(&mut block))?;
            hasher.update(cast_slice(&block));
            if self.is_of_other_network || self.header.version < VERSION {
                for entry in block.iter_mut().flat_map(|[_, entries @ ..]| entries) {
                    *entry = must_cast(self.still_true(must_cast(*entry)));
                }
            }
            take(megabyte * CLUSTERS_PER_MEGABYTE, &block);
        }
        let mut checksum = 0_u32;
        self.file.read_exact(bytes_of_mut(&mut checksum))?;
        (checksum == hasher.finalize())
            .then_some(())
            .ok_or(HashFileError::Damaged("the checksum does not match"))
    }
}

fn entries_in([_, entries @ ..]: &Words) -> usize {
    entries.iter().filter(|&&entry| must_cast::<u64, Packed>(entry).depth != 0).count()
}

fn has_magic(file: &mut File) -> io::Result<bool> {
    let mut start = Vec::new();
    file.take(MAGIC.len() as u64).read_to_end(&mut start)?;
    Ok(start == MAGIC)
}

impl Table {
    /// Writes a megabyte at a time. A file that holds anything but a sound, poorer table is left alone.
    pub(crate) fn save(&self, path: &Path, network: u32) -> Result<(), HashFileError> {
        let mut draft = files::draft(path)?;
        if path.metadata().is_ok_and(|old| old.len() > 0) {
            let old = SavedTable::open(path, network)?;
            let entries: usize = self.clusters.iter().map(|cluster| entries_in(&cluster.words())).sum();
            if (entries, self.megabytes()) < (old.entries, old.megabytes()) {
                return Err(HashFileError::Fuller);
            }
        }
        let (megabytes, age) = (self.megabytes() as u32, self.age.load(Relaxed));
        let header = Header { magic: MAGIC, version: VERSION, network, megabytes, age, reserved: [0; 11] };
        let (mut block, mut hasher) = (vec![Words::default(); CLUSTERS_PER_MEGABYTE], Hasher::new());
        hasher.update(bytes_of(&header));
        draft.write_all(bytes_of(&header))?;
        for clusters in self.clusters.chunks(CLUSTERS_PER_MEGABYTE) {
            block.iter_mut().zip(clusters).for_each(|(words, cluster)| *words = cluster.words());
            hasher.update(cast_slice(&block));
            draft.write_all(cast_slice(&block))?;
        }
        draft.write_all(bytes_of(&hasher.finalize()))?;
        Ok(draft.commit()?)
    }

    /// Takes the entries of `saved` in place of its own. If the file fails now, the table is left empty.
    pub(crate) fn load(&self, saved: &mut SavedTable) -> Result<(), HashFileError> {
        let saved_clusters = saved.megabytes() * CLUSTERS_PER_MEGABYTE;
        let outcome = if saved_clusters == self.clusters.len() {
            saved.read(|first, block| {
                self.clusters[first..].iter().zip(block).for_each(|(cluster, words)| cluster.set(words));
            })
        } else {
            self.clear(0, 1);
            saved.read(|first, block| {
                (first..).zip(block).for_each(|(index, words)| self.refit(words, index, saved_clusters));
            })
        };
        self.age.store(saved.header.age & !(AGE_STEP - 1), Relaxed);
        outcome.inspect_err(|_| self.clear(0, 1))
    }

    /// Takes in the cluster at `index` of a table with `count`. Its index is all that is known of its keys'
    /// high bits, so its entries go to every cluster that those keys can fall in.
    fn refit(&self, [tags, entries @ ..]: &Words, index: usize, count: usize) {
        let scaled = |index: usize| index as u128 * self.clusters.len() as u128;
        let (first, last) = (scaled(index) / count as u128, (scaled(index + 1) - 1) / count as u128);
        for cluster in &self.clusters[first as usize..=last as usize] {
            for (way, &entry) in entries.iter().enumerate() {
                cluster.keep_if_deeper(tags >> (way * TAG_BITS) & TAG_MASK, entry);
            }
        }
    }
}

impl Cluster {
    fn words(&self) -> Words {
        let [first, second, third] = &self.entries;
        [&self.tags, first, second, third].map(|word| word.load(Relaxed))
    }

    fn set(&self, [tags, entries @ ..]: &Words) {
        self.tags.store(*tags, Relaxed);
        self.entries.iter().zip(entries).for_each(|(own, &entry)| own.store(entry, Relaxed));
    }

    fn keep_if_deeper(&self, tag: u64, entry: u64) {
        let depth_at = |way: &usize| load(&self.entries[*way]).depth;
        let way = self.way_of(tag).or_else(|| (0..WAYS).min_by_key(depth_at)).unwrap_or(0);
        if must_cast::<u64, Packed>(entry).depth > depth_at(&way) {
            self.set_tag(way, tag);
            self.entries[way].store(entry, Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Position;
    use crate::search::report::Bound;
    use crate::search::table::{Context, Entry};

    fn key(position: &Position) -> u64 {
        Context::default().key(position, 0)
    }

    /// The positions of a fixed game, each with an entry that tells it from the others.
    fn entries() -> Vec<(Position, Entry)> {
        let mut position =
            Position::from_fen("r3k2r/pP1ppppp/8/2pP4/8/8/P1P1PPPP/R3K2R w KQkq c6 0 1").unwrap();
        let moves = "dxc6 O-O bxa8=Q Rxa8 O-O-O".split(' ').chain("Kh8 Kb1 Kg8 Kc1".split(' ').cycle());
        let entry = |(depth, text): (i32, &str)| {
            let (before, mv) = (position, position.parse_move(text).unwrap());
            position.make(mv);
            let (score, bound) = (100 - 7 * depth, Some(Bound::Lower));
            (before, Entry { mv: Some(mv), score, bound, depth, raw_eval: -depth, was_pv: true })
        };
        let mut entries: Vec<_> = (1..=22).zip(moves).map(entry).collect();
        // The last position differs from an earlier one in its fifty-move count alone.
        entries.drain(9..21);
        entries
    }

    fn saved(path: &Path, megabytes: usize) -> SavedTable {
        let table = Table::new(megabytes).unwrap();
        table.begin_search();
        entries().into_iter().for_each(|(position, entry)| table.store(key(&position), 0, entry));
        table.save(path, 7).unwrap();
        SavedTable::open(path, 7).unwrap()
    }

    #[test]
    fn every_entry_comes_back_in_a_table_of_any_size() {
        let folder = tempfile::tempdir().unwrap();
        let mut saved = saved(&folder.path().join("hash"), 3);
        for megabytes in [1, 2, 3, 4, 9] {
            let table = Table::new(megabytes).unwrap();
            table.store(key(&Position::start()), 0, Entry { depth: 50, ..Entry::EMPTY });
            table.load(&mut saved).unwrap();
            assert!(table.probe(key(&Position::start()), &Position::start(), 0).is_none());
            for (position, entry) in entries() {
                let found = table.probe(key(&position), &position, 0).unwrap();
                assert_eq!((found.mv, found.score, found.depth), (entry.mv, entry.score, entry.depth));
            }
        }
    }

    /// The saved file, as version 1 wrote it.
    fn as_version_1(path: &Path) -> Vec<u8> {
        let mut bytes = std::fs::read(path).unwrap();
        bytes[8] = 1;
        let (body, checksum) = bytes.split_last_chunk_mut().unwrap();
        *checksum = crc32fast::hash(body).to_le_bytes();
        bytes
    }

    /// A change that fails this needs a new version, and a way to read these.
    #[test]
    fn versions_1_and_2_keep_their_bytes() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("hash");
        saved(&path, 1);
        assert_eq!(std::fs::read(&path).unwrap()[..21], *b"FERZHASH\x02\0\0\0\x07\0\0\0\x01\0\0\0\x08");
        assert_eq!(as_version_1(&path)[32 + (1 << 20)..], [71, 111, 65, 125]);
    }

    #[test]
    fn another_network_loses_just_the_static_evaluations() {
        let folder = tempfile::tempdir().unwrap();
        let (path, table) = (folder.path().join("hash"), Table::new(1).unwrap());
        saved(&path, 1);
        for network in [7, 8] {
            table.load(&mut SavedTable::open(&path, network).unwrap()).unwrap();
            for (position, entry) in entries() {
                let found = table.probe(key(&position), &position, 0).unwrap();
                let kept = |entry: Entry| (entry.mv, entry.score, entry.bound, entry.depth);
                assert_eq!(kept(found), kept(entry));
                assert_eq!(found.raw_eval, if network == 7 { entry.raw_eval } else { NONE });
            }
        }
    }

    #[test]
    fn version_1_loses_just_the_scores_of_its_draws() {
        let folder = tempfile::tempdir().unwrap();
        let (path, table) = (folder.path().join("hash"), Table::new(1).unwrap());
        let [(drawn, draw), (other, entry), ..] = entries()[..] else { panic!("too few entries") };
        table.store(key(&drawn), 0, Entry { score: DRAW, ..draw });
        table.store(key(&other), 0, entry);
        table.save(&path, 7).unwrap();
        std::fs::write(&path, as_version_1(&path)).unwrap();
        table.load(&mut SavedTable::open(&path, 7).unwrap()).unwrap();
        let found = |position| {
            table.probe(key(position), position, 0).map(|found| (found.mv, found.score, found.bound))
        };
        assert_eq!(found(&drawn), Some((draw.mv, NONE, None)));
        assert_eq!(found(&other), Some((entry.mv, entry.score, entry.bound)));
    }
}
