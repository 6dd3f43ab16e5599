//! From the network's score to the search's, which also knows the material and the fifty-move count.

use crate::board::{Position, Role};
use crate::search::params;

/// An advantage counts for more with pieces on the board, and for less as the fifty moves run out.
#[inline(always)]
pub(crate) fn scaled(raw_eval: i32, position: &Position) -> i32 {
    let count = |role: Role| position.role(role).count() as i32;
    let minors = count(Role::Knight) + count(Role::Bishop);
    let material =
        (2 * count(Role::Pawn) + 3 * minors + 5 * count(Role::Rook) + 10 * count(Role::Queen)).min(96);
    let scale = params::material_base() + material * params::material_weight() / 4;
    raw_eval * scale / 1024 * fifty_move_scale(position) / FULL_SCALE
}

const FULL_SCALE: i32 = 210;

/// It falls slowly for fifteen moves, and then to nothing. So the score of a fortress sinks as the search deepens.
#[inline(always)]
fn fifty_move_scale(position: &Position) -> i32 {
    let left = position.plies_until_fifty_moves() as i32;
    (110 + left).min(left * 18 / 7)
}

/// The network's score that `scaled` would turn into `score`.
pub(crate) fn unscaled(score: i32, position: &Position) -> i32 {
    const PROBE: i32 = 10_000;
    (score * PROBE).checked_div(scaled(PROBE, position)).unwrap_or(score)
}
