//! What the search of one position found.

use std::time::Duration;

use super::value::Value;
use crate::board::Move;
use crate::engine::book::code_of;
use crate::search::{DEEPEST, Limits};

/// The best of a position's moves that are not in the tree. With the moves that are, it gives the position's
/// value, however poor those may be.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Finding {
    /// `None` while a new position has only the value that its parent's search gave it.
    pub(super) mv: Option<Move>,
    pub(super) value: Value,
    pub(super) effort: Effort,
    /// The [`fingerprint`] of the moves that were searched.
    pub(super) among: u16,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Effort {
    /// The last depth that was finished.
    pub(super) depth: u16,
    pub(super) nodes: u64,
    pub(super) milliseconds: u32,
}

impl Effort {
    pub(super) fn new(depth: u32, nodes: u64, time: Duration) -> Self {
        let (depth, milliseconds) = (depth.try_into(), time.as_millis().try_into());
        Self { depth: depth.unwrap_or(u16::MAX), nodes, milliseconds: milliseconds.unwrap_or(u32::MAX) }
    }

    /// Whether a search within `limits` would have ended by now.
    pub(super) fn meets(&self, limits: &Limits) -> bool {
        u32::from(self.depth) >= limits.depth.unwrap_or(DEEPEST).min(DEEPEST)
            || limits.nodes.is_some_and(|nodes| self.nodes >= nodes)
            || limits.time.is_some_and(|time| u128::from(self.milliseconds) >= time.as_millis().max(1))
    }
}

/// Tells when a variation has been added or deleted since a search: the low half of the CRC-32 of the moves'
/// Polyglot codes, in rising order.
pub(super) fn fingerprint(moves: &[Move]) -> u16 {
    let mut codes: Vec<u16> = moves.iter().copied().map(code_of).collect();
    codes.sort_unstable();
    crc32fast::hash(bytemuck::cast_slice(&codes)) as u16
}
