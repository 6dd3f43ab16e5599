//! Questions with a few answers to choose from. The rules work out which is right.

use crate::board::{Bitboard, Color, Position};
use crate::phrases::Example;
use crate::phrases::course::{Choice, Question, Reason};
use crate::rules::{Arbiter, Game, GameResult, Intent, Outcome, Refusal};

pub(super) fn choices(question: Question) -> &'static [Choice] {
    use Choice::{Check, Dark, Draw, Light, Mate, No, NoneOfThese, PlayOn, Side, Stalemate, Wins, Yes};
    match question {
        Question::Color(_) => &[Light, Dark],
        Question::WhoStarts => &[Side(Color::White), Side(Color::Black)],
        Question::Ending => &[Check, Mate, Stalemate, NoneOfThese],
        Question::Result => &[Wins(Color::White), Wins(Color::Black), Draw, PlayOn],
        Question::Resigns(_) | Question::FlagFalls(_) => &[Wins(Color::White), Wins(Color::Black), Draw],
        _ => &[Yes, No],
    }
}

/// The right choice, and why.
pub(super) fn answer(question: Question, game: &Game) -> (Choice, Reason) {
    let (position, mut arbiter) = (game.position(), Arbiter::strict(game.clone()));
    match question {
        Question::Color(square) => {
            let is_light = Bitboard::LIGHT_SQUARES.contains(square);
            (if is_light { Choice::Light } else { Choice::Dark }, Reason::Colors)
        }
        Question::WhoStarts => (Choice::Side(Position::start().turn()), Reason::WhiteStarts),
        Question::MayPlay(from, to) => match position.find_move(&Intent::between(from, to, None)) {
            Ok(mv) => (Choice::Yes, Reason::Legal(position.man(from), mv.destination())),
            Err(reason) => (Choice::No, Reason::Illegal(reason)),
        },
        Question::MayCastle(side) => match position.find_castling(side) {
            Ok(mv) => (Choice::Yes, Reason::example(Example::MayCastle(side, mv), game)),
            Err(reason) => (Choice::No, Reason::Illegal(game.explain_from_history(reason))),
        },
        Question::Ending => ending(position),
        Question::Result => game.outcome().map_or_else(|| (Choice::PlayOn, ending(position).1), result),
        Question::Resigns(side) => arbiter.resign(side).map_or_else(refused, result),
        Question::FlagFalls(side) => arbiter.flag_falls(side).map_or_else(refused, result),
        Question::IsDead => {
            let (is_dead, reason) = who_can_mate(game);
            (if is_dead { Choice::Yes } else { Choice::No }, reason)
        }
        Question::MayAgree => {
            allowed(arbiter.offer_draw(position.turn()).and_then(|()| arbiter.accept_draw()))
        }
        Question::MayAcceptLate => match accept_after_moving(game) {
            Err(Refusal::NoOffer) => (Choice::No, Reason::MoveDeclines),
            other => allowed(other),
        },
        Question::MayClaim => allowed(arbiter.claim_draw(None)),
        Question::MayTakeBack => arbiter.undo().map_or_else(refused, |_| (Choice::Yes, Reason::Free)),
        Question::IsBound { square, has_adjusted } => {
            if has_adjusted {
                arbiter.adjust();
            }
            match arbiter.touch(square) {
                Ok(Some(duty)) => (Choice::Yes, Reason::Refused(Refusal::TouchMove(duty))),
                Ok(None) if has_adjusted => (Choice::No, Reason::Free),
                Ok(None) => (Choice::No, Reason::Unbound),
                Err(refusal) => refused(refusal),
            }
        }
    }
}

/// Check, mate, stalemate or none of them.
pub(super) fn ending(position: &Position) -> (Choice, Reason) {
    let side = position.turn();
    match (position.in_check(), position.legal_moves().next()) {
        (true, None) => (Choice::Mate, Reason::Mate(side)),
        (false, None) => (Choice::Stalemate, Reason::Stalemate(side)),
        (true, Some(mv)) => (Choice::Check, Reason::Escape(Box::new(*position), mv)),
        (false, Some(mv)) => (Choice::NoneOfThese, Reason::MayMove(Box::new(*position), mv)),
    }
}

/// Whether the position is dead, and why.
pub(super) fn who_can_mate(game: &Game) -> (bool, Reason) {
    match Color::ALL.map(|side| !game.position().cannot_mate(side)) {
        [false, false] => (true, Reason::Dead),
        sides => (false, Reason::example(Example::CanMate(sides), game)),
    }
}

/// The side that made the game's last move was offered a draw just before it.
fn accept_after_moving(game: &Game) -> Result<Outcome, Refusal> {
    let mut earlier = game.clone();
    let last_move = earlier.undo().ok_or(Refusal::NothingToUndo)?;
    let mut arbiter = Arbiter::strict(earlier);
    arbiter.offer_draw(game.position().turn())?;
    arbiter.play(last_move)?;
    arbiter.accept_draw()
}

fn result(outcome: Outcome) -> (Choice, Reason) {
    let choice = if let GameResult::Win(side) = outcome.result() { Choice::Wins(side) } else { Choice::Draw };
    (choice, Reason::Outcome(outcome))
}

fn allowed(ruling: Result<Outcome, Refusal>) -> (Choice, Reason) {
    ruling.map_or_else(refused, |outcome| (Choice::Yes, Reason::Outcome(outcome)))
}

fn refused(refusal: Refusal) -> (Choice, Reason) {
    (Choice::No, Reason::Refused(refusal))
}
