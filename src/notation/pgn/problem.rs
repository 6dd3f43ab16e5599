//! What is wrong with a game's text, and where.

use std::fmt;

use thiserror::Error;

use super::{MAX_GAME_BYTES, MAX_NESTING, MAX_PLIES};
use crate::board::{Color, Position};
use crate::notation::settle::LanguageDoubt;
use crate::notation::text::{EncodingDoubt, LongLine, NotText};
use crate::notation::{BadMove, FenDoubt, FenError, excerpt};
#[cfg(feature = "cli")]
use crate::notation::{Remediable, Remedy};

/// Why a game could not be read, or what is doubtful in one that could.
///
/// ```
/// let problem = ferz::pgn::Reader::new("1. e4 e5\n2. Bf1-c4 Bb8-c6".as_bytes()).next().unwrap().unwrap_err();
/// assert_eq!(
///     problem.to_string(),
///     "line 2, game 1, move 2 (Black), 'Bb8-c6': the piece on b8 is a knight, not a bishop"
/// );
/// ```
#[derive(Clone, Debug)]
pub struct Problem {
    pub(super) line: u64,
    pub(super) game: u64,
    pub(super) fault: Fault,
}

impl Problem {
    /// The line of the input, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The game's place in the input, from 1.
    pub fn game(&self) -> u64 {
        self.game
    }

    /// Whether the game was kept though a part of it is faulty.
    #[cfg(feature = "cli")]
    pub(crate) fn is_damage(&self) -> bool {
        matches!(self.fault.cause, Cause::IllegalTail(_))
    }

    /// Whether the doubt is still there to be seen once the game has been written again.
    #[cfg(feature = "cli")]
    pub(crate) fn survives_writing(&self) -> bool {
        matches!(self.fault.cause, Cause::ResultTag(_))
    }

    /// Whether it is about the whole input, though told only with this game.
    #[cfg(feature = "cli")]
    pub(crate) fn concerns_input(&self) -> bool {
        matches!(self.fault.cause, Cause::Encoding(EncodingDoubt::Guessed(_)) | Cause::OnlyProse(_))
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}", self.line)?;
        if !matches!(self.fault.cause, Cause::OnlyProse(_)) {
            write!(f, ", game {}", self.game)?;
        }
        if let Some((number, side)) = self.fault.turn {
            write!(f, ", move {number} ({side})")?;
        }
        if !self.fault.written.is_empty() {
            write!(f, ", '{}'", self.fault.written)?;
        }
        write!(f, ": {}", self.fault.cause)
    }
}

impl std::error::Error for Problem {}

#[cfg(feature = "cli")]
impl Remediable for Problem {
    fn remedy(&self) -> Option<Remedy> {
        match &self.fault.cause {
            Cause::NotText(_) | Cause::Encoding(_) => Some(Remedy::NameEncoding),
            Cause::Prose | Cause::MoveInComment => Some(Remedy::ReadAsBook),
            Cause::Language(doubt) => doubt.remedy(),
            Cause::Start(doubt) => doubt.remedy(),
            _ => None,
        }
    }
}

/// A problem, placed by its offset in the game's text.
#[derive(Clone, Debug)]
pub(super) struct Fault {
    pub(super) offset: usize,
    turn: Option<(u32, Color)>,
    written: String,
    pub(super) cause: Cause,
}

impl Fault {
    pub(super) fn new(offset: usize, written: &str, cause: impl Into<Cause>) -> Self {
        Self { offset, turn: None, written: excerpt(&written.replace('\n', " ")), cause: cause.into() }
    }

    pub(super) fn because(self, cause: Cause) -> Self {
        Self { cause, ..self }
    }

    /// Names the move that is to be played in `position`.
    pub(super) fn at_move(self, position: &Position) -> Self {
        Self { turn: Some((position.move_number(), position.turn())), ..self }
    }
}

#[derive(Clone, Debug, Error)]
pub(super) enum Cause {
    #[error("{0}")]
    Unreadable(String),
    #[error(transparent)]
    NotText(#[from] NotText),
    #[error(transparent)]
    LongLine(#[from] LongLine),
    #[error("the game is longer than the limit of {} MiB", MAX_GAME_BYTES >> 20)]
    TooLarge,
    #[error("variations nest deeper than the limit of {MAX_NESTING}")]
    TooDeep,
    #[error("the line has more plies than the limit of {MAX_PLIES}")]
    TooManyPlies,

    #[error("a tag is written [Name \"value\"]")]
    Tag,
    #[error("the game is damaged: it breaks off among its tags")]
    CutInTags,
    #[error("a tag cannot stand among the moves")]
    TagAmongMoves,
    #[error("this variant is not supported: Ferz knows standard chess and Chess960")]
    Variant,
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error("the game has two different FEN tags")]
    SecondFen,

    #[error(transparent)]
    Move(#[from] BadMove),
    #[error("this is not a move")]
    Prose,
    #[error("the moves do not start at move 1, and no FEN tag gives their position")]
    NoStart,
    #[error("this move comes after the result")]
    AfterResult,
    #[error("a NAG is a number from $0 to $255")]
    Nag,
    #[error("this follows no move")]
    NoMoveBefore,
    #[error("this is never closed")]
    Unclosed,
    #[error("this closes nothing")]
    Unopened,

    // The rest are warnings.
    #[error("{0}")]
    Encoding(EncodingDoubt),
    #[error("{0}")]
    Language(LanguageDoubt),
    #[error("{0}")]
    Start(FenDoubt),
    #[error("this is read as a pawn's capture, but a piece could be meant; a capital letter decides")]
    PawnOrPiece,
    #[error("this variation is kept as a comment, as a null move cannot be played there: {0}")]
    NullInVariation(BadMove),
    #[error("`;` starts a comment, so the move in it is not played")]
    MoveInComment,
    #[error("this move number is out of sequence")]
    MoveNumber,
    #[error("this is taken as a title, and its moves are not played")]
    MovesInTitle,
    #[error("the Result tag says {0}")]
    ResultTag(String),
    #[error("no result follows the moves, so the game may be cut short")]
    NoResult,
    #[error("kept as a comment, with all that follows: {0}")]
    BookMove(BadMove),
    #[error("kept as a comment, as the game had not come this far")]
    BookGap,
    #[error("the game ends before this, and the rest is kept as a comment: {0}")]
    IllegalTail(BadMove),
    #[error("passed over as prose with no game in it (lines: {0})")]
    OnlyProse(u64),
    #[error("its figurine does not fit, so it is read by its squares, as {0}")]
    WrongFigurine(String),
    #[error("read by its figurine, but this game has wrong ones, and another piece could go there")]
    DoubtfulFigurine,
}
