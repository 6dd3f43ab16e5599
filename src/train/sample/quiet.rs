//! Which positions are worth a label.

use fastrand::Rng;

use crate::board::{Move, Position, Wanted};

/// Whether the search would ask the network about the position.
pub(super) fn is_evaluated(position: &Position) -> bool {
    !position.in_check() && !position.has_insufficient_material()
}

/// Only here does a search's score say what the position is worth as it stands.
pub(super) fn is_quiet(position: &Position) -> bool {
    is_evaluated(position) && winning_capture(position).is_none()
}

/// Turns down most positions with a capture pending. The search plays that, so their own scores count for little.
pub(super) fn is_wanted(position: &Position, random: &mut Rng) -> bool {
    random.u8(..5) == 0 || winning_capture(position).is_none()
}

/// The largest capture or promotion that wins material by static exchange.
pub(super) fn winning_capture(position: &Position) -> Option<Move> {
    // More than the gap between a bishop and a knight.
    const REAL_GAIN: i32 = 50;
    let mut best = None;
    position.for_each_move(Wanted::Noisy, |mv| {
        if best.is_none_or(|best| position.gain(mv) > position.gain(best))
            && position.see_at_least(mv, REAL_GAIN)
        {
            best = Some(mv);
        }
    });
    best
}
