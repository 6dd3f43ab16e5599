//! The tactics in a line. A shape on the board counts only if the rest of the line cashes it in.
//!
//! Each finder gets the line from one of the attacker's moves on.

use super::material::worth;
use super::{Step, Theme, mates};
use crate::board::{Bitboard, Move, Position, Role, Square, attacks};

/// A tactic after the attacker's third move is a consequence of the first, and does not explain it.
const LATEST_PLY: usize = 4;

/// A tactic, with the defender's men that it hits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Motif {
    HangingPiece(Role),
    /// The greater target comes first.
    Fork(Role, Role),
    Pin(Role),
    /// The front piece comes first.
    Skewer(Role, Role),
    DiscoveredAttack(Role),
    TrappedPiece(Role),
    Promotion,
    BackRankMate,
    SmotheredMate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tactic {
    pub(crate) motif: Motif,
    /// The move of the line that makes it, from 0.
    pub(crate) ply: usize,
}

impl Motif {
    pub(crate) fn theme(self) -> Theme {
        match self {
            Self::HangingPiece(_) => Theme::HangingPiece,
            Self::Fork(..) => Theme::Fork,
            Self::Pin(_) => Theme::Pin,
            Self::Skewer(..) => Theme::Skewer,
            Self::DiscoveredAttack(_) => Theme::DiscoveredAttack,
            Self::TrappedPiece(_) => Theme::TrappedPiece,
            Self::Promotion => Theme::Promotion,
            Self::BackRankMate => Theme::BackRankMate,
            Self::SmotheredMate => Theme::SmotheredMate,
        }
    }
}

type Finder = fn(&[Step]) -> Option<Motif>;

const FINDERS: [Finder; 5] = [fork, skewer, discovered_attack, trapped_piece, pin];

/// The tactic that the first of `steps` makes.
pub(super) fn opening_tactic(steps: &[Step]) -> Option<Motif> {
    FINDERS.into_iter().find_map(|finder| finder(steps))
}

/// The first tactic of each theme, the most telling first.
pub(super) fn find(baseline: &Position, steps: &[Step]) -> Vec<Tactic> {
    let last = steps.len() - 1;
    let mate = mates::pattern(&steps[last].after).map(|motif| Tactic { motif, ply: last });
    let hanging = hanging_piece(baseline, steps).map(|motif| Tactic { motif, ply: 0 });
    let first = |finder: Finder| {
        (0..=last.min(LATEST_PLY))
            .step_by(2)
            .find_map(|ply| finder(&steps[ply..]).map(|motif| Tactic { motif, ply }))
    };
    let others = FINDERS.into_iter().filter_map(first);
    let promotes = |&ply: &usize| steps[ply].mv.promotion().is_some();
    let promotion = (0..=last).step_by(2).find(promotes).map(|ply| Tactic { motif: Motif::Promotion, ply });
    let mut tactics: Vec<Tactic> = hanging.into_iter().chain(others).chain(promotion).collect();
    tactics.sort_by_key(|tactic| tactic.ply);
    mate.into_iter().chain(tactics).collect()
}

fn role_at(position: &Position, square: Square) -> Role {
    position.piece_at(square).expect("a man stands there").role()
}

/// The enemy men that the man on `square` attacks.
fn targets(position: &Position, square: Square) -> Bitboard {
    let Some(piece) = position.piece_at(square) else { return Bitboard::EMPTY };
    piece.attacks(square, position.occupied()) & position.side(!piece.color())
}

/// The men that would take back on `square`, once the enemy on `from` has gone there.
fn guards(position: &Position, from: Square, square: Square) -> Bitboard {
    let Some(piece) = position.piece_at(from) else { return Bitboard::EMPTY };
    position.attackers(square, position.occupied() & !Bitboard::of(from)) & position.side(!piece.color())
}

/// Whether the man on `from` would gain by taking the one on `target`.
fn threatens(position: &Position, from: Square, target: Square) -> bool {
    worth(role_at(position, target)) > worth(role_at(position, from))
        || guards(position, from, target).is_empty()
}

/// The step that takes the man on `square`, wherever it goes meanwhile.
pub(super) fn capture_of(steps: &[Step], mut square: Square) -> Option<usize> {
    steps.iter().position(|step| step.follow(square).map(|next| square = next).is_none())
}

fn hanging_piece(baseline: &Position, steps: &[Step]) -> Option<Motif> {
    let Step { before, mv, after } = &steps[0];
    let victim = steps[0].victim().filter(|&role| role != Role::Pawn)?;
    let had_taken = baseline.piece_at(mv.to()).filter(|piece| piece.color() == before.turn());
    let is_trade = had_taken.is_some_and(|piece| worth(piece.role()) >= worth(victim));
    let is_free = before.see_at_least(*mv, victim.value() - Role::Pawn.value()) && !is_trade;
    // What a mating move happens to take is beside the point.
    (is_free && !after.is_checkmate()).then_some(Motif::HangingPiece(victim))
}

fn fork(steps: &[Step]) -> Option<Motif> {
    let (Step { mv, after, .. }, rest) = steps.split_first()?;
    let forker = mv.destination();
    let pieces = targets(after, forker) & !after.role(Role::Pawn);
    let forked: Bitboard = pieces.into_iter().filter(|&target| threatens(after, forker, target)).collect();
    let mut roles: Vec<Role> = forked.into_iter().map(|square| role_at(after, square)).collect();
    roles.sort_by_key(|&role| -worth(role));
    let [greater, lesser, ..] = roles[..] else { return None };
    let falls = |target| {
        let is_greater = worth(role_at(after, target)) > worth(role_at(after, forker));
        let is_given_for_forker = |ply: usize| is_greater && ply == 1 && rest[1].mv.to() == forker;
        capture_of(rest, target).is_some_and(|ply| rest[ply].mv.from() == forker || is_given_for_forker(ply))
    };
    forked.into_iter().any(falls).then_some(Motif::Fork(greater, lesser))
}

fn skewer(steps: &[Step]) -> Option<Motif> {
    let [attack, flight, capture, ..] = steps else { return None };
    let (slider, front, back) = (capture.mv.from(), flight.mv.from(), capture.mv.to());
    let (front_role, back_role) =
        (role_at(&attack.after, front), capture.victim().filter(|&role| role != Role::Pawn)?);
    let is_in_line = attacks::between(slider, back).contains(front) && flight.mv.to() != back;
    (is_in_line && worth(front_role) > worth(back_role)).then_some(Motif::Skewer(front_role, back_role))
}

fn discovered_attack(steps: &[Step]) -> Option<Motif> {
    let Step { mv, after, .. } = &steps[0];
    if !mv.is_castling() && (after.checkers() & !Bitboard::of(mv.to())).any() {
        return Some(Motif::DiscoveredAttack(Role::King));
    }
    let [_, reply, capture, ..] = steps else { return None };
    let (slider, target) = (capture.mv.from(), capture.mv.to());
    let is_uncovered = attacks::between(slider, target).contains(mv.from()) && slider != mv.destination();
    capture.victim().filter(|_| is_uncovered && reply.mv.to() != target).map(Motif::DiscoveredAttack)
}

fn trapped_piece(steps: &[Step]) -> Option<Motif> {
    let (Step { after: position, .. }, rest) = steps.split_first()?;
    let attackers =
        |square| position.attackers(square, position.occupied()) & position.side(!position.turn());
    let escapes = |mv: Move| position.see_at_least(mv, -Role::Pawn.value());
    let is_trapped = |&square: &Square| {
        attackers(square).into_iter().any(|from| threatens(position, from, square))
            && pinner(position, square).is_none()
            && !position.legal_moves().any(|mv| mv.from() == square && escapes(mv))
            && capture_of(rest, square).is_some_and(|ply| ply <= 3)
    };
    let trapped = position.non_pawns(position.turn()).into_iter().find(is_trapped);
    trapped.filter(|_| !position.in_check()).map(|square| Motif::TrappedPiece(role_at(position, square)))
}

/// The enemy slider that would check the king, but for the man on `square`.
fn pinner(position: &Position, square: Square) -> Option<Square> {
    let side = position.piece_at(square)?.color();
    let king = position.king(side);
    let behind = position.attackers(king, position.occupied() & !Bitboard::of(square)) & position.side(!side);
    behind.into_iter().find(|&slider| attacks::between(slider, king).contains(square))
}

fn pin(steps: &[Step]) -> Option<Motif> {
    let (Step { mv, after: position, .. }, rest) = steps.split_first()?;
    let king = position.king(position.turn());
    let is_exploited = |&square: &Square| {
        let Some(pinner) = pinner(position, square) else { return false };
        let is_traded = worth(role_at(position, pinner)) >= worth(role_at(position, square))
            && rest.first().is_some_and(|reply| reply.mv.from() == square && reply.mv.to() == pinner);
        let cannot_take =
            (targets(position, square) & !attacks::ray(king, square)).contains(mv.destination());
        let attackers = position.attackers(square, position.occupied()) & position.side(!position.turn());
        let falls = attackers.into_iter().any(|from| threatens(position, from, square))
            && capture_of(rest, square).is_some_and(|ply| ply <= 3);
        cannot_take || falls && !is_traded
    };
    let pinned = position.side(position.turn()).into_iter().find(is_exploited)?;
    Some(Motif::Pin(role_at(position, pinned)))
}
