//! The first tactics: hanging pieces, forks and pins, as shapes on the board.

use super::attempt::Verdict;
use crate::board::{Bitboard, Move, Position, Role, Square, attacks};
use crate::phrases::course::Reason;
use crate::rules::{Illegal, Man};

/// Whether the side to move can win the man on `square`.
pub(super) fn is_hanging(position: &Position, square: Square) -> Verdict {
    if !position.side(!position.turn()).contains(square) {
        return Err(Reason::standing_on(position, square));
    }
    let captures = position.legal_moves().filter(|mv| mv.is_capture() && mv.victim_square() == square);
    let verdict = captures.map(|mv| wins_material(position, mv)).max_by_key(Result::is_ok);
    verdict.unwrap_or(Err(Reason::NotAttacked(position.man(square))))
}

pub(super) fn wins_material(position: &Position, mv: Move) -> Verdict {
    if !mv.is_capture() {
        return Err(Reason::TakesNothing);
    }
    let victim = position.man(mv.victim_square());
    match loses_mover(position, mv) {
        Some(guard) if !position.see_at_least(mv, Role::Pawn.value()) => Err(Reason::Guarded(victim, guard)),
        _ => Ok(Some(Reason::Hangs(victim))),
    }
}

pub(super) fn is_pinned(position: &Position, square: Square) -> Verdict {
    position.piece_at(square).ok_or(Reason::standing_on(position, square))?;
    let man = position.man(square);
    let pinner = pinner(position, square).ok_or(Reason::NotPinned(man))?;
    Ok(Some(Reason::Illegal(Illegal::Pinned(man, position.man(pinner)))))
}

pub(super) fn forks(position: &Position, mv: Move) -> Verdict {
    let (after, square) = (position.after(mv), mv.destination());
    let pieces = after.side(after.turn()) & !after.role(Role::Pawn);
    let attacked =
        pieces.into_iter().filter(|&target| after.attackers(target, after.occupied()).contains(square));
    let targets: Vec<Man> = attacked.map(|target| after.man(target)).collect();
    if targets.len() < 2 {
        return Err(Reason::NoFork(targets.first().copied()));
    }
    is_safe(position, mv).map(|()| Some(Reason::Forks(after.man(square), targets)))
}

pub(super) fn pins(position: &Position, mv: Move) -> Verdict {
    let after = position.after(mv);
    let is_pinned_now = |&square: &Square| pinner(&after, square) == Some(mv.destination());
    let pinned = after.non_pawns(after.turn()).into_iter().find(is_pinned_now).ok_or(Reason::PinsNothing)?;
    is_safe(position, mv).and_then(|()| is_pinned(&after, pinned))
}

/// Refuses a move whose piece is lost for less than it is worth.
fn is_safe(position: &Position, mv: Move) -> Result<(), Reason> {
    match loses_mover(position, mv) {
        Some(taker) if !position.see_at_least(mv, 0) => Err(Reason::CanBeTaken(taker)),
        _ => Ok(()),
    }
}

/// The cheapest man that can take the piece that has made `mv`.
fn loses_mover(position: &Position, mv: Move) -> Option<Man> {
    let after = position.after(mv);
    let captures = after.legal_moves().filter(|reply| reply.is_capture() && reply.to() == mv.destination());
    captures.map(|reply| after.man(reply.from())).min_by_key(|man| man.role.index())
}

/// The enemy piece that would check the king, but for the man on `square`.
fn pinner(position: &Position, square: Square) -> Option<Square> {
    let side = position.piece_at(square)?.color();
    let king = position.king(side);
    let behind = position.attackers(king, position.occupied() & !Bitboard::of(square)) & position.side(!side);
    behind.into_iter().find(|&slider| attacks::between(slider, king).contains(square))
}
