//! One piece takes all the enemy's men in a few moves, while they stand still.

use crate::board::{Bitboard, Move, Position, Role};
use crate::phrases::course::Reason;

pub(super) fn prey(position: &Position) -> Bitboard {
    position.side(!position.turn()) & !position.role(Role::King)
}

/// The position after `mv`, with the same side to move, if the rest can still be taken in time.
pub(super) fn judge(position: &Position, mv: Move, role: Role, moves_left: u32) -> Result<Position, Reason> {
    if position.mover(mv).role() != role {
        return Err(Reason::OtherPiece(role));
    }
    let mut next = position.after(mv);
    if next.in_check() {
        return Err(Reason::LeaveTheKing);
    }
    next.pass();
    let men_left = prey(&next).count();
    let is_in_time = men_left == 0
        || men_left < moves_left
            && next.legal_moves().any(|mv| judge(&next, mv, role, moves_left - 1).is_ok());
    if is_in_time { Ok(next) } else { Err(Reason::TooSlow) }
}
