//! The whole state of a game in play, and how it is kept in a PGN record.

use super::clock::{Clock, TimeControl};
use super::taken_back::TakenBack;
use super::{Opponent, Settings};
use crate::board::{Color, Position, Square};
use crate::engine::Engine;
#[cfg(feature = "cli")]
use crate::notation::Language;
#[cfg(feature = "cli")]
use crate::notation::pgn::Note;
use crate::notation::pgn::Record;
use crate::notation::time::ClockTime;
#[cfg(feature = "cli")]
use crate::phrases::Message;
use crate::rules::{Arbiter, Duty, Game, GameResult, Outcome};

/// Holds the version of the tags that [`GameState::record`] writes.
const VERSION_TAG: &str = "FerzGame";
pub(super) const VERSION: &str = "1";
const COACH_TAG: &str = "Coach";
const USUAL_ELO: u32 = 1500;
/// Holds the level of Ferz where it has taken over from a person with a rating.
const LEVEL_TAG: &str = "FerzElo";
const FERZ: &str = "Ferz";
const PLAYER: &str = "Player";

pub(super) struct GameState {
    pub(super) arbiter: Arbiter,
    /// The side that Ferz plays.
    pub(super) ferz: Option<Color>,
    /// `None` is full strength.
    pub(super) elo: Option<u32>,
    pub(super) clock: Option<Clock>,
    /// Whether the coach speaks unasked.
    pub(super) is_coached: bool,
    /// Holds the tags, comments and variations of a resumed game.
    record: Record,
    /// The record's plies up to its last null move, which the arbiter's game does not have.
    earlier_plies: usize,
    taken_back: TakenBack,
}

impl GameState {
    /// A game against Ferz, with the player to move.
    pub(super) fn new(record: Record, strict: bool) -> Self {
        let game = record.to_game().unwrap_or_else(|_| Game::new(*record.start()));
        Self {
            ferz: Some(!game.position().turn()),
            elo: Some(USUAL_ELO),
            clock: None,
            is_coached: false,
            earlier_plies: record.main_line.plies.len().saturating_sub(game.moves().len()),
            arbiter: if strict { Arbiter::strict(game) } else { Arbiter::new(game) },
            taken_back: TakenBack::new(if Self::is_own(&record) { 0 } else { record.main_line.plies.len() }),
            record,
        }
    }

    /// The version of a record that a later release wrote.
    pub(super) fn unknown_version(record: &Record) -> Option<&str> {
        record.tag(VERSION_TAG).filter(|&version| version != VERSION)
    }

    /// Takes up what [`GameState::record`] wrote. A game from elsewhere goes on as a new one would.
    pub(super) fn resume(record: Record, strict: bool) -> Self {
        let tag = |side: Color, name: &str| record.tag(&format!("{side}{name}"));
        let mut state = Self::new(record.clone(), strict || record.tag("Rules") == Some("strict"));
        if let Some(side) = Color::ALL.into_iter().find(|&side| tag(side, "Type") == Some("program")) {
            let elo = record.tag(LEVEL_TAG).or(tag(side, "Elo")).and_then(|elo| elo.parse().ok());
            (state.ferz, state.elo) = (Some(side), elo.filter(|elo| Engine::ELOS.contains(elo)));
        } else if Color::ALL.into_iter().all(|side| tag(side, "Type") == Some("human")) {
            state.ferz = None;
        }

        let control = record.tag("TimeControl").and_then(TimeControl::from_tag);
        let times = Color::ALL.map(|side| tag(side, "Clock").and_then(ClockTime::parse));
        if let (Some(control), [Some(white), Some(black)]) = (control, times) {
            state.clock = Some(Clock::with_times(control, [white, black]));
        }
        // Whatever the arbiter refuses here was not written by Ferz, and binds nobody.
        for touch in record.tag("Touched").unwrap_or_default().split(' ') {
            let _ = match touch.split('-').filter_map(Square::from_name).collect::<Vec<Square>>()[..] {
                [square] => state.arbiter.touch(square).map(drop),
                [from, to] => state.arbiter.advance_to_last_rank(from, to),
                _ => Ok(()),
            };
        }
        if let Some(side) =
            Color::ALL.into_iter().find(|side| record.tag("DrawOffer") == Some(&side.to_string()))
        {
            let _ = state.arbiter.offer_draw(side);
        }
        state
    }

    /// Seats the players as `settings` ask. What they leave open stays as it is.
    pub(super) fn seat(&mut self, settings: &Settings) {
        let ferz = settings.color.map(|side| !side).or(self.ferz).unwrap_or(!self.position().turn());
        match settings.opponent {
            Some(Opponent::Person) => self.ferz = None,
            Some(Opponent::Ferz(elo)) => (self.ferz, self.elo) = (Some(ferz), elo),
            None => self.ferz = self.ferz.and(Some(ferz)),
        }
    }

    /// Whether Ferz wrote the record.
    pub(super) fn is_own(record: &Record) -> bool {
        record.tag(VERSION_TAG).is_some()
    }

    pub(super) fn was_coached(record: &Record) -> bool {
        record.tag(COACH_TAG) == Some("on")
    }

    pub(super) fn position(&self) -> &Position {
        self.arbiter.game().position()
    }

    /// The result of a game that had ended before it was resumed.
    pub(super) fn earlier_result(&self) -> Option<GameResult> {
        Some(self.record.result()).filter(|&result| result != GameResult::Undecided)
    }

    /// Brings the record's moves up to date. It must see every take-back before the next move.
    pub(super) fn note_moves(&mut self) {
        let (line, moves) = (&mut self.record.main_line, self.arbiter.game().moves());
        self.taken_back.cut(line, self.earlier_plies + moves.len());
        for &mv in &moves[line.plies.len() - self.earlier_plies..] {
            self.taken_back.push(line, mv);
        }
    }

    /// Whether a tag is one that [`GameState::record`] keeps up to date.
    pub(super) fn is_own_tag(name: &str, value: &str) -> bool {
        let name = name.to_lowercase();
        match name.strip_prefix("white").or(name.strip_prefix("black")) {
            Some("") => [FERZ, PLAYER, "?"].contains(&value),
            Some("elo") => value.parse().is_ok_and(|elo| Engine::ELOS.contains(&elo)),
            Some(rest) => matches!(rest, "type" | "clock"),
            None if name == "coach" => value == "on",
            None => {
                name.starts_with("ferz")
                    || ["result", "termination", "touched", "drawoffer", "timecontrol"].contains(&&*name)
            }
        }
    }

    /// The game as it stands, with all that [`GameState::resume`] needs.
    pub(super) fn record(&self) -> Record {
        let mut record = self.record.clone();
        self.taken_back.write_into(&mut record.main_line, self.record.start());
        let mut tag = |name: &str, value: Option<String>| match value {
            Some(value) => record.set_tag(name, &value),
            None => record.remove_tag(name),
        };
        tag(VERSION_TAG, Some(VERSION.into()));
        tag(LEVEL_TAG, None);
        for side in Color::ALL {
            let (name, is_ferz) = (side.to_string(), self.ferz == Some(side));
            // A person's own name and rating, written into the file by hand, stay.
            if self.record.tag(&name).is_none_or(|player| [FERZ, PLAYER, "?"].contains(&player)) {
                tag(&name, Some(if is_ferz { FERZ } else { PLAYER }.into()));
            }
            let level = self.elo.filter(|_| is_ferz).map(|elo| elo.to_string());
            let was_ferz =
                Self::is_own(&self.record) && self.record.tag(&format!("{side}Type")) == Some("program");
            let has_own_rating = self.record.tag(&format!("{side}Elo")).is_some()
                && (!was_ferz || self.record.tag(LEVEL_TAG).is_some());
            match (has_own_rating, is_ferz) {
                (false, _) => tag(&format!("{side}Elo"), level),
                (true, true) => tag(LEVEL_TAG, Some(level.unwrap_or("max".into()))),
                (true, false) => {}
            }
            tag(&format!("{side}Type"), Some(if is_ferz { "program" } else { "human" }.into()));
        }
        if let Some(clock) = &self.clock {
            tag("TimeControl", Some(clock.control.to_tag()));
            for side in Color::ALL {
                tag(&format!("{side}Clock"), Some(format!("{:#}", ClockTime(clock.left(side)))));
            }
        }
        if self.arbiter.is_strict() {
            tag("Rules", Some("strict".into()));
        }
        // A tag of that name may also name a person's own coach.
        if self.is_coached || Self::was_coached(&self.record) {
            tag(COACH_TAG, self.is_coached.then(|| "on".into()));
        }
        let outcome = self.arbiter.outcome();
        let squares = self.arbiter.touched().iter().map(Square::to_string);
        let touches: Vec<String> =
            squares.chain(self.arbiter.duties().iter().filter_map(promotion_text)).collect();
        tag("Touched", (!touches.is_empty() && outcome.is_none()).then(|| touches.join(" ")));
        tag(
            "DrawOffer",
            self.arbiter.draw_offer().filter(|_| outcome.is_none()).map(|side| side.to_string()),
        );
        if let Some(outcome) = outcome {
            let on_time = matches!(outcome, Outcome::Time { .. } | Outcome::TimeWithoutMaterial);
            tag("Termination", Some(if on_time { "time forfeit" } else { "normal" }.into()));
            record.main_line.push_comment(outcome.to_string());
            record.set_result(outcome.result());
        }
        record
    }
}

/// Puts into `language` the comment that ends a saved game, which the file has in English.
#[cfg(feature = "cli")]
pub(crate) fn word_outcome(record: &mut Record, language: Language) {
    let Ok(game) = record.to_game() else { return };
    let (arbiter, loser) = (Arbiter::new(game.clone()), game.position().turn());
    let declared = [arbiter.clone().resign(loser), arbiter.clone().flag_falls(loser), Ok(Outcome::Agreement)];
    let claimed = game.claims().into_iter().map(Outcome::Claimed);
    let mut outcomes = game.outcome().into_iter().chain(claimed).chain(declared.into_iter().flatten());
    if let Some(Note::Comment(comment)) =
        record.main_line.plies.last_mut().and_then(|ply| ply.notes.last_mut())
        && let Some(outcome) = outcomes.find(|outcome| outcome.to_string() == *comment)
        && language == Language::Russian
    {
        *comment = Message::Over(outcome).text(language);
    }
}

fn promotion_text(duty: &Duty) -> Option<String> {
    if let Duty::Promote(from, to) = duty { Some(format!("{from}-{to}")) } else { None }
}
