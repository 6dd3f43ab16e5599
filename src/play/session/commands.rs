//! What each command does.

use super::Session;
use crate::board::{Color, Move, Square};
use crate::notation::pgn::Record;
use crate::notation::{BadMove, excerpt};
use crate::phrases::{self, Message};
use crate::play::command::Command;
use crate::play::{Event, rule_topic};
use crate::rules::{Illegal, Refusal};

impl Session {
    pub(super) fn obey(&mut self, command: Command<'_>) -> Result<(), Refusal> {
        let position = *self.state.position();
        match command {
            Command::Move(typed) => self.make_move(typed)?,
            Command::Moves(square) => self.say(self.list_moves(square)),
            Command::Hint if self.state.is_coached => self.hint_in_steps()?,
            Command::Hint => {
                let hint = self.computer.hint(&self.state).ok_or(Refusal::GameOver)?;
                self.say(Message::Hint(position, hint));
            }
            Command::Why(Some(whose)) => self.why(whose),
            Command::Why(None) => self.say(Message::WhoseMove),
            Command::Threats => self.threats(),
            Command::Rules("") => self.say(Message::RuleTopics),
            Command::Rules(topic) => match rule_topic::rule(topic) {
                Some(rule) => self.teach(rule),
                None => self.say(Message::NoSuchRule(excerpt(topic))),
            },
            Command::Undo => self.undo()?,
            Command::Draw => self.offer_draw()?,
            Command::Accept => drop(self.state.arbiter.accept_draw()?),
            Command::Decline => {
                self.state.arbiter.decline_draw()?;
                self.say(Message::Declined);
            }
            Command::Claim(intended) => self.claim(intended)?,
            Command::Resign => drop(self.state.arbiter.resign(position.turn())?),
            Command::Touch(square) => self.touch(square)?,
            Command::Adjust(square) => self.adjust(square)?,
            Command::Board => self.is_stale = true,
            Command::Flip => (self.viewer, self.is_stale) = (Some(!self.viewer()), true),
            Command::History => self.show_history()?,
            Command::Fen => self.events.push_back(Event::Notation(position.fen())),
            Command::Help => self.say(Message::Help),
            Command::Quit => self.has_quit = true,
            Command::Nothing => {}
            Command::NeedsSquare => self.say(Message::NeedsSquare),
        }
        Ok(())
    }

    fn make_move(&mut self, typed: &str) -> Result<(), Refusal> {
        if let (Some(squares), Some(role)) = (self.promotion, self.moves.promotion_piece(typed)) {
            let mut moves = self.state.position().legal_moves();
            let chosen = moves.find(|mv| (mv.from(), mv.to()) == squares && mv.promotion() == Some(role));
            return self.play(chosen.ok_or(Refusal::IllegalMove)?);
        }
        match self.moves.read(typed, self.state.position()) {
            Ok(mv) => self.play(mv)?,
            Err(BadMove::Illegal(Illegal::PromotionMissing(from, to))) => {
                self.state.arbiter.advance_to_last_rank(from, to)?;
                self.promotion = Some((from, to));
            }
            Err(_) if self.promotion.is_some() && typed.chars().count() == 1 => {
                self.explain(typed, Illegal::PromotionPiece.into());
            }
            Err(reason) => {
                self.explain(typed, reason);
                if self.moves.is_castling(typed, self.state.position())
                    && let Some(duty) = self.state.arbiter.try_illegal_castling()?
                {
                    self.say(Message::Bound(duty));
                }
            }
        }
        Ok(())
    }

    fn explain(&mut self, typed: &str, reason: BadMove) {
        let reason = match reason {
            BadMove::Illegal(illegal) => self.state.arbiter.game().explain_from_history(illegal).into(),
            other => other,
        };
        self.say(Message::BadMove(excerpt(typed), reason));
    }

    fn list_moves(&self, square: Option<Square>) -> Message {
        let position = self.state.position();
        if let Some(square) = square.filter(|&square| !position.side(position.turn()).contains(square)) {
            return Message::NotYours(square);
        }
        let is_wanted = |mv: &Move| square.is_none_or(|square| mv.from() == square);
        let moves: Vec<Move> = self.state.arbiter.allowed_moves().filter(is_wanted).collect();
        match (square.map(|square| position.man(square)), self.state.arbiter.duties().first()) {
            (Some(_), Some(&duty)) if moves.is_empty() => Message::Bound(duty),
            (Some(man), None) if moves.is_empty() => Message::Immobile(man),
            (man, _) => Message::Moves(man, *position, moves),
        }
    }

    /// Against Ferz, its answer goes back too. A pawn waiting for its piece goes back by itself.
    fn undo(&mut self) -> Result<(), Refusal> {
        if !self.state.arbiter.is_strict() && self.promotion.take().is_some() {
            return Ok(());
        }
        self.take_back(if self.state.ferz.is_some() { 2 } else { 1 })
    }

    pub(super) fn take_back(&mut self, plies: usize) -> Result<(), Refusal> {
        let mut arbiter = self.state.arbiter.clone();
        let mut moves = Vec::new();
        for _ in 0..plies {
            moves.insert(0, arbiter.undo()?);
        }
        (self.state.arbiter, self.is_stale) = (arbiter, true);
        self.run_clock();
        self.say(Message::TakenBack(*self.state.position(), moves));
        Ok(())
    }

    fn offer_draw(&mut self) -> Result<(), Refusal> {
        let side = self.state.position().turn();
        let arbiter = &self.state.arbiter;
        if arbiter.draw_offer() == Some(!side) {
            return self.obey(Command::Accept);
        }
        // Whoever can claim a draw need not ask for one.
        if !arbiter.game().claims().is_empty() && !arbiter.has_touched() {
            return self.claim(None);
        }
        // Black may offer with the first move, as White then answers after it.
        if self.state.ferz.is_some() || side == Color::White {
            arbiter.check_both_have_moved()?;
        }
        self.state.arbiter.offer_draw(side)?;
        self.pass_on_offer(side)
    }

    /// Puts the draw offer of `side` to the opponent. Ferz answers at once.
    fn pass_on_offer(&mut self, side: Color) -> Result<(), Refusal> {
        if self.state.ferz.is_none() {
            self.say(Message::Offered(side));
        } else if self.state.arbiter.check_both_have_moved().is_ok() && self.computer.wants_draw(&self.state)
        {
            self.state.arbiter.accept_draw()?;
        } else {
            self.state.arbiter.decline_draw()?;
            self.say(Message::FerzDeclines);
        }
        Ok(())
    }

    fn claim(&mut self, intended: Option<&str>) -> Result<(), Refusal> {
        let mv = match intended.map(|typed| self.moves.read(typed, self.state.position())).transpose() {
            Ok(mv) => mv,
            Err(reason) => {
                self.explain(intended.unwrap_or_default(), reason);
                return Ok(());
            }
        };
        let side = self.state.position().turn();
        let verdict = self.state.arbiter.claim_draw(mv);
        if self.state.position().turn() != side {
            self.announce_last_move();
        }
        match verdict {
            Err(refusal @ (Refusal::NoClaim { .. } | Refusal::ClaimAfterTouch)) => {
                self.events.push_back(Event::Refused(refusal));
                self.pass_on_offer(side)
            }
            verdict => verdict.map(drop),
        }
    }

    fn touch(&mut self, square: Square) -> Result<(), Refusal> {
        let was_adjusting = self.state.arbiter.is_adjusting();
        let duty = self.state.arbiter.touch(square)?.or(self.state.arbiter.duties().first().copied());
        self.say(match duty {
            _ if was_adjusting => Message::Adjusted,
            Some(duty) => Message::Bound(duty),
            None if self.state.arbiter.is_strict() => Message::Unbound,
            None => Message::TouchIsFree,
        });
        Ok(())
    }

    fn adjust(&mut self, square: Option<Square>) -> Result<(), Refusal> {
        if let Some(empty) = square.filter(|&square| self.state.position().piece_at(square).is_none()) {
            return Err(Refusal::EmptySquare(empty));
        }
        self.state.arbiter.adjust();
        match square {
            Some(square) => self.touch(square)?,
            None => self.say(Message::Adjusting),
        }
        Ok(())
    }

    fn show_history(&mut self) -> Result<(), Refusal> {
        let game = self.state.arbiter.game();
        if game.moves().is_empty() {
            self.say(Message::NoMovesYet);
            return Ok(());
        }
        let text = Record::from(game).to_text(phrases::notation(self.language));
        let text = text.map_err(|_| Refusal::IllegalMove)?;
        let moves = text.trim_end().rsplit("\n\n").next().unwrap_or_default();
        self.events.push_back(Event::Notation(moves.trim_end_matches('*').trim_end().to_owned()));
        Ok(())
    }
}
