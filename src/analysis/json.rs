//! The parts that several JSON formats share.

use serde::Serialize;

use crate::board::{Move, Position};
use crate::notation::{CastlingStyle, move_list};
use crate::rules::{Claim, State};
use crate::search::Score;

/// `{"cp": 31}` or `{"mate": -3}`.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ScoreJson {
    Cp(i32),
    Mate(i32),
}

impl From<Score> for ScoreJson {
    fn from(score: Score) -> Self {
        match score {
            Score::Centipawns(centipawns) => Self::Cp(centipawns),
            Score::Mate(moves) => Self::Mate(moves),
        }
    }
}

/// A line of play, for programs and for people.
#[derive(Serialize)]
pub(crate) struct Moves {
    pv: Vec<String>,
    san: Vec<String>,
}

impl Moves {
    pub(crate) fn new(start: &Position, moves: &[Move], style: CastlingStyle) -> Self {
        Self { pv: move_list::uci_list(moves, style), san: move_list::san_list(start, moves) }
    }
}

pub(crate) fn state_name(state: State) -> &'static str {
    match state {
        State::Checkmate => "checkmate",
        State::Stalemate => "stalemate",
        State::InsufficientMaterial => "insufficient-material",
        State::DeadPosition => "dead-position",
        State::Fivefold => "fivefold",
        State::SeventyFiveMoves => "seventy-five-moves",
        State::Threefold => "threefold",
        State::FiftyMoves => "fifty-moves",
        State::Ongoing => "ongoing",
    }
}

pub(crate) fn claim_name(claim: Claim) -> &'static str {
    state_name(match claim {
        Claim::Threefold => State::Threefold,
        Claim::FiftyMoves => State::FiftyMoves,
    })
}
