//! The scale of scores inside the search. An endgame pawn is worth about 200.

use crate::eval::MAX_EVALUATION;

/// No line is searched further.
pub(crate) const MAX_PLY: usize = 246;

pub(super) const DRAW: i32 = 0;
/// Mate on the board. Each ply before it takes one off.
pub(super) const MATE: i32 = 32_000;
pub(super) const INFINITE: i32 = MATE + 1;
/// Stands for a missing score or evaluation.
pub(super) const NONE: i32 = MATE + 2;
pub(super) const LONGEST_MATE: i32 = MATE - MAX_PLY as i32;
/// A win that a tablebase promises. Each ply before the probe takes one off.
pub(super) const TABLE_WIN: i32 = LONGEST_MATE - 1;
/// Scores from here on are proven, not estimated.
pub(super) const LEAST_WIN: i32 = TABLE_WIN - MAX_PLY as i32;

const _: () = assert!(MAX_EVALUATION * 3 / 2 < LEAST_WIN);

pub(super) const fn mate_at(ply: usize) -> i32 {
    MATE - ply as i32
}

pub(super) const fn is_win(score: i32) -> bool {
    score >= LEAST_WIN
}

pub(super) const fn is_loss(score: i32) -> bool {
    score <= -LEAST_WIN
}

/// Also true of `NONE`, which is no estimate either.
pub(super) const fn is_decisive(score: i32) -> bool {
    score.abs() >= LEAST_WIN
}

/// Counts a win from the node at `ply`, not from the root, so that it holds wherever the position recurs.
#[inline(always)]
pub(super) fn to_table(score: i32, ply: usize) -> i32 {
    if is_decisive(score) && score != NONE { score + score.signum() * ply as i32 } else { score }
}

/// Undoes `to_table`. A win that the fifty-move rule might forestall is no longer proven.
#[inline(always)]
pub(super) fn from_table(score: i32, ply: usize, plies_left: u32) -> i32 {
    if !is_decisive(score) || score == NONE {
        return score;
    }
    let goal = if score.abs() >= LONGEST_MATE { MATE } else { TABLE_WIN };
    let distance = goal - score.abs();
    let holds = distance <= plies_left as i32 && distance as usize + ply <= MAX_PLY;
    score.signum() * if holds { score.abs() - ply as i32 } else { MAX_EVALUATION }
}

/// Moves an estimate `percent` of the way to `bound`. A cutoff's surplus is seldom all real.
#[inline(always)]
pub(super) fn blended(score: i32, bound: i32, percent: i32) -> i32 {
    if is_decisive(score) || is_decisive(bound) { score } else { score + (bound - score) * percent / 100 }
}
