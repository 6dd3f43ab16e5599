//! What a page needs of a session. Unlike a terminal it shows the whole game at all times, and comes and goes.

use std::time::Duration;

use super::{Session, Stage};
use crate::board::Color;
use crate::notation::pgn::Record;
use crate::play::Question;
use crate::play::state::GameState;
use crate::rules::Arbiter;

impl Session {
    /// Whether the saved game was played with the coach.
    pub(crate) fn was_coached(record: &Record) -> bool {
        GameState::was_coached(record)
    }

    pub(crate) fn record(&self) -> Record {
        self.state.record()
    }

    pub(crate) fn arbiter(&self) -> &Arbiter {
        &self.state.arbiter
    }

    /// The side that Ferz plays.
    pub(crate) fn ferz(&self) -> Option<Color> {
        self.state.ferz
    }

    /// The time left to White and to Black.
    pub(crate) fn clocks(&self) -> Option<[Duration; 2]> {
        self.state.clock.as_ref().map(|clock| Color::ALL.map(|side| clock.left(side)))
    }

    pub(crate) fn is_clock_running(&self) -> bool {
        self.state.clock.as_ref().is_some_and(|clock| clock.is_running())
    }

    pub(crate) fn is_asking_to_take_back(&self) -> bool {
        self.stage == Stage::Asking(Question::TakeBack)
    }

    /// Whether the next event is Ferz's move.
    pub(crate) fn is_about_to_think(&self) -> bool {
        self.events.is_empty() && self.stage == Stage::Playing && !self.is_ending() && self.is_ferz_to_move()
    }

    /// Whether the last attempt to save has failed.
    pub(crate) fn is_unsaved(&self) -> bool {
        self.is_unsaved
    }

    /// Whether the game is over or has been left, and its file holds all of it.
    pub(crate) fn has_nothing_left(&self) -> bool {
        matches!(self.stage, Stage::Ended | Stage::Asking(Question::Review)) && !self.is_unsaved
    }

    /// Stops the clocks, and saves their times.
    pub(crate) fn pause(&mut self) {
        if self.is_clock_running() && self.stage == Stage::Playing {
            self.stop_clock();
            self.save();
        }
    }

    /// Ends a pause.
    pub(crate) fn go_on(&mut self) {
        if self.stage == Stage::Playing {
            self.run_clock();
        }
    }
}
