//! Opening books in the Polyglot format: 16-byte entries, sorted by the position's key.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use fastrand::Rng;
use shakmaty::zobrist::Zobrist64;
use shakmaty::{EnPassantMode, Position as _};

use crate::board::{Move, Position, Role, Square};
use crate::rules::Game;

const ENTRY_BYTES: u64 = 16;
/// More than any position has moves.
const MOST_ENTRIES_PER_KEY: u64 = 1024;
/// The first entry of a book that Ferz wrote: no key, no move and no weight, so that no reader plays it.
const SIGNATURE: [u8; ENTRY_BYTES as usize] = *b"\0\0\0\0\0\0\0\0\0\0\0\0Ferz";

/// An open book. Entries are read as they are needed, so its size does not matter.
pub(crate) struct Book {
    file: File,
    entries: u64,
}

pub(crate) struct Entry {
    key: u64,
    mv: u16,
    weight: u16,
}

impl Entry {
    /// `last_move` led to `position`, in which `mv` is played.
    pub(crate) fn new(last_move: Option<Move>, position: &Position, mv: Move, weight: u16) -> Option<Self> {
        Some(Self { key: key_of(last_move, position)?, mv: code_of(mv), weight })
    }
}

impl Book {
    /// A book's file. Of entries for the same move, the heaviest counts.
    pub(crate) fn to_bytes(mut entries: Vec<Entry>) -> Vec<u8> {
        entries.sort_by_key(|entry| (entry.key, entry.mv, Reverse(entry.weight)));
        entries.dedup_by_key(|entry| (entry.key, entry.mv));
        entries.sort_by_key(|entry| (entry.key, Reverse(entry.weight)));
        let bytes = |Entry { key, mv, weight }| {
            (u128::from(key) << 64 | u128::from(mv) << 48 | u128::from(weight) << 32).to_be_bytes()
        };
        let entries: Vec<u8> = entries.into_iter().flat_map(bytes).collect();
        [&SIGNATURE, &seal(&entries), &entries[..]].concat()
    }

    /// Whether `old` is just as [`Self::to_bytes`] made it. A book of 0.1.0 has no seal to show that, so all its
    /// moves must be in the `new` one.
    pub(crate) fn is_own(old: &[u8], new: impl FnOnce() -> Vec<u8>) -> bool {
        let Some((entries, [])) = old.strip_prefix(&SIGNATURE).map(<[u8]>::as_chunks::<16>) else {
            return false;
        };
        match entries {
            [first, rest @ ..] if first[..12] == [0; 12] => *first == seal(rest.as_flattened()),
            _ => {
                let new = new();
                let moves: HashSet<&[u8]> = new.chunks(16).map(|entry| &entry[..10]).collect();
                entries.iter().all(|entry| moves.contains(&entry[..10]) && entry[12..] == [0; 4])
            }
        }
    }

    pub(crate) fn open(path: &Path) -> io::Result<Self> {
        let refuse = |reason: &str| Err(io::Error::other(format!("not a Polyglot book: {reason}")));
        let metadata = path.metadata()?;
        if !metadata.is_file() || metadata.len() == 0 || !metadata.len().is_multiple_of(ENTRY_BYTES) {
            return refuse("it is not a file of 16-byte entries");
        }
        let book = Self { file: File::open(path)?, entries: metadata.len() / ENTRY_BYTES };
        // The format has no signature, but other files are most unlikely to be in order at a hundred places.
        let sample = (0..book.entries).step_by(book.entries.div_ceil(100) as usize);
        let keys: Vec<u64> = sample.map(|index| Ok(book.entry(index)?.key)).collect::<io::Result<_>>()?;
        if keys.is_sorted() { Ok(book) } else { refuse("its keys are out of order") }
    }

    /// One of the legal book moves that `allowed` admits: the heaviest, or else drawn by weight.
    pub(crate) fn choose(
        &self,
        game: &Game,
        allowed: &[Move],
        random: Option<&mut Rng>,
    ) -> io::Result<Option<Move>> {
        let mut moves = self.moves(game)?;
        moves.retain(|(mv, weight)| *weight > 0 && (allowed.is_empty() || allowed.contains(mv)));
        let chosen = match random {
            None => moves.iter().min_by_key(|(_, weight)| Reverse(weight)),
            Some(random) => {
                let mut ticket =
                    random.i64(0..moves.iter().map(|&(_, weight)| i64::from(weight)).sum::<i64>().max(1));
                moves.iter().find(|&&(_, weight)| {
                    ticket -= i64::from(weight);
                    ticket < 0
                })
            }
        };
        Ok(chosen.map(|&(mv, _)| mv))
    }

    /// The legal book moves, each with its weight.
    pub(crate) fn moves(&self, game: &Game) -> io::Result<Vec<(Move, u16)>> {
        let Some(key) = key_of(game.moves().last().copied(), game.position()) else { return Ok(Vec::new()) };
        let (mut first, mut end) = (0, self.entries);
        while first < end {
            let middle = first.midpoint(end);
            if self.entry(middle)?.key < key { first = middle + 1 } else { end = middle }
        }
        let mut moves = Vec::new();
        for index in first..self.entries.min(first + MOST_ENTRIES_PER_KEY) {
            let entry = self.entry(index)?;
            if entry.key != key {
                break;
            }
            moves.extend(
                game.position()
                    .legal_moves()
                    .find(|&mv| code_of(mv) == entry.mv)
                    .map(|mv| (mv, entry.weight)),
            );
        }
        Ok(moves)
    }

    fn entry(&self, index: u64) -> io::Result<Entry> {
        let (mut file, mut bytes) = (&self.file, [0; ENTRY_BYTES as usize]);
        file.seek(SeekFrom::Start(index * ENTRY_BYTES))?;
        file.read_exact(&mut bytes)?;
        let bits = u128::from_be_bytes(bytes);
        Ok(Entry { key: (bits >> 64) as u64, mv: (bits >> 48) as u16, weight: (bits >> 32) as u16 })
    }
}

/// The second entry of such a book, which holds the CRC-32 of all that follow.
fn seal(entries: &[u8]) -> [u8; ENTRY_BYTES as usize] {
    u128::from(crc32fast::hash(entries)).to_be_bytes()
}

/// Polyglot counts an en passant square whenever a pawn stands ready, even a pinned one.
fn key_of(last_move: Option<Move>, position: &Position) -> Option<u64> {
    let is_double_step = |mv: &Move| {
        mv.from().rank().abs_diff(mv.to().rank()) == 2 && position.role(Role::Pawn).contains(mv.to())
    };
    let passed = last_move
        .filter(is_double_step)
        .map(|mv| Square::from_index(mv.from().index().midpoint(mv.to().index())));
    let key: Zobrist64 =
        position.to_shakmaty(passed.or(position.en_passant()))?.zobrist_hash(EnPassantMode::PseudoLegal);
    Some(key.0)
}

/// As in Ferz's own moves, castling is the king taking its rook.
pub(crate) fn code_of(mv: Move) -> u16 {
    (mv.squares_index() | mv.promotion().map_or(0, Role::index) << 12) as u16
}
