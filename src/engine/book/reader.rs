//! Looking up a position in a book's file.

use std::cmp::Reverse;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use fastrand::Rng;

use super::{ENTRY_BYTES, Entry, code_of, key_of};
use crate::board::Move;
use crate::rules::Game;

/// More than any position has moves.
const MOST_ENTRIES_PER_KEY: u64 = 1024;

/// An open book. Entries are read as they are needed, so its size does not matter.
pub(crate) struct Book {
    file: File,
    entries: u64,
}

impl Book {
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
