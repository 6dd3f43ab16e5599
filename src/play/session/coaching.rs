//! The coach's part in a session: its warnings, its questions and its commands.

use super::{Session, Stage};
use crate::board::{Color, Move};
use crate::phrases::{Advice, Message, Rule};
use crate::play::coach::{Paragraph, lesson};
use crate::play::command::{Command, Whose, yes_or_no};
use crate::play::{Event, Question};
use crate::rules::Refusal;

impl Session {
    /// Looks at the move that a person has just made. The clocks stand until the coach has done with it.
    pub(super) fn judge_last_move(&mut self) {
        let arbiter = &self.state.arbiter;
        // A draw that was claimed or agreed with the move is what the player wanted.
        let is_declared = arbiter.outcome() != arbiter.game().outcome();
        let objection = if is_declared { None } else { self.coach.objection(arbiter.game()) };
        let is_asking = objection.is_some() && !arbiter.is_strict();
        if is_asking {
            self.stage = Stage::Asking(Question::TakeBack);
            self.show_board();
        } else {
            self.play_on();
        }
        self.tell(objection);
    }

    fn play_on(&mut self) {
        (self.stage, self.is_stale) = (Stage::Playing, true);
        self.run_clock();
    }

    pub(super) fn ask(&mut self, question: Question) {
        if self.is_stale {
            self.show_board();
        }
        self.events.push_back(Event::Prompt {
            side: self.person(),
            promoting: false,
            clocks: None,
            question: Some(question),
        });
    }

    /// While a question stands, the game can be looked at, but not changed.
    pub(super) fn answer(&mut self, question: Question, line: &str) {
        let command = Command::parse(line);
        let leaves = command == Command::Quit;
        match (question, yes_or_no(question, line).or(leaves.then_some(false))) {
            (Question::TakeBack, Some(true)) => {
                self.stage = Stage::Playing;
                self.act(|session| session.take_back(1));
            }
            (Question::TakeBack, Some(false)) => {
                self.play_on();
                self.has_quit = leaves;
            }
            (Question::Review, Some(true)) => {
                self.stage = Stage::Reviewing;
                self.tell([vec![Advice::Reviewing]]);
            }
            (Question::Review, Some(false)) => self.stage = Stage::Ended,
            (_, None) if command.only_looks() => {
                let outcome = self.obey(command);
                self.events.extend(outcome.err().map(Event::Refused));
            }
            (_, None) => self.tell([vec![Advice::YesOrNo]]),
        }
    }

    /// Ends the session, unless the coach has a finished game to offer a review of.
    pub(super) fn end_or_offer_review(&mut self) {
        let offers = self.state.is_coached && !self.has_quit && !self.game().moves().is_empty();
        self.stage = if offers { Stage::Asking(Question::Review) } else { Stage::Ended };
    }

    pub(super) fn review(&mut self) {
        let pupils: Vec<Color> =
            Color::ALL.into_iter().filter(|&side| self.state.ferz != Some(side)).collect();
        let review = self.coach.review(&self.state.record(), &pupils);
        self.tell(review);
        let file = self.file.as_ref().filter(|_| !self.is_unsaved);
        self.tell(file.map(|file| vec![Advice::FullReview(file.name.clone())]));
        self.stage = Stage::Ended;
    }

    /// The idea and the piece, and when asked again in the same position, the move.
    pub(super) fn hint_in_steps(&mut self) -> Result<(), Refusal> {
        let position = *self.state.position();
        // Touch-move binds the hint, and so does a pawn that waits for its new piece.
        let is_open = |mv: &Move| self.promotion.is_none_or(|squares| squares == (mv.from(), mv.to()));
        let moves: Vec<Move> = self.state.arbiter.allowed_moves().filter(is_open).collect();
        if let Some((_, hint)) =
            self.hint.clone().filter(|(at, hint)| *at == position && moves.contains(&hint.mv))
        {
            self.say(Message::Hint(position, hint.mv));
            self.tell([hint.reasons]);
            return Ok(());
        }
        let hint = self.off_the_clock(|session| session.coach.hint(session.state.arbiter.game(), moves));
        let hint = hint.ok_or(Refusal::GameOver)?;
        self.tell([[hint.nudge.clone(), vec![Advice::AskForHintAgain]].concat()]);
        self.hint = Some((position, hint));
        Ok(())
    }

    /// Explains the last move of one side, or of both in the order in which they were played.
    pub(super) fn why(&mut self, whose: Whose) {
        let side = match whose {
            Whose::Both if self.stage != Stage::Asking(Question::TakeBack) => None,
            Whose::Both | Whose::Mine => Some(self.person()),
            Whose::Opponents => Some(!self.person()),
            Whose::Side(side) => Some(side),
        };
        let mut earlier = self.game().clone();
        earlier.undo();
        let games = [earlier, self.game().clone()];
        let wanted = games.iter().filter(|game| side.is_none_or(|side| game.position().turn() != side));
        let said: Vec<Paragraph> =
            self.off_the_clock(|session| wanted.filter_map(|game| session.coach.explain(game)).collect());
        if said.is_empty() {
            self.say(
                side.map_or(Message::NoMovesYet, |side| Message::Advice(vec![Advice::HasNotMoved(side)])),
            );
        }
        self.tell(said);
    }

    pub(super) fn threats(&mut self) {
        let said = self.off_the_clock(|session| session.coach.threats(session.state.position()));
        self.tell(said);
    }

    pub(super) fn teach(&mut self, rule: Rule) {
        self.say(Message::Lesson(Box::new(lesson(rule, &self.state.arbiter))));
    }

    /// The side of whoever is at the keyboard.
    pub(super) fn person(&self) -> Color {
        let turn = self.state.position().turn();
        let has_just_moved = self.stage == Stage::Asking(Question::TakeBack);
        self.state.ferz.map_or(if has_just_moved { !turn } else { turn }, |ferz| !ferz)
    }

    fn off_the_clock<T>(&mut self, think: impl FnOnce(&mut Self) -> T) -> T {
        self.stop_clock();
        let thought = think(self);
        if self.stage == Stage::Playing {
            self.run_clock();
        }
        thought
    }

    fn tell(&mut self, paragraphs: impl IntoIterator<Item = Paragraph>) {
        paragraphs.into_iter().for_each(|paragraph| self.say(Message::Advice(paragraph)));
    }
}

#[cfg(test)]
mod tests {
    use std::thread::sleep;
    use std::time::Duration;

    use super::*;
    use crate::play::{Opponent, Settings};

    fn clocks_stand(session: &Session) -> bool {
        let times = || Color::ALL.map(|side| session.state.clock.as_ref().unwrap().left(side));
        let before = times();
        sleep(Duration::from_millis(1));
        times() == before
    }

    #[test]
    fn the_clocks_stand_while_the_coach_thinks_or_asks() {
        let (opponent, clock) = (Some(Opponent::Person), "90".parse().ok());
        let settings = Settings { opponent, clock, coach: true, coach_nodes: 2_000, ..Settings::default() };
        let mut session = Session::new("4k3/7p/8/8/8/8/7P/3QK3 w - -".parse().unwrap(), &settings);
        let wait =
            |session: &mut Session| while !matches!(session.next_event().unwrap(), Event::Prompt { .. }) {};
        wait(&mut session);
        assert!(session.off_the_clock(|session| clocks_stand(session)));
        for (line, stand) in
            [("hint", false), ("Qd8", true), ("why", true), ("yes", false), ("Qd8", true), ("no", false)]
        {
            session.enter(line);
            wait(&mut session);
            assert_eq!(clocks_stand(&session), stand, "{line}");
        }
    }
}
