//! Exercises of one move: whether a legal move does what was asked.

use super::attempt::Verdict;
use super::quiz::{ending, who_can_mate};
use super::tactics;
use crate::board::{Move, Role};
use crate::phrases::Example;
use crate::phrases::course::{Goal, Reason};
use crate::rules::{Arbiter, Claim, Game, Refusal, State};

pub(super) fn judge(goal: Goal, game: &Game, mv: Move) -> Verdict {
    let position = game.position();
    let mut after = game.clone();
    after.play(mv).map_err(|_| Reason::Refused(Refusal::IllegalMove))?;
    let demand = |is_met: bool, fault: Reason| if is_met { Ok(None) } else { Err(fault) };
    let explain =
        |is_met: bool, reason: Reason| if is_met { Ok(Some(reason)) } else { Err(reason.after_move()) };
    let is_named = |text: &str| position.parse_move(text) == Ok(mv);
    let under_strict_rules = |before: &dyn Fn(&mut Arbiter) -> Result<(), Refusal>| {
        let mut arbiter = Arbiter::strict(game.clone());
        before(&mut arbiter).and_then(|()| arbiter.play(mv)).map(|()| None).map_err(Reason::Refused)
    };
    match goal {
        Goal::AnyMove => Ok(None),
        Goal::Capture => demand(mv.is_capture(), Reason::TakesNothing),
        Goal::Castle(side) => demand(mv.castling_side() == Some(side), Reason::NotCastling(side)),
        Goal::EnPassant => demand(mv.is_en_passant(), Reason::NotEnPassant),
        Goal::Promote(role) => demand(mv.promotion() == Some(role), Reason::NotPromotion(role)),
        Goal::Check => demand(after.position().in_check(), Reason::NoCheck),
        Goal::Mate => explain(after.state() == State::Checkmate, ending(after.position()).1),
        Goal::Stalemate => explain(after.state() == State::Stalemate, ending(after.position()).1),
        Goal::DeadPosition => {
            let (is_dead, reason) = who_can_mate(&after);
            explain(is_dead, reason)
        }
        Goal::Repetition => explain(
            after.claims().contains(&Claim::Threefold),
            Reason::example(Example::Occurrences(after.occurrences()), &after),
        ),
        Goal::RestartCount => {
            demand(mv.is_capture() || position.mover(mv).role() == Role::Pawn, Reason::CountGoesOn)
        }
        Goal::AfterAdvance(from, to) => under_strict_rules(&|arbiter| arbiter.advance_to_last_rank(from, to)),
        Goal::AfterTouch(square) => under_strict_rules(&|arbiter| arbiter.touch(square).map(drop)),
        Goal::Written(text) => demand(is_named(text), Reason::ThatMove(Box::new(*position), mv)),
        Goal::HangingPiece => tactics::wins_material(position, mv),
        Goal::Fork => tactics::forks(position, mv),
        Goal::Pin => tactics::pins(position, mv),
        Goal::AsPlayed(champion) => {
            let ply = game.moves().len();
            let is_played = champion.moves().nth(ply).is_some_and(is_named);
            if is_played {
                Ok(Some(Reason::Comment(champion, ply)))
            } else {
                Err(Reason::NotPlayed(champion))
            }
        }
    }
}
