//! Positions in which it is not worth looking for a proof. A wrong guess here only lets a dead game go on.
//!
//! Once the static argument has failed, a position is dead only if play is forced: a side is about to run out of
//! moves, or a king is shut in. Where both sides can wait and both kings can roam, it is all but surely alive.

use super::mobility::Mobility;
use crate::board::{Color, Move, Position, Role};

/// With fewer waiting moves than this, a side's play may be forced.
const FREE_MOVES: usize = 4;
/// A king with fewer squares to roam than this is shut in.
const FREE_SQUARES: u32 = 24;

pub(super) fn kings_are_free(mobility: &Mobility) -> bool {
    Color::ALL.into_iter().all(|side| mobility.king(side).region.count() >= FREE_SQUARES)
}

pub(super) fn both_sides_are_free(position: &Position) -> bool {
    let mut passed = *position;
    !position.in_check() && can_wait(position) && {
        passed.pass();
        can_wait(&passed)
    }
}

/// Captures and pawn moves run out, so they do not count.
fn can_wait(position: &Position) -> bool {
    let is_waiting = |mv: &Move| !mv.is_capture() && position.mover(*mv).role() != Role::Pawn;
    position.legal_moves().filter(is_waiting).count() >= FREE_MOVES
}
