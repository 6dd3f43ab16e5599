//! What a player keeps getting right and wrong, over many games.

mod circumstances;
mod gathering;
mod json;
mod lessons;
pub(crate) mod player;
mod tally;
mod text;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use crate::board::Color;
use crate::phrases::{Phase, Topic};
use crate::review;
use crate::rules::GameResult;
use crate::tactics::Theme;
pub(crate) use gathering::Gathering;
use player::{Mistake, Source};
pub(crate) use tally::Tally;

/// Here a mistake is a move marked `?` or `??`, or a missed mate.
pub(crate) struct PlayerReport {
    /// `None` where the games name nobody, and both sides count.
    pub(crate) player: Option<String>,
    pub(crate) overall: Tally,
    /// As White and as Black.
    pub(crate) colors: [Tally; 2],
    /// The commonest first.
    pub(crate) openings: Vec<Opening>,
    /// The results are those of the games that ended in the phase; the rest is of the moves made in it.
    pub(crate) phases: [(Phase, Tally); 3],
    /// The commonest first.
    pub(crate) themes: Vec<ThemeCount>,
    pub(crate) won_positions: WonPositions,
    /// `None` if no game has clock times.
    pub(crate) time_trouble: Option<TimeTrouble>,
    pub(crate) lost_on_time: u32,
    /// The earliest first.
    pub(crate) trend: Vec<Period>,
    /// The games that the trend leaves out.
    pub(crate) undated: u32,
    /// At most three, the most costly first.
    pub(crate) lessons: Vec<Lesson>,
    /// The worst few mistakes of every kind. Those of a phase are from all its mistakes.
    pub(crate) examples: BTreeMap<Topic, Vec<Mistake>>,
}

/// The games of one family of openings, with one colour.
pub(crate) struct Opening {
    pub(crate) name: &'static str,
    pub(crate) color: Color,
    pub(crate) tally: Tally,
    /// Whether it has cost the most points, against the player's usual score.
    pub(crate) is_worst: bool,
    pub(crate) games: Vec<OpeningGame>,
}

pub(crate) struct OpeningGame {
    /// Its place among the player's games, from 0.
    pub(crate) number: usize,
    pub(crate) source: Arc<Source>,
    pub(crate) variation: review::Opening,
    pub(crate) result: GameResult,
}

/// A day, a month or a year of the trend.
pub(crate) struct Period {
    /// Such as `2024.03`.
    pub(crate) name: String,
    /// When it starts, in years.
    pub(crate) start: f64,
    pub(crate) tally: Tally,
}

pub(crate) struct ThemeCount {
    pub(crate) theme: Theme,
    /// The mistakes that allowed it.
    pub(crate) made: u32,
    /// The mistakes that passed it up.
    pub(crate) missed: u32,
}

#[derive(Default)]
pub(crate) struct WonPositions {
    /// The finished games in which the player was three pawns up by the score, and to move.
    pub(crate) reached: u32,
    pub(crate) not_won: u32,
    /// Moves that let a win go for good.
    pub(crate) examples: Vec<Mistake>,
}

/// A player is in time trouble with less than a tenth of the starting time.
#[derive(Default, Serialize)]
pub(crate) struct TimeTrouble {
    /// The games with clock times.
    pub(crate) games: u32,
    pub(crate) in_trouble: MistakeRate,
    pub(crate) otherwise: MistakeRate,
}

#[derive(Clone, Copy, Default, Serialize)]
pub(crate) struct MistakeRate {
    pub(crate) moves: u32,
    pub(crate) mistakes: u32,
}

impl MistakeRate {
    pub(crate) fn percent(self) -> f64 {
        100.0 * f64::from(self.mistakes) / f64::from(self.moves.max(1))
    }
}

/// Something to work on.
pub(crate) struct Lesson {
    pub(crate) topic: Topic,
    pub(crate) mistakes: u32,
    /// The winning chances that they gave up, in games.
    pub(crate) cost: f64,
    /// At most three, from different games, the worst first.
    pub(crate) examples: Vec<Mistake>,
}
