//! What a rule means on the present board.

use crate::board::{Bitboard, CastlingSide, Color, Move, Position, Role, Square};
use crate::phrases::{Example, Lesson, Rule};
use crate::rules::{Arbiter, Illegal, Intent};

/// The rule, with examples for the side to move. A game that is over has none.
pub(in crate::play) fn lesson(rule: Rule, arbiter: &Arbiter) -> Lesson {
    let position = *arbiter.game().position();
    let examples = if arbiter.outcome().is_some() { Vec::new() } else { examples(rule, arbiter) };
    Lesson { rule, position, examples }
}

fn examples(rule: Rule, arbiter: &Arbiter) -> Vec<Example> {
    let (game, position) = (arbiter.game(), arbiter.game().position());
    let moves = |is_wanted: fn(Move) -> bool| position.legal_moves().filter(|&mv| is_wanted(mv)).collect();
    let mut examples = match rule {
        Rule::Piece(role) => men(position, role),
        Rule::Castling => CastlingSide::ALL.into_iter().map(|side| castling(arbiter, side)).collect(),
        Rule::EnPassant => vec![Example::EnPassant(moves(Move::is_en_passant))],
        Rule::Promotion => vec![promotion(position, moves(|mv| mv.promotion().is_some()))],
        Rule::Check | Rule::Mate if position.in_check() => vec![Example::Evasions(moves(|_| true))],
        Rule::Check | Rule::Mate => vec![Example::NoCheck],
        Rule::Stalemate => vec![Example::LegalMoves(position.count_moves())],
        Rule::Agreement => vec![Example::MayAgree(arbiter.check_both_have_moved().is_ok())],
        Rule::DeadPosition | Rule::Winning => {
            vec![Example::CanMate(Color::ALL.map(|side| !position.cannot_mate(side)))]
        }
        Rule::Repetition => vec![Example::Occurrences(game.occurrences())],
        Rule::FiftyMoves => vec![Example::QuietMoves(position.halfmove_clock() / 2)],
        Rule::Draws => {
            vec![Example::Occurrences(game.occurrences()), Example::QuietMoves(position.halfmove_clock() / 2)]
        }
        _ => Vec::new(),
    };
    if matches!(
        rule,
        Rule::Piece(_) | Rule::Castling | Rule::EnPassant | Rule::Promotion | Rule::Check | Rule::TouchMove
    ) {
        examples.extend(arbiter.duties().first().copied().map(Example::Bound));
    }
    examples
}

fn men(position: &Position, role: Role) -> Vec<Example> {
    let squares = position.pieces(position.turn(), role);
    if squares.is_empty() {
        return vec![Example::NoSuchPiece(role)];
    }
    let check = position.in_check().then_some(Example::CheckComesFirst);
    let mut examples: Vec<Example> =
        check.into_iter().chain(squares.into_iter().map(|square| reach(position, square))).collect();
    if role == Role::Pawn && position.en_passant().is_some() {
        examples.push(Example::EnPassant(position.legal_moves().filter(|mv| mv.is_en_passant()).collect()));
    }
    examples
}

fn reach(position: &Position, from: Square) -> Example {
    let man = position.man(from);
    let moves = || position.legal_moves().filter(|mv| mv.from() == from && !mv.is_castling());
    let steps: Bitboard = moves().filter(|mv| !mv.is_capture()).map(Move::to).collect();
    let victims: Bitboard = moves().filter(|mv| mv.is_capture()).map(Move::victim_square).collect();
    if (steps | victims).any() {
        let victims = victims.into_iter().map(|square| position.man(square)).collect();
        return Example::Reach { man, steps, victims };
    }
    let anywhere =
        Intent { role: Some(man.role), from: Bitboard::of(from), to: Bitboard::FULL, promotion: None };
    match position.find_move(&anywhere) {
        Err(Illegal::Pinned(_, pinner)) => Example::Pinned(man, pinner),
        _ => Example::Immobile(man),
    }
}

fn castling(arbiter: &Arbiter, side: CastlingSide) -> Example {
    match arbiter.game().position().find_castling(side) {
        Ok(mv) => Example::MayCastle(side, mv),
        Err(reason) => Example::MayNotCastle(side, arbiter.game().explain_from_history(reason)),
    }
}

fn promotion(position: &Position, promotions: Vec<Move>) -> Example {
    let us = position.turn();
    match position.pieces(us, Role::Pawn).into_iter().max_by_key(|square| us.rank(square.rank())) {
        _ if !promotions.is_empty() => Example::Promotions(promotions),
        Some(square) => Example::ForemostPawn { square, ranks_left: 7 - us.rank(square.rank()) },
        None => Example::NoSuchPiece(Role::Pawn),
    }
}
