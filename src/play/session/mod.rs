//! The course of a game: turns, the clock, saving and the end.

mod coaching;
mod commands;
#[cfg(feature = "cli")]
mod looking;

use std::collections::VecDeque;
use std::path::Path;
use std::time::SystemTime;

use super::clock::Clock;
use super::coach::{Coach, Hint};
use super::command::Command;
use super::computer::Computer;
use super::save_file::{Cause, SaveError, SaveFile, TakenFile};
use super::state::GameState;
use super::typed_move::MoveReader;
use super::{Event, Notice, Question, Settings};
use crate::board::{Color, Move, Position, Square};
use crate::notation::pgn::Record;
use crate::notation::{Language, Notation};
use crate::phrases::{Advice, Message};
use crate::rules::{Duty, Game, Refusal};

/// One sitting at a game. The [module's page](crate::play) has an example.
pub struct Session {
    state: GameState,
    computer: Computer,
    /// It answers `why` and `threats` in any game.
    coach: Coach,
    /// The last hint, and the position that it is for.
    hint: Option<(Position, Hint)>,
    language: Language,
    moves: MoveReader,
    events: VecDeque<Event>,
    stage: Stage,
    file: Option<SaveFile>,
    /// Whether the last attempt to save has failed.
    is_unsaved: bool,
    /// The side at the bottom. With none, the board turns to whoever is to move.
    viewer: Option<Color>,
    /// A pawn's squares, while its new piece is asked for.
    promotion: Option<(Square, Square)>,
    /// Whether the board has changed since it was drawn.
    is_stale: bool,
    has_quit: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Greeting,
    Playing,
    /// The coach has yet to see a person's move.
    Judging,
    Asking(Question),
    Reviewing,
    Ended,
}

impl Session {
    /// A new game from `start`.
    pub fn new(start: Position, settings: &Settings) -> Self {
        let mut record = Record::new(start);
        record.set_tag("Date", &today());
        let mut state = GameState::new(record, settings.strict);
        state.clock = settings.clock.map(Clock::new);
        Self::with_state(state, settings)
    }

    /// A new game that is kept in a new or empty file, which is replaced whole after every move.
    pub fn create(path: &Path, start: Position, settings: &Settings) -> Result<Self, SaveError> {
        Self::new(start, settings).kept_in(TakenFile::create(path)?)
    }

    /// Continues the one game in `source`. It is kept there, or in the new file `target`.
    pub fn resume(source: &Path, target: Option<&Path>, settings: &Settings) -> Result<Self, SaveError> {
        let file = TakenFile::open(source)?;
        let (record, warnings) = file.read().map_err(|cause| file.error(cause))?;
        let (is_own, target) = (GameState::is_own(&record), target.filter(|target| !file.is_at(target)));
        let mut session = Self::with_state(GameState::resume(record, settings.strict), settings);
        if let Some(doubt) = warnings.first()
            && !is_own
            && target.is_none()
            && session.state.earlier_result().is_none()
        {
            return Err(file.error(Cause::Doubtful(Box::new(doubt.clone()))));
        }
        session.events.extend(warnings.into_iter().map(Event::Warning));
        session.kept_in(target.map_or(Ok(file), TakenFile::create)?)
    }

    fn with_state(mut state: GameState, settings: &Settings) -> Self {
        state.seat(settings);
        state.is_coached = settings.coach;
        let promotion = state.arbiter.duties().iter().find_map(|&duty| match duty {
            Duty::Promote(from, to) => Some((from, to)),
            _ => None,
        });
        Self {
            computer: Computer::new(settings.limits.clone()),
            coach: Coach::new(settings.coach_nodes),
            hint: None,
            language: settings.language,
            moves: MoveReader::new(settings.language, settings.typed_letters),
            events: VecDeque::new(),
            stage: Stage::Greeting,
            file: None,
            is_unsaved: false,
            viewer: state.ferz.map(|ferz| !ferz).or(settings.color),
            promotion,
            is_stale: true,
            has_quit: false,
            state,
        }
    }

    fn kept_in(self, file: TakenFile) -> Result<Self, SaveError> {
        Ok(Self { file: Some(file.keep(&self.state)?), ..self })
    }

    /// The moves so far.
    pub fn game(&self) -> &Game {
        self.state.arbiter.game()
    }

    /// What happens next, or `None` once the session has ended. Ferz and the coach think within this call.
    pub fn next_event(&mut self) -> Option<Event> {
        while self.events.is_empty() {
            match self.stage {
                Stage::Greeting => self.greet(),
                Stage::Playing if self.is_ending() => self.take_leave(),
                Stage::Playing if self.is_ferz_to_move() => self.act(Self::ferz_moves),
                Stage::Playing if self.is_out_of_time() => self.act(Self::flag_falls),
                Stage::Playing => self.prompt(),
                Stage::Judging => self.judge_last_move(),
                Stage::Asking(question) => self.ask(question),
                Stage::Reviewing => self.review(),
                Stage::Ended => return None,
            }
        }
        self.events.pop_front()
    }

    /// Answers an [`Event::Prompt`] with a move, a command, or yes or no. While nobody is asked, it does nothing.
    pub fn enter(&mut self, line: &str) {
        if let Stage::Asking(question) = self.stage {
            self.answer(question, line);
        } else if self.stage == Stage::Playing && !self.is_ending() && !self.is_ferz_to_move() {
            self.act(|session| {
                if session.is_out_of_time() {
                    session.flag_falls()
                } else {
                    session.obey(Command::parse(line))
                }
            });
        }
    }

    /// Fails if the file does not hold the game as it stands.
    pub fn finish(self) -> Result<(), SaveError> {
        self.file.filter(|_| self.is_unsaved).map_or(Ok(()), |file| Err(file.error(Cause::NotSaved)))
    }

    fn is_ending(&self) -> bool {
        self.has_quit || self.state.arbiter.outcome().is_some()
    }

    fn is_ferz_to_move(&self) -> bool {
        self.state.ferz == Some(self.state.position().turn())
    }

    fn is_out_of_time(&self) -> bool {
        self.state.clock.as_ref().is_some_and(|clock| clock.left(self.state.position().turn()).is_zero())
    }

    fn viewer(&self) -> Color {
        self.viewer.unwrap_or(self.person())
    }

    fn say(&mut self, message: Message) {
        self.events.push_back(Event::Notice(Notice(message)));
    }

    fn greet(&mut self) {
        if let Some(result) = self.state.earlier_result() {
            self.show_board();
            self.end_or_offer_review();
            return self.say(Message::AlreadyOver(result));
        }
        let arbiter = &self.state.arbiter;
        let mut messages = vec![match self.state.ferz {
            Some(ferz) => Message::AgainstFerz { player: !ferz, elo: self.state.elo },
            None => Message::TwoPlayers,
        }];
        messages.extend(arbiter.is_strict().then_some(Message::StrictRules));
        messages.push(Message::HowToMove);
        messages.extend(self.state.is_coached.then(|| Message::Advice(vec![Advice::Welcome])));
        messages.extend(arbiter.duties().iter().copied().map(Message::Bound));
        messages.extend(arbiter.draw_offer().map(Message::Offered));
        messages.into_iter().for_each(|message| self.say(message));
        self.stage = Stage::Playing;
        self.run_clock();
    }

    /// Does something that may change the game, and saves it.
    fn act(&mut self, action: impl FnOnce(&mut Self) -> Result<(), Refusal>) {
        let outcome = action(self);
        self.save();
        self.events.extend(outcome.err().map(Event::Refused));
    }

    fn ferz_moves(&mut self) -> Result<(), Refusal> {
        let mv = self.computer.choose_move(&self.state).ok_or(Refusal::GameOver)?;
        if self.is_out_of_time() { self.flag_falls() } else { self.play(mv) }
    }

    fn flag_falls(&mut self) -> Result<(), Refusal> {
        self.state.arbiter.flag_falls(self.state.position().turn()).map(drop)
    }

    fn prompt(&mut self) {
        if self.is_stale {
            self.show_board();
            if self.state.position().in_check() {
                self.say(Message::Check);
            }
            if let Some(&claim) = self.game().claims().first() {
                self.say(Message::Claimable(claim));
            }
        }
        let side = self.state.position().turn();
        let clocks = self.state.clock.as_ref().map(|clock| [clock.left(side), clock.left(!side)]);
        self.events.push_back(Event::Prompt {
            side,
            promoting: self.promotion.is_some(),
            clocks,
            question: None,
        });
    }

    fn show_board(&mut self) {
        let (position, last_move) = (*self.state.position(), self.game().moves().last().copied());
        self.events.push_back(Event::Board { position, last_move, viewer: self.viewer() });
        self.is_stale = false;
    }

    fn play(&mut self, mv: Move) -> Result<(), Refusal> {
        self.state.arbiter.play(mv)?;
        self.announce_last_move();
        Ok(())
    }

    /// Presses the clock for the move just made, and tells of it.
    fn announce_last_move(&mut self) {
        let mut before = self.game().clone();
        let Some(mv) = before.undo() else { return };
        let position = *before.position();
        if let Some(clock) = &mut self.state.clock {
            clock.press(position.turn());
        }
        (self.is_stale, self.promotion) = (true, None);
        let by_ferz = self.state.ferz == Some(position.turn());
        self.events.push_back(Event::Moved { position, mv, by_ferz });
        if self.state.is_coached && !by_ferz {
            self.stop_clock();
            self.stage = Stage::Judging;
        }
    }

    fn stop_clock(&mut self) {
        if let Some(clock) = &mut self.state.clock {
            clock.stop();
        }
    }

    fn run_clock(&mut self) {
        let side = self.state.position().turn();
        if let Some(clock) = &mut self.state.clock {
            clock.run_for(side);
        }
    }

    /// A game that cannot be saved goes on, and the next move tries again.
    fn save(&mut self) {
        self.state.note_moves();
        let Some(file) = &mut self.file else { return };
        let outcome = file.write(&self.state.record());
        if let (false, Err(error)) = (std::mem::replace(&mut self.is_unsaved, outcome.is_err()), outcome) {
            let name = file.name.clone();
            self.say(Message::NotSaved(name, error.to_string()));
        }
    }

    fn take_leave(&mut self) {
        self.end_or_offer_review();
        let outcome = self.state.arbiter.outcome();
        if let Some(outcome) = outcome {
            if self.is_stale {
                self.show_board();
            }
            self.events.push_back(Event::Over(outcome));
        }
        match self.file.as_ref().map(|file| file.name.clone()) {
            None => {}
            Some(_) if self.is_unsaved => {
                self.events.extend(self.state.record().to_text(Notation::San).map(Event::Notation));
            }
            Some(name) if outcome.is_some() => self.say(Message::Saved(name)),
            Some(name) => self.say(Message::SavedUnfinished(name)),
        }
    }
}

/// The date in UTC, as PGN writes it.
fn today() -> String {
    let moment = humantime::format_rfc3339(SystemTime::now().max(SystemTime::UNIX_EPOCH)).to_string();
    moment.split('T').next().unwrap_or_default().replace('-', ".")
}
