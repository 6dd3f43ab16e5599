//! One player's games, picked from many and reviewed: what a report and a drill start from.

mod cache;
mod collection;

use std::ffi::OsStr;
use std::path::Path;
use std::sync::Arc;

use serde::Serialize;

use crate::board::Color;
use crate::engine::Engine;
use crate::notation::{Judgement, Language, excerpt};
use crate::phrases::{self, ReportPhrase};
use crate::review::{Replay, Review, ReviewedMove};
use crate::rules::Game;
use crate::search::{Control, Limits};
pub(crate) use cache::ReviewCache;
pub(crate) use collection::{Collection, Player};

/// Where a game came from, and how its player knows it.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Source {
    pub(crate) file: String,
    /// The game's place in the file, from 1.
    pub(crate) index: u64,
    pub(crate) white: Option<String>,
    pub(crate) black: Option<String>,
    pub(crate) date: Option<String>,
}

/// A game of the player's.
pub(crate) struct PlayerGame {
    pub(crate) source: Arc<Source>,
    /// Both, if both have the player's name or the games name nobody.
    pub(crate) sides: Vec<Color>,
    pub(crate) review: Review,
}

/// A move to learn from.
#[derive(Clone, Debug)]
pub(crate) struct Mistake {
    pub(crate) source: Arc<Source>,
    /// The last moves before it.
    pub(crate) history: Game,
    pub(crate) reviewed: ReviewedMove,
}

impl PlayerGame {
    /// The player's mistakes, blunders and missed mates, each with its ply.
    pub(crate) fn mistakes(&self) -> Vec<(usize, Mistake)> {
        let replay = Replay::of(self.review.record()).expect("the review has played these moves");
        let is_own = |reviewed: &ReviewedMove| self.sides.contains(&reviewed.position.turn());
        let moves = self.review.moves().iter().enumerate();
        let mistakes = moves.filter(|(_, reviewed)| is_own(reviewed) && reviewed.is_mistake());
        let mistake = |ply, reviewed: &ReviewedMove| Mistake {
            source: Arc::clone(&self.source),
            history: replay.game_at(ply),
            reviewed: reviewed.clone(),
        };
        mistakes.map(|(ply, reviewed)| (ply, mistake(ply, reviewed))).collect()
    }
}

impl Source {
    /// `games.pgn, game 3`. It names no folder, as pages and studies are passed on.
    pub(crate) fn place(&self, language: Language) -> String {
        let name = Path::new(&self.file).file_name().and_then(OsStr::to_str);
        ReportPhrase::Game(name.unwrap_or(&self.file), self.index).text(language)
    }

    /// `games.pgn, game 3, Tal - Botvinnik, 1960.03.26`.
    pub(crate) fn text(&self, language: Language) -> String {
        let names = [&self.white, &self.black].map(|name| name.as_deref().map_or("?".to_owned(), excerpt));
        let names = (self.white.is_some() || self.black.is_some()).then(|| names.join(" - "));
        [self.place(language)]
            .into_iter()
            .chain(names)
            .chain(self.date.as_deref().map(excerpt))
            .collect::<Vec<_>>()
            .join(", ")
    }
}

impl Mistake {
    /// Tries every move in its place, and tells whether it has a clear answer.
    pub(crate) fn prepare_puzzle(&mut self, engine: &mut Engine, limits: &Limits) -> bool {
        self.reviewed.try_every_move(engine, &self.history, limits, &Control::new());
        self.reviewed.is_puzzle()
    }

    /// `14…Qd7??`.
    pub(crate) fn played(&self, language: Language) -> String {
        let ReviewedMove { position, played, judgement, .. } = &self.reviewed;
        let played = played.map(|mv| phrases::numbered_move(position, mv, phrases::notation(language)));
        played.unwrap_or_default() + judgement.map_or("", Judgement::sign)
    }

    /// The move, and why it was bad.
    pub(crate) fn explained(&self, language: Language) -> String {
        format!("{} {}", self.played(language), self.reviewed.explanation(language).unwrap_or_default())
    }
}
