//! All that is said in a game between people and the engine.

use super::{Advice, Lesson};
use crate::board::{Color, Move, Position, Square};
use crate::notation::BadMove;
use crate::rules::{Claim, Duty, GameResult, Man, Outcome, Refusal};

/// A move comes with the position that it is played in, and a file with its name as it is shown.
#[derive(Clone, Debug)]
pub(crate) enum Message {
    AgainstFerz {
        player: Color,
        elo: Option<u32>,
    },
    TwoPlayers,
    StrictRules,
    HowToMove,
    Help,

    Side(Color),
    FerzPlays(Position, Move),
    Played(Position, Move),
    Check,
    Claimable(Claim),
    WhichPiece,
    BadMove(String, BadMove),
    Refused(Refusal),

    NeedsSquare,
    Moves(Option<Man>, Position, Vec<Move>),
    Immobile(Man),
    NotYours(Square),
    NoMovesYet,
    Hint(Position, Move),
    TakenBack(Position, Vec<Move>),

    /// A paragraph.
    Advice(Vec<Advice>),
    Lesson(Box<Lesson>),
    RuleTopics,
    NoSuchRule(String),
    WhoseMove,

    Offered(Color),
    Declined,
    FerzDeclines,
    Bound(Duty),
    Unbound,
    TouchIsFree,
    Adjusting,
    Adjusted,

    Over(Outcome),
    #[cfg(feature = "cli")]
    PressEnter,
    AlreadyOver(GameResult),
    Saved(String),
    SavedUnfinished(String),
    NotSaved(String, String),
}
