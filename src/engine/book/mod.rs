//! Opening books in the Polyglot format: 16-byte entries, sorted by the position's key.

#[cfg(feature = "cli")]
mod reader;

use std::cmp::Reverse;
#[cfg(feature = "cli")]
use std::collections::HashSet;

use shakmaty::zobrist::Zobrist64;
use shakmaty::{EnPassantMode, Position as _};

use crate::board::{Move, Position, Role, Square};
#[cfg(feature = "cli")]
pub(crate) use reader::Book;

const ENTRY_BYTES: u64 = 16;
/// The first entry of a book that Ferz wrote: no key, no move and no weight, so that no reader plays it.
const SIGNATURE: [u8; ENTRY_BYTES as usize] = *b"\0\0\0\0\0\0\0\0\0\0\0\0Ferz";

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

/// Whether `old` is just as [`to_bytes`] made it. A book of 0.1.0 has no seal to show that, so all its
/// moves must be in the `new` one.
#[cfg(feature = "cli")]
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
