//! A list of moves that is filled with few branches, for the search.

use super::movegen::{MAX_MOVES, MoveSink, Wanted};
use super::{Bitboard, Move, Position, Square};

/// Enough for the moves of any position, and a power of two.
pub(crate) const MOVE_SLOTS: usize = MAX_MOVES.next_power_of_two();
const LONGEST_RUN: usize = 8;

pub(crate) struct MoveBuffer {
    bits: [u16; MOVE_SLOTS + LONGEST_RUN],
    length: usize,
}

impl MoveBuffer {
    pub(crate) const EMPTY: Self = Self { bits: [0; _], length: 0 };

    #[inline(always)]
    pub(crate) fn fill(&mut self, position: &Position, wanted: Wanted) {
        let mut writer = Writer { bits: &mut self.bits, length: 0 };
        position.generate(wanted, &mut writer);
        self.length = writer.length;
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.length
    }

    /// The moves from `first` on. Those past the length are rubbish.
    #[inline(always)]
    pub(crate) fn block<const N: usize>(&self, first: usize) -> [Move; N] {
        let (mut moves, bits) = ([Move::from_some_bits(0); N], &self.bits[first..first + N]);
        for index in 0..N {
            moves[index] = Move::from_some_bits(bits[index]);
        }
        moves
    }

    /// The move at an index below the length.
    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> Move {
        Move::from_some_bits(self.bits[index % MOVE_SLOTS])
    }
}

struct Writer<'a> {
    bits: &'a mut [u16; MOVE_SLOTS + LONGEST_RUN],
    length: usize,
}

impl Writer<'_> {
    /// A loop that ends after the last target is mostly mispredicted. Writing a fixed run of moves is
    /// cheaper, although the surplus is rubbish that the next run overwrites.
    #[inline(always)]
    fn write<const RUN: usize>(&mut self, targets: Bitboard, bits_for_target: impl Fn(u16) -> u16) {
        let (mut rest, mut start) = (targets.0, self.length);
        self.length += targets.count() as usize;
        loop {
            for slot in &mut self.bits[start % MOVE_SLOTS..][..RUN] {
                *slot = bits_for_target(rest.trailing_zeros() as u16);
                rest &= rest.wrapping_sub(1);
            }
            if rest == 0 {
                break;
            }
            start += RUN;
        }
    }

    #[inline(always)]
    fn write_run(&mut self, targets: Bitboard, flags: u16, bits_for_target: impl Fn(u16) -> u16) {
        if flags == Move::QUIET {
            self.write::<LONGEST_RUN>(targets, bits_for_target);
        } else {
            self.write::<2>(targets, bits_for_target);
        }
    }
}

impl MoveSink for Writer<'_> {
    #[inline(always)]
    fn piece(&mut self, from: Square, targets: Bitboard, flags: u16) {
        self.write_run(targets, flags, |to| Move::pack(from.index() as u16, to, flags));
    }

    #[inline(always)]
    fn pawns(&mut self, delta: i8, targets: Bitboard, flags: u16) {
        self.write_run(targets, flags, |to| Move::pack(to.wrapping_add_signed((-delta).into()), to, flags));
    }
}
