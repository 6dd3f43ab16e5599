//! Counting move sequences, the standard test of a move generator.

use super::{Position, Wanted};
use crate::cpu::{Backend, Cpu, compiled_for, dispatch};

impl Position {
    /// Far deeper than any count could finish, save in a position with forced moves.
    #[cfg(feature = "cli")]
    pub(crate) const MAX_PERFT_DEPTH: u8 = 64;

    /// The number of legal move sequences of `depth` plies, counted on one thread with no hashing.
    ///
    /// ```
    /// assert_eq!(ferz::Position::start().perft(3), 8902);
    /// ```
    pub fn perft(&self, depth: u8) -> u64 {
        match depth {
            0 => 1,
            1 => self.count_moves().into(),
            _ => dispatch!(Backend::best(), |cpu| count(cpu, self, depth)),
        }
    }
}

fn count(cpu: impl Cpu, position: &Position, depth: u8) -> u64 {
    compiled_for!(cpu, {
        let mut total = 0;
        for &mv in &position.moves(Wanted::All) {
            let next = position.after(mv);
            total += if depth == 2 { next.count_moves().into() } else { count(cpu, &next, depth - 1) };
        }
        total
    })
}
