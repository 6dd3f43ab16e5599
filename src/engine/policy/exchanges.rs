//! What can be won by capturing, in the rough classes that people think in.

use crate::board::{Move, Position, Wanted};

/// The lower ends of the classes, from "loses a rook" to "wins a queen". Bishop for knight is even.
const CLASSES: [i32; 8] = [-1400, -700, -300, -50, 100, 400, 1000, 1500];
const EVEN: usize = 4;
pub(super) const EXCHANGE_CLASSES: usize = CLASSES.len() + 1;
/// Nothing, a pawn, about a piece, about a rook, about a queen.
pub(super) const PRIZES: usize = EXCHANGE_CLASSES - EVEN;

pub(super) fn exchange_class(position: &Position, mv: Move) -> usize {
    CLASSES.partition_point(|&least| position.see_at_least(mv, least))
}

pub(super) fn is_safe(class: usize) -> bool {
    class >= EVEN
}

/// The capture or promotion that wins the most.
#[derive(Clone, Copy, Default)]
pub(super) struct Threat {
    pub(super) prize: usize,
    pub(super) mv: Option<Move>,
}

impl Threat {
    /// For the side to move.
    pub(super) fn best(position: &Position) -> Self {
        let mut best = Self::default();
        position.for_each_move(Wanted::Noisy, |mv| {
            if CLASSES.get(EVEN + best.prize).is_some_and(|&more| position.see_at_least(mv, more)) {
                best = Self { prize: exchange_class(position, mv) - EVEN, mv: Some(mv) };
            }
        });
        best
    }

    /// For the side that has just moved, if it could move again. `None` if it has given check.
    pub(super) fn after_a_pass(position: &Position) -> Option<Self> {
        let mut passed = Some(*position).filter(|position| !position.in_check())?;
        passed.pass();
        Some(Self::best(&passed))
    }
}
