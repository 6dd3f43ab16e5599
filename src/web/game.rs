//! A game as the page's scripts read it.

use serde::Serialize;

use super::tree::{self, Node};
use crate::board::Color;
use crate::notation::Language;
#[cfg(feature = "cli")]
use crate::notation::pgn::Ply;
use crate::notation::pgn::Record;
use crate::phrases;
#[cfg(feature = "cli")]
use crate::report::player::Mistake;
use crate::review::PerformanceJson;
use crate::review::{Opening, Review};

/// What is known before the review, and is enough to list the game.
#[derive(Default, Serialize)]
pub(crate) struct About<'a> {
    index: u64,
    names: [Option<&'a str>; 2],
    ratings: [Option<&'a str>; 2],
    event: Option<&'a str>,
    date: Option<&'a str>,
    round: Option<&'a str>,
    result: &'static str,
    /// It tells games apart when a review resumes.
    end: Option<String>,
    #[serde(rename = "isExample", skip_serializing_if = "std::ops::Not::not")]
    is_example: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Moves {
    players: Option<[Option<PerformanceJson>; 2]>,
    /// How many plies came before the first, by its move number.
    first_ply: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    opening: Option<Opening>,
    /// In a tree of analysis, the index of the side to show it from.
    #[serde(skip_serializing_if = "Option::is_none")]
    tree_side: Option<usize>,
    nodes: Vec<Node>,
}

impl<'a> About<'a> {
    pub(crate) fn of(index: u64, record: &'a Record) -> Self {
        let tag = |name| record.known_tag(name);
        Self {
            index,
            names: [tag("White"), tag("Black")],
            ratings: [tag("WhiteElo"), tag("BlackElo")],
            event: tag("Event"),
            date: tag("Date"),
            round: tag("Round"),
            result: record.result().as_str(),
            end: record.to_game().ok().map(|game| game.position().fen()),
            is_example: false,
        }
    }

    /// `place` says where the game is to be found.
    #[cfg(feature = "cli")]
    pub(super) fn of_example(index: u64, Mistake { source, .. }: &'a Mistake, place: &'a str) -> Self {
        let names = [source.white.as_deref(), source.black.as_deref()];
        Self {
            index,
            names,
            event: Some(place),
            date: source.date.as_deref(),
            is_example: true,
            ..Self::default()
        }
    }
}

impl Moves {
    pub(crate) fn of_record(record: &Record, language: Language) -> Self {
        let start = record.start();
        Self {
            players: None,
            opening: None,
            tree_side: None,
            first_ply: 2 * u64::from(start.move_number().saturating_sub(1)) + start.turn().index() as u64,
            nodes: tree::nodes(record, phrases::notation(language)),
        }
    }

    pub(crate) fn of_review(review: &Review, language: Language) -> Self {
        let mut moves = Self::of_record(review.record(), language);
        moves.players = Some(Color::ALL.map(|side| review.performance(side).map(PerformanceJson::from)));
        moves.opening = review.opening();
        moves.nodes[0].set_score(review.start_score(), review.record().start().turn());
        for (node, reviewed) in moves.nodes[1..].iter_mut().zip(review.moves()) {
            node.set_review(reviewed, language);
        }
        moves
    }

    #[cfg(feature = "cli")]
    pub(super) fn of_tree(record: &Record, side: Color, language: Language) -> Self {
        Self { tree_side: Some(side.index()), ..Self::of_record(record, language) }
    }

    /// For a page on which the mistakes' moves are not tried.
    #[cfg(feature = "cli")]
    pub(super) fn without_puzzles(mut self) -> Self {
        self.nodes.iter_mut().for_each(Node::drop_puzzle);
        self
    }

    /// The last moves before a mistake, and the mistake.
    #[cfg(feature = "cli")]
    pub(super) fn of_example(Mistake { history, reviewed, .. }: &Mistake, language: Language) -> Self {
        let mut record = Record::from(history);
        record.main_line.plies.extend(reviewed.played.map(Ply::new));
        let mut moves = Self::of_record(&record, language);
        moves.nodes[record.main_line.plies.len()].set_review(reviewed, language);
        moves
    }
}
