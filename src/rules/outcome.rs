//! Who has won, and why.

use std::fmt;

use super::{Game, State};
use crate::board::Color;

/// A game's score, as PGN writes it.
///
/// ```
/// use ferz::{Color, GameResult};
/// assert_eq!(GameResult::Win(Color::Black).to_string(), "0-1");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum GameResult {
    /// `1-0` or `0-1`.
    Win(Color),
    /// `1/2-1/2`.
    Draw,
    /// `*`: the game goes on, or its result is not known.
    #[default]
    Undecided,
}

impl GameResult {
    pub(crate) const fn as_str(self) -> &'static str {
        match self {
            Self::Win(Color::White) => "1-0",
            Self::Win(Color::Black) => "0-1",
            Self::Draw => "1/2-1/2",
            Self::Undecided => "*",
        }
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

/// How a game has ended.
///
/// ```
/// use ferz::{Color, GameResult, Outcome};
/// let outcome = Outcome::Resignation { winner: Color::White };
/// assert_eq!((outcome.result(), outcome.to_string()), (GameResult::Win(Color::White), "Black resigns".into()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Outcome {
    Checkmate {
        winner: Color,
    },
    Resignation {
        winner: Color,
    },
    /// The loser's flag fell.
    Time {
        winner: Color,
    },
    /// A flag fell, but the other side cannot mate by any series of legal moves.
    TimeWithoutMaterial,
    Agreement,
    Stalemate,
    InsufficientMaterial,
    Claimed(Claim),
    Fivefold,
    SeventyFiveMoves,
    /// A player resigned, but the other side cannot mate by any series of legal moves.
    ResignationWithoutMaterial,
    /// The material is there, but no series of legal moves mates.
    DeadPosition,
}

/// A ground on which a player can claim a draw.
///
/// ```
/// use ferz::{Claim, Game};
/// let game = Game::new("4k3/8/8/8/8/8/8/R3K3 w - - 100 80".parse().unwrap());
/// assert_eq!(game.claims(), [Claim::FiftyMoves]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Claim {
    /// The position has occurred three times.
    Threefold,
    /// Fifty moves each with no capture or pawn move.
    FiftyMoves,
}

impl Outcome {
    /// The score.
    pub fn result(self) -> GameResult {
        match self {
            Self::Checkmate { winner } | Self::Resignation { winner } | Self::Time { winner } => {
                GameResult::Win(winner)
            }
            _ => GameResult::Draw,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Checkmate { winner } => write!(f, "{winner} wins by checkmate"),
            Self::Resignation { winner } => write!(f, "{} resigns", !winner),
            Self::Time { winner } => write!(f, "{winner} wins on time"),
            Self::TimeWithoutMaterial => f.write_str("Draw: a flag fell, but the other side cannot mate"),
            Self::ResignationWithoutMaterial => {
                f.write_str("Draw: a player resigned, but the other side cannot mate")
            }
            Self::Agreement => f.write_str("Draw by agreement"),
            Self::Stalemate => f.write_str("Draw by stalemate"),
            Self::InsufficientMaterial => f.write_str("Draw by insufficient material"),
            Self::DeadPosition => f.write_str("Draw by a dead position: no series of legal moves mates"),
            Self::Claimed(claim) => write!(f, "Draw by {claim}"),
            Self::Fivefold => f.write_str("Draw by fivefold repetition"),
            Self::SeventyFiveMoves => f.write_str("Draw by the seventy-five-move rule"),
        }
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Threefold => "threefold repetition",
            Self::FiftyMoves => "the fifty-move rule",
        })
    }
}

impl Game {
    /// How the position on the board ends the game, if it does so with no claim.
    pub fn outcome(&self) -> Option<Outcome> {
        match self.state() {
            State::Checkmate => Some(Outcome::Checkmate { winner: !self.position().turn() }),
            State::Stalemate => Some(Outcome::Stalemate),
            State::InsufficientMaterial => Some(Outcome::InsufficientMaterial),
            State::DeadPosition => Some(Outcome::DeadPosition),
            State::Fivefold => Some(Outcome::Fivefold),
            State::SeventyFiveMoves => Some(Outcome::SeventyFiveMoves),
            State::Threefold | State::FiftyMoves | State::Ongoing => None,
        }
    }

    /// The result that the board alone gives: undecided while a draw is only claimable.
    pub fn result(&self) -> GameResult {
        self.outcome().map_or(GameResult::Undecided, Outcome::result)
    }

    /// The draws that can be claimed in the current position. There are none once the game is over.
    pub fn claims(&self) -> Vec<Claim> {
        match self.state() {
            State::Threefold if self.position().fifty_moves_have_passed() => {
                vec![Claim::Threefold, Claim::FiftyMoves]
            }
            State::Threefold => vec![Claim::Threefold],
            State::FiftyMoves => vec![Claim::FiftyMoves],
            _ => Vec::new(),
        }
    }
}
