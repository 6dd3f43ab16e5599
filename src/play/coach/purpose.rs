//! What a move does, as far as the board shows it with no search.

use std::cmp::Reverse;

use crate::board::{Bitboard, Move, Position, Role, Square, attacks};
use crate::phrases::Purpose;
use crate::review::is_recapture;
use crate::rules::Game;
use crate::tactics::{is_endgame, is_passed, is_profitable};

/// After this move, a piece that leaves its first rank is no longer being developed.
const OPENING_MOVES: u32 = 15;

/// What `mv` does as the next move of `game`.
pub(super) fn purposes(game: &Game, mv: Move) -> Vec<Purpose> {
    let (before, after) = (game.position(), &game.position().after(mv));
    let takes = || Purpose::Takes {
        man: before.man(mv.victim_square()),
        is_recapture: is_recapture(game, mv),
        is_en_passant: mv.is_en_passant(),
    };
    let facts = [
        before.in_check().then_some(Purpose::MeetsCheck),
        mv.is_castling().then_some(Purpose::Castles),
        mv.is_capture().then(takes),
        mv.promotion().map(Purpose::Promotes),
        after.in_check().then(|| if after.is_checkmate() { Purpose::Mates } else { Purpose::Checks }),
    ];
    let mut found: Vec<Purpose> = facts.into_iter().flatten().collect();
    if after.count_moves() == 0 {
        return found;
    }
    let is_quiet = found.is_empty();
    if is_quiet {
        found.extend(defence(before, mv, after));
    }
    // A man that is about to be taken back attacks nothing for long.
    if !(mv.is_capture() && after.legal_moves().any(|reply| reply.to() == mv.to())) {
        found.extend(attack(before, mv, after));
    }
    if is_quiet {
        found.extend(placement(before, mv, after));
    }
    found
}

/// The position with the other side to move. There is none in check.
pub(super) fn passed(position: &Position) -> Option<Position> {
    let mut next = Some(*position).filter(|position| !position.in_check())?;
    next.pass();
    Some(next)
}

/// The captures that come out ahead in the exchange on their square, the greatest victim first.
pub(super) fn winning_captures(position: &Position) -> Vec<Move> {
    let wins = |mv: &Move| mv.is_capture() && is_profitable(position, *mv);
    let mut captures: Vec<Move> = position.legal_moves().filter(wins).collect();
    captures.sort_by_key(|&mv| (Reverse(position.gain(mv)), position.mover(mv).role().index()));
    captures
}

/// The men that the side to move would gain by taking, the greatest first.
fn prey(position: &Position) -> Vec<Square> {
    winning_captures(position).into_iter().map(Move::victim_square).collect()
}

fn defence(before: &Position, mv: Move, after: &Position) -> Option<Purpose> {
    let (was_loose, is_loose) = (prey(&passed(before)?), prey(after));
    let now_on = |square| if square == mv.from() { mv.to() } else { square };
    let saved = was_loose.into_iter().find(|&square| !is_loose.contains(&now_on(square)))?;
    Some(if saved == mv.from() {
        Purpose::Rescues(before.man(saved))
    } else {
        Purpose::Protects(before.man(saved))
    })
}

fn attack(before: &Position, mv: Move, after: &Position) -> Option<Purpose> {
    let old = prey(before);
    let is_new = |capture: &Move| capture.from() == mv.destination() && !old.contains(&capture.to());
    let capture = winning_captures(&passed(after)?).into_iter().find(is_new)?;
    Some(Purpose::Attacks(after.man(capture.to())))
}

/// The maxim that a quiet move follows, if any.
fn placement(before: &Position, mv: Move, after: &Position) -> Option<Purpose> {
    let (us, role, from, to) = (before.turn(), before.mover(mv).role(), mv.from(), mv.to());
    let is_opening = before.move_number() <= OPENING_MOVES && before.role(Role::Pawn).count() > 8;
    let is_endgame = is_endgame(before);
    let home = Bitboard::rank(us.rank(0));
    let frees_bishop = (attacks::pawn(!us, from) & before.pieces(us, Role::Bishop) & home).any();
    let is_open = |square: Square| (Bitboard::file(square.file()) & after.role(Role::Pawn)).is_empty();
    match role {
        Role::Knight | Role::Bishop if is_opening && home.contains(from) => Some(Purpose::Develops(role)),
        Role::Pawn if is_opening && from_centre(to) == 0 => Some(Purpose::TakesCentre),
        Role::Pawn if is_opening && frees_bishop => Some(Purpose::FreesBishop),
        Role::Pawn if after.en_passant().is_none() && is_passed(after, to, us) => {
            Some(Purpose::PushesPassedPawn)
        }
        Role::Rook if !is_endgame && is_open(to) && !is_open(from) => Some(Purpose::TakesOpenFile),
        Role::King if is_endgame && from_centre(to) < from_centre(from) => Some(Purpose::CentralisesKing),
        _ => None,
    }
}

/// The king's steps to the nearest of the four central squares.
fn from_centre(square: Square) -> u8 {
    let steps = |line: u8| line.abs_diff(3).min(line.abs_diff(4));
    steps(square.file()).max(steps(square.rank()))
}
